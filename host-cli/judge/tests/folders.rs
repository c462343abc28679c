//! Which folders `judge --by-folder` can judge.

use std::fs;
use std::process::Command;

use dungeon_tests::program::run;

use crate::helpers::{class_of, json, judge_in, last_line, rows_of};

#[test]
fn a_folder_with_no_clear_program_is_je_and_says_why() {
    let main = "int main(void) { return 0; }";
    let folder = class_of(&[
        ("class/archive/work.zip", "PK"),
        ("class/empty/.DS_Store", ""),
        ("class/linker/a.c", "int missing(void); int main(void) { return missing(); }"),
        ("class/loose.zip", "PK"),
        ("class/mixed/a.c", main),
        ("class/mixed/make_input.py", "print(1)"),
        ("class/no-main/a.c", "int a;"),
        ("class/no-main/b.c", "int b; // int main()"),
        ("class/pascal/a.pas", "begin end."),
        ("class/tested/maze.py", "if __name__ == '__main__': pass"),
        ("class/tested/test_maze.py", "import maze"),
        ("class/two/first.c", main),
        ("class/two/old/first.c", main),
        ("class/__MACOSX/two/x.c", main),
    ]);
    let library = folder.path().join("class/with-library");
    fs::create_dir(&library).unwrap();
    (0..=100).for_each(|number| fs::write(library.join(format!("{number}.py")), "1").unwrap());
    run(Command::new("mkfifo").arg(folder.path().join("class/empty/pipe.c")), "").success();
    let judge = |words: &str| judge_in(&folder, words);
    let ran = judge("--by-folder class --csv marks.csv");
    assert_eq!(
        (last_line(&ran), ran.code),
        ("0 of 10 accepted; 9 could not be judged (JE)", Some(1))
    );
    let expected = [
        ("archive", "JE", "work.zip is an archive; unpack it"),
        ("empty", "JE", "no files"),
        ("linker", "CE", "missing"),
        ("loose.zip", "JE", "unpack it"),
        ("mixed", "JE", "may be the program: a.c, make_input.py"),
        ("no-main", "JE", "none of these files looks like the program: a.c, b.c"),
        ("pascal", "JE", "known language: a.pas"),
        ("tested", "JE", "maze.py, test_maze.py"),
        ("two", "JE", "first.c, old/first.c"),
        ("with-library", "JE", "over 100 source files"),
    ];
    for (row, (name, verdict, reason)) in rows_of(&folder).iter().zip(expected) {
        assert!(row[0] == name && row[2] == verdict && row[8].contains(reason), "{row:?}");
    }
    assert_eq!(json(&judge("--json --by-folder class/two/old"))["file"], "first.c");
    judge("class/loose.zip").failure(2, "is an archive; unpack it");
    judge("--by-folder class/loose.zip").failure(2, "unpack it");
    judge("class/empty/pipe.c").failure(2, "plain file");
}

#[test]
fn without_the_flag_the_last_line_suggests_it() {
    let folder = class_of(&[("class/a/a.c", "?"), ("class/b/b.c", "?"), ("class/c/c.zip", "PK")]);
    let last = |words| last_line(&judge_in(&folder, words)).to_owned();
    let advice = "for one row for each folder, add --by-folder";
    assert_eq!(last("class"), format!("0 of 2 accepted; 1 other file(s) skipped; {advice}"));
    assert_eq!(last("class/a"), "0 of 1 accepted");
}

//! Which folders `judge --by-folder` can judge.

use std::fs;
use std::process::Command;

use dungeon_tests::program::{edited, run};

use crate::helpers::{MAIN, class_of, json, judge_in, last_line, rows_of};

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
        ("class/two/first.c", main),
        ("class/two/old/first.c", "int main(void) { return 1; }"),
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
        ("0 of 9 accepted; 8 could not be judged (JE)", Some(1))
    );
    let expected = [
        ("archive", "JE", "work.zip is an archive; unpack it"),
        ("empty", "JE", "no files"),
        ("linker", "CE", "missing"),
        ("loose.zip", "JE", "unpack it"),
        ("mixed", "JE", "may be the program: a.c, make_input.py"),
        ("no-main", "JE", "none of these files looks like the program: a.c, b.c"),
        ("pascal", "JE", "known language: a.pas"),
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

#[test]
fn a_file_counts_only_if_the_program_needs_it() {
    let alone = edited("plain.c", &[]);
    let main =
        edited("plain.c", &[(MAIN, "#include \"part.h\"\nint main(void) { L = read() + zero;")]);
    let (header, part) =
        ("int read(void); extern int zero;", "int zero; int read(void) { return 0; }");
    let scrap = "while (!q.empty()) L = read();";
    let files = [
        ("scrap/main.cpp", &*alone),
        ("scrap/tempCodeRunnerFile.cpp", scrap),
        ("scrap-of-main/main.c", &alone),
        ("scrap-of-main/tempCodeRunnerFile.c", &alone[alone.find(MAIN).unwrap()..]),
        ("cmake/main.c", &alone),
        ("cmake/CMakeFiles/3.25/CompilerIdC/Id.c", "int main(void) { return 1; }"),
        ("tested/main.cpp", &alone),
        ("tested/test.cpp", "#include <no/gtest.h>\nint main() { \"Trapped! Escaped in 11\"; }"),
        ("parts/main.c", &main),
        ("parts/part.c", part),
        ("parts/part - Copy.c", "int zero = 99; int read(void) { return 1 / 0; }"),
        ("parts/scrap.c", scrap),
        ("parts/test.c", "#include \"part.c\"\nint main(void) { return read(); }"),
        ("parts/unused.c", "int missing(void); int unused(void) { return missing(); }"),
        ("capital/main.C", &main),
        ("capital/part.cpp", part),
        ("ce-function/main.cpp", &main),
        ("ce-function/a-scrap.cpp", scrap),
        ("ce-function/part.cpp", "int zero; int read() { return typo; }"),
        ("ce-variable/main.c", &main),
        ("ce-variable/a-scrap.c", scrap),
        ("ce-variable/part.c", "int zero = typo;"),
        ("ce-main/main.c", &alone.replace("return -1", "return typo")),
        ("ce-main/CMakeFiles/Id.c", "int main(void) { return 1; }"),
        ("je-both-run/new.c", &alone),
        ("je-both-run/old/old.c", &alone.replace("k < 6", "k < 5")),
        ("je-one-builds/new.c", &alone.replace("return -1", "return typo")),
        ("je-one-builds/old.c", &alone),
    ];
    let folder = class_of(&[]);
    for (name, text) in files {
        let path = folder.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        if text == main {
            fs::write(path.with_file_name("part.h"), header).unwrap();
        }
    }
    judge_in(&folder, "--by-folder class --csv marks.csv");
    let rows = rows_of(&folder);
    assert_eq!(rows.len(), 11);
    for row in rows {
        let (verdict, reason) = match &*row[0] {
            "ce-function" => ("CE", "part.cpp:1:"),
            "ce-variable" => ("CE", "part.c:1:"),
            "ce-main" => ("CE", "main.c:"),
            "je-both-run" | "je-one-builds" => ("JE", "each of these files may be the program"),
            _ => ("AC", ""),
        };
        assert!(row[2] == verdict && row[8].starts_with(reason), "{row:?}");
    }
}

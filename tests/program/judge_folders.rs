//! Solutions in several files: `judge --by-folder`, and the files beside a single solution.

use std::fs;
use std::process::Command;

use dungeon_tests::program::{dungeon, run};

use crate::judge::{json, last_line};
use crate::judge_class::{class_of, rows_of};

/// The tests of `class_of` have these answers, so the programs here only have to pick the right ones.
const ANSWERS: &str = r#"(big ? "Escaped in 11 minute(s).\nTrapped!" : "Escaped in 1 minute(s).")"#;

const C_MAIN: &str = "#include <stdio.h>\n#include \"maze.h\"\n\
    int main(void) { puts(answers(getchar() == '3')); return 0; }\n";
const C_HEADER: &str = "const char *answers(int big); /* main() calls it */\n";
const JAVA_MAIN: &str = "package a.b; public class Run { public static void main(String[] a) \
    throws Exception { System.out.println(Maze.answers(System.in.read() == '3')); } }";
const PYTHON_MAIN: &str = "from solution import answers\nprint(answers(input()[0] == '3'))\n";
const PYTHON_MODULE: &str = "def answers(big):\n    return 'Escaped in 11 minute(s).\\nTrapped!' \
    if big else 'Escaped in 1 minute(s).'\n";
const NODE_MAIN: &str =
    "console.log(require('./lib/maze')(require('fs').readFileSync(0)[0] == 51))";
const RUST_MAIN: &str = "mod maze; fn first<'a>(text: &'a str) -> bool { text.starts_with('3') }\n\
    fn main() { println!(\"{}\", maze::answers(first(&std::io::read_to_string(std::io::stdin()).unwrap()))); }";
const RUST_MODULE: &str = r#"pub fn answers(big: bool) -> &'static str {
    if big { "Escaped in 11 minute(s).\nTrapped!" } else { "Escaped in 1 minute(s)." } }"#;

fn solutions_in_several_files(others: &[(&str, &str)]) -> tempfile::TempDir {
    let c = format!("const char *answers(int big) {{ return {ANSWERS}; }}\n");
    let java = format!(
        "package a.b; class Maze {{ static String answers(boolean big) {{ return {ANSWERS}; }} }}"
    );
    let node = format!("module.exports = big => {ANSWERS};");
    let included = C_MAIN.replace("maze.h", "maze.cpp");
    let files = [
        ("class/c/hand in/src/a.c", C_MAIN),
        ("class/c/hand in/src/-maze.c", &c),
        ("class/c/hand in/include/maze.h", C_HEADER),
        ("class/c/cmake-build-debug/probe.c", "int main(void) { return 1; }"),
        ("class/c/.old.c", "int main(void) { return 1; }"),
        ("class/header/main.c", C_MAIN),
        ("class/header/maze.h", &c),
        ("class/included/main.cpp", &included),
        ("class/included/maze.cpp", &c),
        ("class/java/Run.java", JAVA_MAIN),
        ("class/java/Maze.java", &java),
        ("class/node/a.js", NODE_MAIN),
        ("class/node/lib/maze.js", &node),
        ("class/node/node_modules/x/index.js", "1"),
        ("class/python/run.py", PYTHON_MAIN),
        ("class/python/solution.py", PYTHON_MODULE),
        ("class/python/report.pdf", ""),
        ("class/rust/main.rs", RUST_MAIN),
        ("class/rust/maze.rs", RUST_MODULE),
    ];
    class_of(&[&files[..], others].concat())
}

#[test]
fn each_folder_is_one_row_and_its_files_are_built_together() {
    let folder = solutions_in_several_files(&[]);
    let ran = run(
        dungeon("judge --tests tests --by-folder class --csv marks.csv").current_dir(&folder),
        "",
    );
    assert_eq!((last_line(&ran), ran.code), ("7 of 7 accepted", Some(0)), "{ran:?}");
    let rows: Vec<_> = rows_of(&folder).iter().map(|row| row[..3].join(" ")).collect();
    let expected = [
        "c C",
        "header C",
        "included C++",
        "java Java",
        "node JavaScript",
        "python Python",
        "rust Rust",
    ];
    assert_eq!(rows, expected.map(|row| format!("{row} AC")));
}

#[test]
fn one_file_finds_what_lies_beside_it_but_in_a_class_it_is_alone() {
    let folder = solutions_in_several_files(&[
        ("class/python/broken.py", "?"),
        ("flat/a.py", &format!("import queue\n{PYTHON_MODULE}print(answers(input()[0] == '3'))")),
        ("flat/queue.py", "raise SystemExit(3)"),
    ]);
    let judge = |words: &str| {
        run(dungeon(&format!("judge --tests tests {words}")).current_dir(&folder), "")
    };
    for file in ["header/main.c", "java/Run.java", "node/a.js", "python/run.py", "rust/main.rs"] {
        judge(&format!("class/{file}")).success();
    }
    judge("class/header/main.c --csv marks.csv").success();
    run(
        dungeon("judge --tests ../../tests main.c").current_dir(folder.path().join("class/header")),
        "",
    )
    .success();
    assert_eq!(fs::read_dir(folder.path().join("class/python")).unwrap().count(), 4);

    for class in ["flat", "flat/a.py flat/queue.py"] {
        judge(&format!("{class} --csv marks.csv"));
        assert_eq!(rows_of(&folder).iter().map(|row| &*row[2]).collect::<Vec<_>>(), ["AC", "RTE"]);
    }
}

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
    let judge = |words: &str| {
        run(dungeon(&format!("judge --tests tests {words}")).current_dir(&folder), "")
    };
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
    let folder = class_of(&[("class/a/a.py", "?"), ("class/b/b.py", "?"), ("class/c/c.zip", "PK")]);
    let last = |words: &str| {
        let ran = run(dungeon(&format!("judge --tests tests {words}")).current_dir(&folder), "");
        last_line(&ran).to_owned()
    };
    let advice = "for one row for each folder, add --by-folder";
    assert_eq!(last("class"), format!("0 of 2 accepted; 1 other file(s) skipped; {advice}"));
    assert_eq!(last("class/a"), "0 of 1 accepted");
}

//! Classes in many languages, and solutions in several files.

use std::fs;

use dungeon_tests::program::{edited, run};

use crate::helpers::{assert_folders, class_of, judge_in, last_line, rows_of};
use crate::program::dungeon;

/// The tests of `class_of` have these answers, so the programs here only have to pick the right ones.
/// Their comments have the words of the answers with no number, as the code of a real solution has.
const ANSWERS: &str = r#"(big ? "Escaped in 11 minute(s).\nTrapped!" : "Escaped in 1 minute(s).") /* Escaped in x */"#;
const C_MAIN: &str = "#include <stdio.h>\n#include \"maze.h\"\n\
    int main(void) { puts(answers(getchar() == '3')); return 0; }\n";
const C_HEADER: &str = "const char *answers(int big); /* main() calls it */\n";
const JAVA_MAIN: &str = "package a.b; public class Run { public static void main(String[] a) \
    throws Exception { System.out.println(Maze.answers(System.in.read() == '3')); } }";
const PYTHON_MAIN: &str = "from solution import answers\nprint(answers(input()[0] == '3'))\n";
const PYTHON_MODULE: &str = "def answers(big):\n    return 'Escaped in 11 minute(s).\\nTrapped!' \
    if big else 'Escaped in 1 minute(s).'  # Escaped in x\n";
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
    let ran = judge_in(&folder, "--by-folder class --csv marks.csv");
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
fn tests_scraps_and_environments_do_no_harm() {
    let (python, junit) =
        (edited("ordinary.py", &[]), "import org.junit.Test; class T { Maze maze; }");
    let unittest =
        "import unittest, solve\nif __name__ == '__main__': 'Escaped in 11' or 'Trapped!'";
    let folder = solutions_in_several_files(&[
        ("class/java/test/MazeTest.java", junit),
        ("class/java/tempCodeRunnerFile.java", "for (;;"),
        ("class/node/maze.test.js", "test('it', () => require('./lib/maze')(1))"),
        ("class/python/tempCodeRunnerFile.py", "    print(answers"),
        ("class/python/make_input.py", "print('1 1 2')"),
        ("class/imported/solve.py", &python),
        ("class/imported/test_solve.py", unittest),
        ("class/imported/env/bin/activate_this.py", "import site"),
        (
            "class/queue/Main.java",
            &edited(
                "Ordinary.java",
                &[("import java.util.*;", "import java.util.*; import java.util.Queue;")],
            ),
        ),
        ("class/queue/Queue.java", "package course.week3; class Queue { unfinished"),
        ("class/x-needed/Run.java", JAVA_MAIN),
        ("class/x-needed/A.java", junit),
        ("class/x-needed/Others.java", "package a.b; class Maze { typo }"),
        ("class/x-two/a.py", &python),
        ("class/x-two/b.js", &edited("ordinary.js", &[])),
    ]);
    let library = folder.path().join("class/imported/env/lib");
    fs::create_dir(&library).unwrap();
    (0..150).for_each(|number| fs::write(library.join(format!("{number}.py")), "1").unwrap());
    fs::remove_file(folder.path().join("tests/1.in")).unwrap();
    let ran = judge_in(&folder, "--by-folder class --csv marks.csv");
    assert_eq!(last_line(&ran), "9 of 11 accepted; 1 could not be judged (JE)", "{ran:?}");
    let rows = rows_of(&folder);
    assert!(rows[9][8].starts_with("a/b/Others.java:1: error") && rows[10][2] == "JE", "{rows:?}");
}

#[test]
fn a_cargo_package_is_not_blamed_for_what_only_cargo_can_build() {
    let package = "[package]\nname = \"maze\"\n\n[dependencies]\n";
    let right = edited("ordinary.rs", &[]);
    assert_folders(
        &[
            ("dependency/Cargo.toml", &format!("{package}text_io = \"0.1\"")),
            ("dependency/src/main.rs", &format!("use text_io::read;\n{right}")),
            ("library/Cargo.toml", package),
            ("library/src/lib.rs", &right.replace("fn main", "pub fn run")),
            ("library/src/main.rs", "fn main() { maze::run() }"),
            ("plain/Cargo.toml", package),
            ("plain/src/main.rs", "fn main() { typo }"),
        ],
        &[
            "dependency JE src/main.rs it does not build without Cargo",
            "library JE src/main.rs it does not build without Cargo",
            "plain CE src/main.rs",
        ],
    );
}

#[test]
fn of_two_files_with_one_class_java_takes_the_one_with_its_name() {
    let maze = format!(
        "package a.b; class Maze {{ static String answers(boolean big) {{ return {ANSWERS}; }} }}"
    );
    let old = maze.replace("11", "12").replace("/* Escaped in x */", "");
    assert_folders(
        &[
            ("named/Run.java", JAVA_MAIN),
            ("named/Maze.java", &maze),
            ("named/Maze (1).java", &maze),
            ("named/Old.java", &old),
            ("unclear/Run.java", JAVA_MAIN),
            ("unclear/New.java", &maze),
            ("unclear/Old.java", &old),
        ],
        &[
            "named AC Run.java",
            "unclear JE  each of these files may be the part that the program needs: New.java, Old.java",
        ],
    );
}

#[test]
fn a_module_that_tries_itself_out_or_a_script_that_calls_it_is_no_second_attempt() {
    let module = format!("{PYTHON_MODULE}if __name__ == '__main__':\n    print(answers(True))\n");
    let solve = format!("{PYTHON_MODULE}print(answers(input()[0] == '3'))");
    let test = "import io, sys\nsys.stdin = io.StringIO('3')\nimport run\nprint('Trapped!')";
    assert_folders(
        &[
            ("a/run.py", PYTHON_MAIN),
            ("a/solution/__init__.py", &module),
            ("a/tests/sample.py", test),
            ("script/run_sample.py", "import sys\nsys.stdin = open('1.in')\nimport solve\nprint()"),
            ("script/solve.py", &solve),
            ("tested/maze.py", "if __name__ == '__main__': pass"),
            ("tested/test_maze.py", "import maze"),
        ],
        &["a AC run.py", "script AC solve.py", "tested WA maze.py"],
    );
}

#[test]
fn one_file_finds_what_lies_beside_it_but_in_a_class_it_is_alone() {
    let folder = solutions_in_several_files(&[
        ("class/python/broken.py", "?"),
        ("flat/a.py", &format!("import queue\n{PYTHON_MODULE}print(answers(input()[0] == '3'))")),
        ("flat/queue.py", "raise SystemExit(3)"),
    ]);
    let judge = |words: &str| judge_in(&folder, words);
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
fn names_come_out_as_they_are_and_all_text_stays_text() {
    let names = ["=cmd.py", "Jose\u{301}.py", "कृष्ण.py", "น้ำ.py", "山田\u{3000}太郎.py"];
    let folder = class_of(&[("class/\u{202e}\x1b.py", "?"), ("class/@a.c", "?")]);
    let class = folder.path().join("class");
    names.iter().for_each(|name| fs::write(class.join(name), "?").unwrap());
    let ran = judge_in(&folder, "class --csv marks.csv");
    let rows = rows_of(&folder);
    for name in names {
        assert!(
            ran.stdout.contains(name) && rows.iter().any(|row| row[0].ends_with(name)),
            "{name}"
        );
    }
    let escaped = rows.iter().find(|row| row[0] == r"\u{202e}\u{1b}.py").unwrap();
    assert!(escaped[8].starts_with(r#"File "\u{202e}\u{1b}.py", line 1: SyntaxError"#), "{rows:?}");
    assert!(rows[1][0] == "./@a.c" && rows[1][8].starts_with("'@a.c:1:1: error"), "{rows:?}");
}

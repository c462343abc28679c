//! A teacher's own tests neither accept a wrong solution nor fail a right one.

use std::fs;

use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS, utf16};
use dungeon_tests::program::{edited, folder_of, read, run};

use crate::helpers::{json, judge_in};
use crate::program::{binary, dungeon};

#[test]
fn a_test_that_would_accept_a_wrong_solution_is_refused_before_anything_runs() {
    let joined = SAMPLE.repeat(2);
    for (text, answers, message) in [
        (&*joined, SAMPLE_ANSWERS, "2.in:23:1: case 3: found a case after the end"),
        ("0 0 0 1 1 1", "", "2.in:1:7: case 1: found text but no case"),
        ("1x1x3\nS*E\n\n0 0 0\n", "", "2.in:1:1: case 1: found text but no case"),
        ("", "", "2.in has no case"),
        ("\u{feff} \n", "", "2.in has no case"),
    ] {
        let right = edited("plain.c", &[]);
        let folder = folder_of(&[("tests/1.in", SAMPLE), ("tests/2.in", text), ("a.c", &right)]);
        for words in ["-- touch made", "--csv made a.c"] {
            assert_eq!(judge_in(&folder, words).failure(2, message), "");
            assert!(!folder.path().join("made").exists());
        }
        fs::write(folder.path().join("tests/2.ans"), answers).unwrap();
        judge_in(&folder, "a.c").success();
    }
}

#[test]
fn a_bare_terminator_is_a_test_only_beside_others() {
    let folder = folder_of(&[("tests/1.in", "0 0 0\n")]);
    judge_in(&folder, "-- true").failure(2, "1.in has no case");
    fs::write(folder.path().join("tests/2.in"), "1 1 3\nS#E\n").unwrap();
    assert_eq!(json(&judge_in(&folder, "--json -- true"))["tests"][0]["verdict"], "AC");
}

#[test]
fn an_answer_file_with_no_input_is_named() {
    let folder = folder_of(&[("tests/2.in.txt", SAMPLE), ("tests/2.ans", "")]);
    let warning = "warning: tests/2.ans is not used, because there is no tests/2.in\n";
    judge_in(&folder, "-- true").failure(2, warning);
    fs::write(folder.path().join("tests/1.IN"), "1 1 3\nS#E\n").unwrap();
    fs::write(folder.path().join("tests/1.out"), "Trapped!").unwrap();
    let ran = judge_in(&folder, "-- echo Trapped!");
    let unused = "warning: tests/2.in.txt is not used, because its name does not end in .in\n";
    assert_eq!((ran.code, ran.stderr), (Some(0), format!("{warning}{unused}")));
}

#[test]
fn each_file_that_looks_like_a_test_and_is_not_used_is_named() {
    let folder = folder_of(&[
        ("tests/1.in", "1 1 3\nS#E\n"),
        ("tests/1.in.~1~", SAMPLE),
        ("tests/1.OUT.txt", "Trapped!"),
        ("tests/2.in.txt", ""),
        ("tests/input3.txt", SAMPLE),
        ("tests/README.md", "1 2 3 are easy."),
    ]);
    let ran = judge_in(&folder, "-- echo Trapped!");
    let names: Vec<&str> = ran.stderr.lines().filter_map(|line| line.split(' ').nth(1)).collect();
    assert_eq!(names, ["tests/1.OUT.txt", "tests/2.in.txt", "tests/input3.txt"]);
}

#[test]
fn an_answer_file_may_have_any_line_ends() {
    for end in ["\r", "\r\n", "\r\r\n"] {
        let answers = SAMPLE_ANSWERS.replace('\n', end);
        let folder = folder_of(&[("tests/1.in", SAMPLE), ("tests/1.ans", &answers)]);
        for options in ["", "--exact"] {
            let mut judge = dungeon(&format!("judge --tests tests {options} --"));
            assert!(!run(judge.arg(binary()).current_dir(&folder), "").success().contains("note"));
        }
    }
}

#[test]
fn programs_get_a_plain_test_as_it_is_and_any_other_in_clean_form() {
    let (clean, plain) = ("1 1 3\nS#E\n\n0 0 0\n", " 1\t1 3\r\nS#E");
    let marked = format!("\u{feff}{plain}");
    for (saved, given) in [
        (plain.as_bytes(), plain),
        (marked.as_bytes(), clean),
        (&utf16(plain), clean),
        (b"Sample Input\n1 1 3\nS#E\n0 0 0\n", clean),
        (b"1,1,3\ns#e\n", clean),
    ] {
        for answer_file in ["tests/1.ans", "unused"] {
            let folder = folder_of(&[("tests/.keep", ""), (answer_file, "Trapped!\n")]);
            fs::write(folder.path().join("tests/1.in"), saved).unwrap();
            let mut judge = dungeon("judge --tests tests -- sh -c");
            let script = "[ -e first ] || cat >first; echo Trapped!";
            run(judge.arg(script).current_dir(&folder), "").success();
            assert_eq!(read(&folder, "first"), given);
        }
    }
}

#[test]
fn a_cleaned_test_with_a_wrong_answer_file_fails_again_with_its_own_file() {
    let (right, marked) = (edited("plain.c", &[]), format!("\u{feff}{SAMPLE}"));
    let folder = folder_of(&[("tests/1.in", &marked), ("tests/1.ans", "7\n"), ("a.c", &right)]);
    let failure = &json(&judge_in(&folder, "--json a.c"))["failure"];
    assert_eq!(failure["command"], "dungeon judge --tests tests/1.in a.c");
    assert_eq!(failure["repeats"], true);
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let name = "\u{9b}\u{202e}\x7f가";
    let (test, source) = (format!("tests/{name}.in"), format!("class/{name}.c"));
    let folder = folder_of(&[(&test, SAMPLE), (&source, "?")]);
    for words in ["--json class".to_owned(), format!("--json -- echo {name}")] {
        let ran = judge_in(&folder, &words);
        assert!(ran.stdout.contains(r"\u009b\u202e\u007f가"), "{ran:?}");
        assert!(!ran.stdout.contains(['\u{9b}', '\u{202e}', '\x7f']), "{ran:?}");
        assert!(json(&ran).to_string().contains(name));
    }
}

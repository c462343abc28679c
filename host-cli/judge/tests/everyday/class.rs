//! `dungeon judge` for a teacher: marks for a folder, and tests to take away.

use std::fs;
use std::process::Command;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{edited, folder_of, read, run};
use nix::sys::signal::Signal;

use crate::helpers::{HANGS, class_of, interrupt, judge_in, rows_of, run_in};
use crate::program::{binary, dungeon};

/// macOS refuses such names.
#[test]
#[cfg(target_os = "linux")]
fn two_names_that_are_not_utf8_stay_different() {
    use std::os::unix::ffi::OsStrExt as _;

    let folder = class_of(&[("class/a.c", "?")]);
    for name in [b"\xbc\xd7.c", b"\xd2\xd2.c"] {
        fs::write(folder.path().join("class").join(std::ffi::OsStr::from_bytes(name)), "?")
            .unwrap();
    }
    let ran = run_in(&folder, "judge --json --tests tests class --csv marks.csv");
    let names: Vec<String> = rows_of(&folder).into_iter().map(|mut row| row.remove(0)).collect();
    assert_eq!(names, ["a.c", r"\xbc\xd7.c", r"\xd2\xd2.c"]);
    assert!(ran.stdout.contains(r#""file":"\\xbc\\xd7.c""#), "{ran:?}");
}

#[test]
fn a_bad_test_is_named_once_and_is_in_the_reason() {
    let right = edited("plain.c", &[]);
    let folder = class_of(&[
        ("class/a.c", &right),
        ("class/b.c", &right),
        ("tests/1.ans", "Trapped!\n"),
        ("tests/3.in", "1 1 2\nS?\n"),
        ("tests/4.in", SAMPLE),
    ]);
    run(Command::new("mkfifo").arg(folder.path().join("tests/4.ans")), "").success();
    let ran = judge_in(&folder, "class --csv marks.csv");
    let warnings: Vec<&str> = ran.stderr.lines().collect();
    let places =
        ["tests/1.ans disagrees", "1.in is not in the strict", "tests/3.in:2:2:", "tests/4.ans: "];
    assert!(
        warnings.len() == 4
            && warnings.iter().zip(places).all(|(line, place)| line.contains(place)),
        "{ran:?}"
    );
    assert!(rows_of(&folder).iter().all(|row| row[2] == "WA" && row[8].contains(places[0])));
}

#[test]
fn the_marks_are_finished_even_if_nobody_reads_the_table() {
    let folder = class_of(&[("class/a.c", "?"), ("class/b.c", "?")]);
    fs::remove_file(folder.path().join("tests/1.in")).unwrap();
    let (_, closed) = std::io::pipe().unwrap();
    let mut judge = dungeon("judge --tests tests class --csv marks.csv");
    let ended = judge.current_dir(&folder).stdout(closed).output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len(), rows_of(&folder).len()), (Some(1), 0, 2));
}

#[test]
fn finished_rows_survive_ctrl_c_even_behind_an_unfinished_one() {
    let folder = class_of(&[
        ("class/a.c", HANGS),
        ("class/b.c", &edited("plain.c", &[])),
        ("tmp/.keep", ""),
    ]);
    let mut judge = dungeon("judge --time-limit 100 --tests tests --csv marks.csv class");
    judge.env("TMPDIR", folder.path().join("tmp")).current_dir(&folder);
    let marks = || fs::read_to_string(folder.path().join("marks.csv")).unwrap_or_default();
    assert!(!interrupt(&mut judge, Signal::SIGINT, || marks().contains("b.c")).success());
    assert!(marks().lines().count() == 2 && marks().contains(r#""b.c",C,AC,2,2,"#));
    assert_eq!(fs::read_dir(folder.path().join("tmp")).unwrap().count(), 1);
}

/// A shell counts the bytes that its children have written.
#[test]
#[cfg(target_os = "linux")]
fn each_row_is_written_only_a_few_times_and_the_rows_end_in_order() {
    let folder = class_of(&[("class/0.c", &edited("plain.c", &[]))]);
    for number in 1..=2000 {
        fs::write(folder.path().join(format!("class/{number}.txt")), "").unwrap();
    }
    let script = r#""$0" judge --tests tests --csv marks.csv class >/dev/null; cat /proc/$$/io"#;
    let mut shell = Command::new("sh");
    let counts = run(shell.args(["-c", script]).arg(binary()).current_dir(&folder), "").success();
    let written = counts.lines().find_map(|line| line.strip_prefix("wchar: ")).unwrap();
    // The compiler writes a few megabytes. To write all the rows each time would take 150.
    assert!(written.parse::<u64>().unwrap() < 20 << 20, "{written}");
    let numbers = rows_of(&folder).into_iter().map(|row| row[0].split('.').next().unwrap().parse());
    assert!(numbers.eq((0..=2000).map(Ok::<u32, _>)));
}

#[test]
fn each_row_names_its_program() {
    let files = [("class/=a.c", "?"), ("class/b/src/b.c", "?"), ("class/c.txt", "")];
    let folder = class_of(&files);
    let ran = judge_in(&folder, "--by-folder class --json --csv marks.csv --reports back");
    let programs: Vec<_> = rows_of(&folder).into_iter().map(|mut row| row.remove(9)).collect();
    assert_eq!(programs, ["./=a.c", "src/b.c", ""]);
    for (line, program) in ran.stdout.lines().zip([r#""=a.c""#, r#""src/b.c""#, "null"]) {
        assert!(line.contains(&format!(r#""program":{program}"#)), "{line}");
    }
    assert!(read(&folder, "back/b.txt").starts_with("b\nprogram: src/b.c\nseed 1"));
}

#[test]
fn the_built_in_tests_have_the_answers_that_people_use_for_none() {
    let folder = folder_of(&[]);
    run_in(&folder, "judge --export out").success();
    let answers = read(&folder, "out/19-long.ans");
    for minutes in [99, 100, 127, 128, 129, 255, 256, 257, 999, 1000, 9999, 10_000, 10_571] {
        assert!(answers.contains(&format!(" {minutes} ")), "{minutes} is not in {answers}");
    }
}

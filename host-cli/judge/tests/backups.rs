//! Whatever an output replaces is kept.

use std::fs;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{folder_of, make_executable, names_in, read, run};
use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::helpers::{interrupt, run_in};
use crate::program::dungeon;

const EDITED_MARKS: &str = "file,language,verdict,grade\r\nb.c,C,AC,A+\r\n";

/// Each command writes the file `out`, and may replace this content.
const WRITERS: [(&str, &str); 3] = [
    ("judge --tests a.in --csv out a.c", EDITED_MARKS),
    ("judge --tests a.in --save out -- true", SAMPLE),
    ("show --svg out a.in", "<svg><circle/></svg>"),
];

fn folder_with(others: &[(&str, &str)]) -> TempDir {
    folder_of(&[&[("a.in", "1 1 2\nSE\n"), ("a.c", "?")], others].concat())
}

#[test]
fn the_old_file_is_kept_under_a_name_that_is_never_used_again() {
    for (command, old) in WRITERS {
        let folder = folder_with(&[("out", old), ("out.~9~", "older")]);
        for backup in ["out.~10~", "out.~11~"] {
            fs::write(folder.path().join("out"), old).unwrap();
            assert_eq!(
                run_in(&folder, command).stderr,
                format!("the old out is kept as {backup}\n")
            );
            assert!(read(&folder, backup) == old && read(&folder, "out") != old, "{command}");
        }
        assert_eq!(names_in(&folder)[2..], ["out", "out.~10~", "out.~11~", "out.~9~"]);
        assert_eq!(read(&folder, "out.~9~"), "older");
    }
}

#[test]
fn an_empty_file_and_equal_content_need_no_backup() {
    for (command, _) in WRITERS {
        let folder = folder_with(&[("out", "")]);
        assert_eq!([(); 2].map(|()| run_in(&folder, command).stderr), ["", ""]);
        assert!(names_in(&folder)[2..] == ["out"] && !read(&folder, "out").is_empty(), "{command}");
    }
}

#[test]
fn a_missing_compiler_or_an_early_ctrl_c_loses_no_marks() {
    let folder = folder_with(&[("out", EDITED_MARKS), ("bin/gcc", "")]);
    let mut judge = dungeon("judge --tests a.in --csv out a.c");
    judge.current_dir(&folder).env("PATH", folder.path().join("bin"));
    run(&mut judge, "").failure(1, "kept as out.~1~");
    assert!(read(&folder, "out.~1~") == EDITED_MARKS && read(&folder, "out").contains(",JE,"));

    let (marks, started) = (read(&folder, "out"), folder.path().join("started"));
    let script = format!("#!/bin/sh\n>'{}'; exec /bin/sleep 60", started.display());
    fs::write(folder.path().join("bin/gcc"), script).unwrap();
    make_executable(&folder.path().join("bin/gcc"));
    let ended = interrupt(&mut judge, Signal::SIGINT, || started.exists());
    assert!(!ended.success() && read(&folder, "out") == marks);
}

#[test]
fn a_backup_is_no_student_and_no_test() {
    let folder = folder_of(&[
        ("class/a.c", "?"),
        ("class/marks.csv", EDITED_MARKS),
        ("class/marks.csv.~1~", EDITED_MARKS),
        ("tests/1.in", SAMPLE),
        ("tests/1.in.~1~", ""),
    ]);
    for students in ["class", "--by-folder class", "class/a.c class/marks.csv.~1~"] {
        run_in(&folder, &format!("judge --tests tests --csv class/marks.csv {students}"));
        let marks = read(&folder, "class/marks.csv");
        assert!(marks.lines().count() == 2 && marks.contains("a.c\",C,CE,0,1,"), "{marks}");
    }
}

#[test]
fn a_dash_sends_only_the_marks_to_standard_output() {
    let folder = folder_with(&[("a.cpp", "?")]);
    let printed = run_in(&folder, "judge --tests a.in --csv - a.cpp a.c").failure(1, "0 of 2");
    assert_eq!(names_in(&folder), ["a.c", "a.cpp", "a.in"]);
    run_in(&folder, "judge --tests a.in --csv out a.cpp a.c");
    assert_eq!(printed, read(&folder, "out"));
    run_in(&folder, "judge --csv - --json a.c").failure(2, "standard output");
}

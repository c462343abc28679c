//! Whatever an output replaces is kept.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{folder_of, make_executable, names_in, read, run};
use nix::fcntl::{Flock, FlockArg};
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
    folder_of(&[&[("a.in", "1 1 2\nSE\n\n0 0 0\n"), ("a.c", "?")], others].concat())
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

#[test]
fn a_dash_sends_only_the_failing_input_to_standard_output() {
    let folder = folder_with(&[]);
    let printed = run_in(&folder, "judge --tests a.in --save - -- true").failure(1, "WA on a.in");
    run_in(&folder, "judge --save - --json -- true").failure(2, "standard output");
    run_in(&folder, "judge --export -").failure(2, "expected a folder");
    assert_eq!(names_in(&folder), ["a.c", "a.in"]);
    run_in(&folder, "judge --tests a.in --save out -- true");
    assert_eq!(printed, read(&folder, "out"));
}

#[test]
fn a_second_run_is_refused_and_marks_that_are_saved_meanwhile_are_kept() {
    let waits =
        "#!/bin/sh\n>\"${0%/*}/started\"; until [ -e \"${0%/*}/go\" ]; do /bin/sleep 0.01; done";
    let folder = folder_with(&[("bin/gcc", &format!("{waits}; exit 1")), ("new", EDITED_MARKS)]);
    let inside = |name| folder.path().join(name);
    make_executable(&inside("bin/gcc"));
    let mut judge = dungeon("judge --tests a.in --csv out a.c");
    judge.current_dir(&folder).env("PATH", inside("bin"));
    let mut first = judge.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !inside("bin/started").exists() {
        assert_eq!(first.try_wait().unwrap(), None);
        sleep(Duration::from_millis(10));
    }
    let second = run_in(&folder, "judge --tests a.in --csv out a.c");
    fs::rename(inside("new"), inside("out")).unwrap();
    fs::write(inside("bin/go"), "").unwrap();
    first.wait().unwrap();
    assert_eq!(second.failure(2, "out is in use"), "");
    assert!(read(&folder, "out").contains("a.c") && read(&folder, "out.~1~") == EDITED_MARKS);
}

/// On Windows, such a lock refuses reads, so it has to be noticed before the content is.
#[test]
fn a_file_that_another_program_has_locked_is_not_read_and_no_run_is_blamed() {
    let folder = folder_with(&[("out", "no marks")]);
    let file = fs::File::open(folder.path().join("out")).unwrap();
    let _lock = Flock::lock(file, FlockArg::LockExclusive).unwrap();
    run_in(&folder, WRITERS[0].0).failure(2, "out is in use; close it in the program that has it");
}

#[test]
fn a_name_that_is_too_long_for_a_backup_is_refused_before_any_work() {
    let name = "n".repeat(254);
    for (command, old) in WRITERS {
        let folder = folder_with(&[(&name, old)]);
        let ran = run_in(&folder, &command.replace("out", &name));
        assert_eq!(ran.failure(2, "no backup can be made (File name too long"), "");
        assert_eq!(read(&folder, &name), old);
    }
}

/// Runs `command` with an `fsync` that does `body`.
#[cfg(target_os = "linux")]
fn with_fsync(body: &str, folder: &TempDir, command: &str) -> dungeon_tests::program::Ran {
    let tools = folder_of(&[("a.c", &format!("#include <errno.h>\nint fsync() {{ {body} }}"))]);
    let library = tools.path().join("a.so");
    let flags = ["-shared", "-fPIC", "-std=gnu89", "-w"];
    dungeon_tests::program::compile(&tools.path().join("a.c"), &library, &flags);
    run(dungeon(command).current_dir(folder).env("LD_PRELOAD", library), "")
}

#[test]
#[cfg(target_os = "linux")]
fn a_drive_that_cannot_sync_is_written_to_and_a_sync_that_fails_is_undone() {
    for (command, old) in WRITERS {
        let folder = folder_with(&[("out", old)]);
        let ran = with_fsync("errno = ENOTSUP; return -1;", &folder, command);
        assert_eq!(ran.stderr, "the old out is kept as out.~1~\n");

        let folder = folder_with(&[("out", old)]);
        let only_for_the_backup = "static int calls; errno = EIO; return calls++ ? -1 : 0;";
        with_fsync(only_for_the_backup, &folder, command).failure(1, "out: Input/output");
        assert!(names_in(&folder)[2..] == ["out"] && read(&folder, "out") == old);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_in_the_middle_of_a_write_leaves_only_whole_files() {
    for (command, old) in WRITERS {
        let [folder, undisturbed] = [(); 2].map(|()| folder_with(&[("out", old)]));
        with_fsync("kill(getpid(), 2); usleep(99000); return 0;", &folder, command);
        run_in(&undisturbed, command);
        assert_eq!(names_in(&folder)[2..], ["out", "out.~1~"]);
        assert!(
            read(&folder, "out") == read(&undisturbed, "out") && read(&folder, "out.~1~") == old
        );
    }
}

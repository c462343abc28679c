//! A fault or a habit of the machine is no verdict.

use std::fs;
use std::process::Command;

use dungeon_tests::program::{edited, make_executable, path_with, run};
use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::helpers::{class_of, interrupt, json, last_line, rows_of};
use crate::program::{binary, dungeon};

/// `dungeon judge` with a compiler that runs `script`, and with the folder `tmp` for temporary files.
fn judge_with_compiler(script: &str, words: &str) -> (Command, TempDir) {
    let script = format!("#!/bin/sh\n[ \"$1\" = -dumpmachine ] && exit\n{script}\n");
    let folder = class_of(&[("class/a.c", ""), ("bin/gcc", &script), ("tmp/.keep", "")]);
    let inside = |name| folder.path().join(name);
    make_executable(&inside("bin/gcc"));
    let path = path_with(&inside("bin"));
    let mut judge = dungeon(&format!("judge --tests tests {words}"));
    judge
        .env("PATH", path)
        .env("TMPDIR", inside("tmp"))
        .env("TOP", folder.path())
        .current_dir(&folder);
    (judge, folder)
}

#[test]
fn a_compiler_that_the_machine_stops_gives_je() {
    for script in [
        "echo 'ld: final link failed: No space left on device' >&2; exit 1",
        "echo 'Cannot create temporary file in C:/??' >&2; exit 1",
        "kill -9 $$",
    ] {
        let (mut judge, folder) = judge_with_compiler(script, "class --csv marks.csv");
        run(&mut judge, "");
        let row = &rows_of(&folder)[0];
        assert!(row[2] == "JE" && row[8].contains("the compiler could not work"), "{row:?}");
        let (mut judge, _folder) = judge_with_compiler(script, "class/a.c --json");
        assert_eq!(json(&run(&mut judge, ""))["verdict"], "JE");
    }
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_failure_on_a_full_disk_is_je_and_an_export_leaves_nothing() {
    let folder = class_of(&[]);
    let on_full_disk = |words: &str| {
        let script = format!(r#"trap '' XFSZ; ulimit -f 8; exec "$0" judge {words}"#);
        run(Command::new("sh").args(["-c", &script]).arg(binary()).current_dir(&folder), "")
    };
    let ran = on_full_disk("--tests tests -- false");
    assert!(last_line(&ran).starts_with("JE") && ran.stdout.contains("disk is full"), "{ran:?}");
    on_full_disk("--export out").failure(1, "File too large");
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 0);
}

#[test]
fn a_signal_during_a_build_leaves_no_files() {
    let script = r#"touch "$TMPDIR/cc1.s" "$TOP/started"; exec sleep 30"#;
    let (mut judge, folder) = judge_with_compiler(script, "class");
    let started = folder.path().join("started");
    assert!(!interrupt(&mut judge, Signal::SIGTERM, || started.exists()).success());
    assert_eq!(fs::read_dir(folder.path().join("tmp")).unwrap().count(), 1);
}

#[test]
fn a_standard_that_the_compiler_does_not_know_hides_no_errors() {
    for refusal in
        ["unrecognized command-line option -std=gnu17", "invalid value gnu17 in -std=gnu17"]
    {
        let script = format!(
            "case $* in *gnu17*) echo 'gcc: error: {refusal}' ;; *) echo 'a.c:1: fatal error: x.h' ;; esac; exit 1"
        );
        let (mut judge, _folder) = judge_with_compiler(&script, "class/a.c --json");
        assert_eq!(json(&run(&mut judge, ""))["build_errors"], "a.c:1: fatal error: x.h");
    }
}

/// Like MinGW, it makes the path of its temporary files absolute, and can open only ASCII paths.
const MINGW: &str = r#"#!/bin/sh
[ "$1" = -dumpmachine ] && echo x86_64-w64-mingw32 && exit
case "$*" in *-save-temps*) files=. ;; *) files=$(cd "$TMP" && pwd) ;; esac
case "$* $TMP $files" in *张*) echo 'ld: error: cannot open the file' && exit 1 ;; esac
for word; do shift; case $word in -Wl,--stack*) ;; *) set -- "$@" "$word" ;; esac; done
PATH=${PATH#*:} exec gcc "$@"
"#;

#[test]
fn mingw_builds_where_the_temporary_folder_has_a_name_outside_ascii() {
    let (mut judge, folder) = judge_with_compiler("", "class/a.c");
    let inside = |name| folder.path().join(name);
    fs::write(inside("bin/gcc"), MINGW).unwrap();
    fs::write(inside("class/a.c"), edited("plain.c", &[])).unwrap();
    fs::create_dir(inside("张三")).unwrap();
    run(judge.env("TMPDIR", inside("张三")), "").success();
}

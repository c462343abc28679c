//! A fault of the machine is no verdict.

use std::process::Command;
use std::{env, fs};

use dungeon_tests::program::run;
use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::helpers::{class_of, interrupt, json, last_line, make_executable, rows_of};
use crate::program::{binary, dungeon};

/// `dungeon judge` with a compiler that runs `script`, and with the folder `tmp` for temporary files.
fn judge_with_compiler(script: &str, words: &str) -> (Command, TempDir) {
    let script = format!("#!/bin/sh\n[ \"$1\" = -dumpmachine ] && exit\n{script}\n");
    let folder = class_of(&[("class/a.c", ""), ("bin/gcc", &script), ("tmp/.keep", "")]);
    let inside = |name| folder.path().join(name);
    make_executable(&inside("bin/gcc"));
    let path = format!("{}:{}", inside("bin").display(), env::var("PATH").unwrap());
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
    for script in
        ["echo 'ld: final link failed: No space left on device' >&2; exit 1", "kill -9 $$"]
    {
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

//! `dungeon judge` for a teacher: marks for a folder, and tests to take away.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use dungeon_cli::SAMPLE;
use dungeon_tests::program::{binary, dungeon, run};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::judge::{folder_of, json};
use crate::judge_sources::edited;

const HANGS: &str = "#include <unistd.h>\nint main(void) { sleep(600); }";

/// With two tests in `tests`. A program that never goes west passes only the first.
fn class_of(submissions: &[(&str, &str)]) -> TempDir {
    folder_of(&[submissions, &[("tests/1.in", "1 1 2\nSE\n"), ("tests/2.in", SAMPLE)]].concat())
}

#[test]
fn every_file_gets_a_row_and_no_submission_stops_the_others() {
    let (right, no_west) = (edited("plain.c", &[]), edited("plain.c", &[("k < 6", "k < 5")]));
    let folder = class_of(&[
        ("class/=1+1.c", &right),
        ("class/a hang.c", HANGS),
        ("class/broken.c", "?"),
        ("class/notes.txt", ""),
        ("class/.hidden.c", "?"),
        ("class/김,\"철수\"/张三.c", &no_west),
    ]);
    std::os::unix::fs::symlink("nowhere", folder.path().join("class/lost.py")).unwrap();
    let judge = |options| {
        run(
            dungeon(&format!("judge --time-limit 0.1 --tests tests {options}"))
                .current_dir(&folder),
            "",
        )
    };
    let ran = judge("--csv marks.csv class");
    assert!(ran.code == Some(1) && ran.stdout.ends_with("\n1 of 5 accepted\n"), "{ran:?}");
    assert_eq!(ran.stdout.lines().count(), 8);

    let csv = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    let rows: Vec<&str> = csv.split_terminator("\r\n").collect();
    let expected = [
        "\u{feff}file,language,verdict,passed,tests,seconds,memory_mib,hints",
        r#""./=1+1.c",C,AC,2,2,0.0"#,
        r#""a hang.c",C,TLE,0,2,"#,
        r#""broken.c",C,CE,0,2,,,"#,
        r#""lost.py",Python,JE,,,,,"#,
        r#""notes.txt",,skipped,,,,,"#,
        r#""김,""철수""/张三.c",C,WA,1,2,"#,
    ];
    assert_eq!(rows.len(), expected.len());
    assert!(rows.iter().zip(expected).all(|(row, start)| row.starts_with(start)), "{csv}");
    assert!(rows[6].ends_with(",missing-direction"));

    let objects = judge("--json class/=1+1.c class/notes.txt").success();
    let objects =
        objects.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let rows: Vec<_> =
        objects.map(|object| format!("{} {}", object["file"], object["verdict"])).collect();
    assert_eq!(rows, [r#""class/=1+1.c" "AC""#, r#""class/notes.txt" "skipped""#]);
    judge("--csv class/broken.c class").failure(2, "would overwrite");
    judge("tests").failure(2, "no source file");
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
    let mut judge = judge.stdout(Stdio::null()).spawn().unwrap();
    let marks = || fs::read_to_string(folder.path().join("marks.csv")).unwrap_or_default();
    while !marks().contains("b.c") {
        assert_eq!(judge.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
    kill(Pid::from_raw(judge.id().cast_signed()), Signal::SIGINT).unwrap();
    assert!(!judge.wait().unwrap().success());
    assert!(marks().lines().count() == 2 && marks().contains(r#""b.c",C,AC,2,2,"#));
    assert_eq!(fs::read_dir(folder.path().join("tmp")).unwrap().count(), 1);
}

#[test]
fn exported_tests_are_valid_and_give_the_verdicts_of_the_built_in_ones() {
    let folder = folder_of(&[(
        "a.c",
        &edited("plain.c", &[("minutes < 0", "minutes < 0 || minutes > 20")]),
    )]);
    let program = |words: &str| run(dungeon(words).current_dir(&folder), "");
    let suite = "--seed 4 --max-side 9";
    program(&format!("judge --export out {suite} --answers out")).success();
    let files: Vec<_> =
        fs::read_dir(folder.path().join("out")).unwrap().map(|file| file.unwrap().path()).collect();
    let inputs = files.iter().filter(|path| path.extension().unwrap() == "in");
    assert_eq!(
        run(dungeon("validate --max-side 9").args(inputs), "").success().lines().count(),
        25
    );
    assert!(files.len() == 50 && folder.path().join("out/01-next-door.out").exists());

    let verdicts = |options: &str| {
        let report = json(&program(&format!("judge --json {suite} {options} a.c")));
        report["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test["verdict"].to_string())
            .collect::<String>()
    };
    let built_in = verdicts("--keep-going");
    assert!(built_in.contains(r#""WA""AC""#) && built_in == verdicts("--tests out"), "{built_in}");

    fs::write(folder.path().join("out/25-wide-open.in"), "mine").unwrap();
    fs::remove_file(folder.path().join("out/01-next-door.in")).unwrap();
    program("judge --export out").failure(2, "would overwrite");
    assert!(!folder.path().join("out/01-next-door.in").exists());
    program("judge --export new").success();
    run(dungeon("judge --tests new --").arg(binary()).current_dir(&folder), "").success();
}

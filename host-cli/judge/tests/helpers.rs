//! What the tests of the judge share.

use std::fs;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::Duration;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{Ran, folder_of, run};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;

use crate::program::dungeon;

pub fn last_line(ran: &Ran) -> &str {
    ran.stdout.lines().last().unwrap_or_else(|| panic!("{ran:?}"))
}

pub fn json(ran: &Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
}

/// The `python3` on the PATH may be a script that takes long to find this one.
pub fn python() -> &'static str {
    static PYTHON: LazyLock<String> = LazyLock::new(|| {
        let script = "import sys; print(sys.executable, end='')";
        run(std::process::Command::new("python3").args(["-c", script]), "").success()
    });
    &PYTHON
}

#[track_caller]
pub fn assert_accepted(ran: &Ran) {
    assert!(ran.code == Some(0) && last_line(ran).starts_with("AC"), "{ran:?}");
}

/// Checks that nothing is left in the user's folder. `--tests one` runs only the sample.
pub fn judge_file(options: &str, name: &str, source: impl AsRef<[u8]>) -> Ran {
    let folder = folder_of(&[("one/a.in", SAMPLE), ("tmp/.keep", "")]);
    fs::write(folder.path().join(name), source).unwrap();
    let mut judge = dungeon(&format!("judge {options}"));
    let ran =
        run(judge.arg(name).env("TMPDIR", folder.path().join("tmp")).current_dir(&folder), "");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    let mut left = fs::read_dir(folder.path().join("tmp")).unwrap().map(|file| file.unwrap());
    assert!(left.all(|file| file.path().is_file()), "the temporary folder is removed");
    ran
}

pub const HANGS: &str = "#include <unistd.h>\nint main(void) { sleep(600); }";

/// It has two tests in `tests`. A program that never goes west passes only the first.
pub fn class_of(submissions: &[(&str, &str)]) -> TempDir {
    folder_of(&[submissions, &[("tests/1.in", "1 1 2\nSE\n"), ("tests/2.in", SAMPLE)]].concat())
}

/// The cells of `marks.csv`, without its heading.
pub fn rows_of(folder: &TempDir) -> Vec<Vec<String>> {
    let rows = csv::Reader::from_path(folder.path().join("marks.csv")).unwrap().into_records();
    rows.map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

/// Marks a folder for each student. Each row begins as `expected` says: with its name, its
/// verdict, its program and its reason.
#[track_caller]
pub fn assert_folders(files: &[(&str, &str)], expected: &[&str]) {
    let paths: Vec<String> = files.iter().map(|(name, _)| format!("class/{name}")).collect();
    let files: Vec<_> = paths.iter().zip(files).map(|(path, (_, text))| (&**path, *text)).collect();
    let folder = class_of(&files);
    judge_in(&folder, "--by-folder class --csv marks.csv");
    let rows = rows_of(&folder);
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for (row, expected) in rows.iter().zip(expected) {
        let found = format!("{} {} {} {}", row[0], row[2], row[9], row[8]);
        assert!(found.starts_with(expected), "{found}\nis not\n{expected}");
    }
}

pub fn report_on(name: &str, source: impl AsRef<[u8]>) -> Value {
    json(&judge_file("--json --tests one", name, source))
}

pub const MAIN: &str = "int main(void) {";

pub const SEARCH: &str = "int minutes = search(start);";

pub const READ_ROW: &str = r#"if (scanf("%31s", grid[z][y]) != 1) return 1;"#;

pub fn run_in(folder: &TempDir, words: &str) -> Ran {
    run(dungeon(words).current_dir(folder), "")
}

/// Judges with the folder `tests`.
pub fn judge_in(folder: &TempDir, words: &str) -> Ran {
    run_in(folder, &format!("judge --tests tests {words}"))
}

/// Starts `judge`, sends it `signal` as soon as it `is_ready`, and gives how it ended.
pub fn interrupt(judge: &mut Command, signal: Signal, is_ready: impl Fn() -> bool) -> ExitStatus {
    let mut judge = judge.stdout(Stdio::null()).spawn().unwrap();
    while !is_ready() {
        assert_eq!(judge.try_wait().unwrap(), None);
        sleep(Duration::from_millis(10));
    }
    kill(Pid::from_raw(judge.id().cast_signed()), signal).unwrap();
    judge.wait().unwrap()
}

pub fn assert_accepted_with_no_hint(name: &str, language: &str, source: &str) {
    let ran = judge_file("--strict --time-limit 60", name, source);
    assert!(ran.stdout.lines().next().unwrap().ends_with(&format!("MiB for {language}")));
    assert_eq!((last_line(&ran), ran.code), ("AC: all 25 test(s) passed", Some(0)), "{ran:?}");
}

pub fn assert_ce_at(name: &str, place: &str) {
    let ran = judge_file("", name, "\n) \x1b[2J\n");
    assert!(ran.code == Some(1) && last_line(&ran).starts_with("CE"), "{ran:?}");
    assert!(ran.stdout.contains(place) && !ran.stdout.contains('\x1b'), "{ran:?}");
    let row = json(&judge_file("--json --tests one --csv /dev/null", name, "\n) \n"));
    let reason = row["reason"].as_str().unwrap();
    assert!(reason.contains(place) && reason.contains("rror"), "{reason}");
}

//! `dungeon judge` for a teacher: marks for a folder, and tests to take away.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{binary, dungeon, edited, run};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::judge::{folder_of, json};

const HANGS: &str = "#include <unistd.h>\nint main(void) { sleep(600); }";

/// It has two tests in `tests`. A program that never goes west passes only the first.
pub fn class_of(submissions: &[(&str, &str)]) -> TempDir {
    folder_of(&[submissions, &[("tests/1.in", "1 1 2\nSE\n"), ("tests/2.in", SAMPLE)]].concat())
}

/// The cells of `marks.csv`, without its heading.
pub fn rows_of(folder: &TempDir) -> Vec<Vec<String>> {
    let rows = csv::Reader::from_path(folder.path().join("marks.csv")).unwrap().into_records();
    rows.map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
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
    let last = "\n1 of 5 accepted; 1 could not be judged (JE); 1 other file(s) skipped\n";
    assert!(ran.code == Some(1) && ran.stdout.ends_with(last), "{ran:?}");
    assert_eq!(ran.stdout.lines().count(), 8);

    let csv = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    let rows: Vec<&str> = csv.split_terminator("\r\n").collect();
    let expected = [
        "\u{feff}file,language,verdict,passed,tests,seconds,memory_mib,hints,reason",
        r#""./=1+1.c",C,AC,2,2,0.0"#,
        r#""a hang.c",C,TLE,0,2,"#,
        r#""broken.c",C,CE,0,2,,,"#,
        r#""lost.py",Python,JE,,,,,"#,
        r#""notes.txt",,skipped,,,,,"#,
        r#""김,""철수""/张三.c",C,WA,1,2,"#,
    ];
    assert_eq!(rows.len(), expected.len());
    assert!(rows.iter().zip(expected).all(|(row, start)| row.starts_with(start)), "{csv}");
    assert!(rows[6].ends_with(r#",missing-direction,"test 2.in: the answer to case 1 is wrong""#));
    let reasons: Vec<String> = rows_of(&folder).into_iter().map(|mut row| row.remove(8)).collect();
    let beginnings =
        ["", "test 1.in: it had not ended", "broken.c:1:1: error", "class/lost.py: No"];
    assert!(reasons[0].is_empty() && reasons[1..].iter().all(|reason| !reason.is_empty()));
    assert!(
        reasons.iter().zip(beginnings).all(|(reason, start)| reason.starts_with(start)),
        "{csv}"
    );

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
fn names_come_out_as_they_are_and_all_text_stays_text() {
    let names = ["=cmd.py", "Jose\u{301}.py", "कृष्ण.py", "น้ำ.py", "山田\u{3000}太郎.py"];
    let folder = class_of(&[("class/\u{202e}\x1b.py", "?"), ("class/@a.c", "?")]);
    let class = folder.path().join("class");
    names.iter().for_each(|name| fs::write(class.join(name), "?").unwrap());
    let ran = run(dungeon("judge --tests tests class --csv marks.csv").current_dir(&folder), "");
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

/// macOS refuses such names.
#[test]
#[cfg(target_os = "linux")]
fn two_names_that_are_not_utf8_stay_different() {
    use std::os::unix::ffi::OsStrExt as _;

    let folder = class_of(&[("class/a.py", "?")]);
    for name in [b"\xbc\xd7.py", b"\xd2\xd2.py"] {
        fs::write(folder.path().join("class").join(std::ffi::OsStr::from_bytes(name)), "?")
            .unwrap();
    }
    let ran =
        run(dungeon("judge --json --tests tests class --csv marks.csv").current_dir(&folder), "");
    let names: Vec<String> = rows_of(&folder).into_iter().map(|mut row| row.remove(0)).collect();
    assert_eq!(names, ["a.py", r"\xbc\xd7.py", r"\xd2\xd2.py"]);
    assert!(ran.stdout.contains(r#""file":"\\xbc\\xd7.py""#), "{ran:?}");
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
    let ran = run(dungeon("judge --tests tests class --csv marks.csv").current_dir(&folder), "");
    let warnings: Vec<&str> = ran.stderr.lines().collect();
    let places = ["tests/1.ans disagrees", "tests/3.in:2:2:", "tests/4.ans: "];
    assert!(
        warnings.len() == 3
            && warnings.iter().zip(places).all(|(line, place)| line.contains(place)),
        "{ran:?}"
    );
    assert!(rows_of(&folder).iter().all(|row| row[2] == "WA" && row[8].contains(places[0])));
}

#[test]
fn the_marks_are_finished_even_if_nobody_reads_the_table() {
    let folder = class_of(&[("class/a.py", "?"), ("class/b.py", "?")]);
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

//! Time near the limit, time that does not count, and a hang in a class.

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use dungeon_tests::program::{edited, folder_of, read, run};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;

use crate::helpers::{HANGS, class_of, json, judge_in, python, rows_of, run_in};
use crate::program::{binary, dungeon};

/// A judge that runs one test on a right program, which takes a second to start.
fn start_slow_judge(prefix: &str) -> (Child, TempDir) {
    let folder = folder_of(&[("a.in", "1 1 2\nSE\n")]);
    let mut judge = Command::new(prefix);
    judge.arg(binary()).args("judge --time-limit 0.5 --tests . -- sh -c".split(' '));
    judge.arg(r#"mkdir started && sleep 1; exec "$0""#).arg(binary()).current_dir(&folder);
    let judge =
        judge.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("started").exists() {
        sleep(Duration::from_millis(5));
    }
    (judge, folder)
}

#[test]
fn time_in_which_the_judge_is_stopped_is_not_counted() {
    let (mut judge, _folder) = start_slow_judge("env");
    let id = judge.id().to_string();
    let launcher = run(Command::new("pgrep").args(["-P", &id]), "").success();
    // The program is stopped too, or it would simply end in the meantime.
    let signal = |name| {
        run(Command::new("kill").args([name, "--", &id, &format!("-{}", launcher.trim())]), "")
            .success()
    };
    signal("-STOP");
    sleep(Duration::from_millis(2500));
    signal("-CONT");
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}

#[test]
fn nohup_keeps_the_judge_alive() {
    let (mut judge, _folder) = start_slow_judge("nohup");
    kill(Pid::from_raw(judge.id().cast_signed()), Signal::SIGHUP).unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}

/// Its runs take these seconds of processor time, and all later ones take the last.
fn judge_with_times(seconds: &str) -> Value {
    let script = "import sys, time\n\
                  with open('runs', 'a') as runs: done = runs.tell(); runs.write('x')\n\
                  times = sys.argv[1:]\n\
                  while time.process_time() < float(times[min(done, len(times) - 1)]): pass\n\
                  print(input() and 'Escaped in 1 minute(s).')";
    let folder = folder_of(&[("a.in", "1 1 2\nSE\n"), ("a.py", script)]);
    let mut judge = dungeon("judge --json --time-limit 2 --max-side 2 --tests a.in --");
    let ran =
        run(judge.arg(python()).arg("a.py").args(seconds.split(' ')).current_dir(&folder), "");
    json(&ran)
}

#[test]
fn a_narrow_tle_is_run_again_and_a_time_near_the_limit_gets_a_note() {
    let is_noted = |report: &Value| report["notes"].to_string().contains("near the limit");
    let report = judge_with_times("2.1 1.7 0");
    assert!(report["verdict"] == "AC" && is_noted(&report), "{report}");
    let report = judge_with_times("2.1 2.1 2.1 0");
    assert!(report["verdict"] == "TLE" && is_noted(&report), "{report}");
    let report = judge_with_times("9 0");
    assert!(report["verdict"] == "TLE" && !is_noted(&report), "{report}");
}

#[test]
fn a_class_warns_of_each_row_that_is_near_the_limit() {
    let right = edited("ordinary.py", &[]);
    let slow = format!("import time\nwhile time.process_time() < 1.7: pass\n{right}");
    let folder = class_of(&[("class/quick.py", &right), ("class/slow.py", &slow)]);
    let ran = run_in(&folder, "judge --tests tests/2.in --time-limit 2 class");
    assert!(ran.stderr.starts_with("warning: slow.py: the test tests/2.in took 1."), "{ran:?}");
    assert_eq!(ran.stderr.lines().count(), 1, "{ran:?}");
}

/// macOS makes a new program wait, while it scans this and others.
#[test]
fn only_the_first_tle_for_waiting_is_run_again() {
    for (waiting_runs, verdicts) in
        [("1", ["AC", "AC"]), ("1|2", ["TLE", "AC"]), ("1|3", ["AC", "TLE"])]
    {
        let script = format!(
            "echo >>runs; case $(grep -c '' runs) in {waiting_runs}) sleep 30; esac; exec \"$1\""
        );
        let folder = class_of(&[("a.sh", &script)]);
        let mut judge =
            dungeon("judge --json --keep-going --time-limit 0.2 --tests tests -- sh a.sh");
        let report = json(&run(judge.arg(binary()).current_dir(&folder), ""));
        assert_eq!([0, 1].map(|test| &report["tests"][test]["verdict"]), verdicts, "{report}");
    }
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
    let judge = |options| judge_in(&folder, &format!("--time-limit 0.1 {options}"));
    let ran = judge("--csv marks.csv class");
    let last = "\n1 of 5 accepted; 1 could not be judged (JE); 1 other file(s) skipped\n";
    assert!(ran.code == Some(1) && ran.stdout.ends_with(last), "{ran:?}");
    assert_eq!(ran.stdout.lines().count(), 8);

    let csv = read(&folder, "marks.csv");
    let rows: Vec<&str> = csv.split_terminator("\r\n").collect();
    let expected = [
        "\u{feff}file,language,verdict,passed,tests,seconds,memory_mib,hints,reason,program",
        r#""./=1+1.c",C,AC,2,2,0.0"#,
        r#""a hang.c",C,TLE,0,2,"#,
        r#""broken.c",C,CE,0,2,,,"#,
        r#""lost.py",Python,JE,,,,,"#,
        r#""notes.txt",,skipped,,,,,"#,
        r#""김,""철수""/张三.c",C,WA,1,2,"#,
    ];
    assert_eq!(rows.len(), expected.len());
    assert!(rows.iter().zip(expected).all(|(row, start)| row.starts_with(start)), "{csv}");
    let end =
        r#",missing-direction,"test 2.in: the answer to case 1 is wrong","김,""철수""/张三.c""#;
    assert!(rows[6].ends_with(end), "{csv}");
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

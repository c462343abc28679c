//! `dungeon judge` against programs that misbehave.

use std::os::unix::process::ExitStatusExt as _;
use std::process::Command;

use dungeon_tests::program::{compile, folder_of, project, run};
use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::helpers::{interrupt, last_line};
use crate::program::{binary, dungeon};

/// `solvers/unruly.c`, built in a folder whose name tells its processes from all others.
struct Unruly(TempDir);

impl Unruly {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        compile(
            &project("host-cli/judge/solvers/unruly.c"),
            &folder.path().join("unruly"),
            &["-O0"],
        );
        Self(folder)
    }

    fn judge(&self, options: &str, mode: &str) -> Command {
        let mut judge = dungeon(&format!("judge {options} --"));
        judge.arg(self.0.path().join("unruly")).arg(mode);
        judge
    }

    fn running(&self) -> usize {
        let commands = run(Command::new("ps").args(["-A", "-ww", "-o", "args="]), "").success();
        commands.lines().filter(|line| line.starts_with(self.0.path().to_str().unwrap())).count()
    }
}

#[test]
fn each_kind_of_misbehaviour_is_stopped_and_leaves_nothing() {
    let unruly = Unruly::new();
    for (mode, options, verdict, reason) in [
        ("spin", "--time-limit 0.2", "TLE", "more than 200ms of processor time"),
        ("sleep", "--time-limit 0.1", "TLE", "had not ended after 1.2s of waiting"),
        ("flood-stderr", "--time-limit 0.1", "TLE", "more than 100ms of processor time"),
        ("flood", "", "OLE", "printed far more"),
        ("eat", "--time-limit 9", "MLE", "more than 64 MiB"),
        ("eat-in-child", "--time-limit 9 --memory-limit 20", "MLE", "more than 20 MiB"),
        ("fork", "--memory-limit 999", "RTE", "more than 64 processes"),
        ("zombies", "", "WA", "the output ends before"),
        ("deaf", "", "WA", "the output ends before"),
        ("complain", "", "RTE", "exited with code 3.\n  stderr: \\u{1b}[2Jbad"),
    ] {
        let ran = run(&mut unruly.judge(options, mode), "");
        let is_right = last_line(&ran).starts_with(verdict) && ran.stdout.contains(reason);
        assert!(is_right && ran.code == Some(1) && ran.stderr.is_empty(), "{mode}: {ran:?}");
        assert_eq!(unruly.running(), 0, "{mode}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn even_a_daemon_is_ended() {
    let unruly = Unruly::new();
    assert!(last_line(&run(&mut unruly.judge("", "daemon"), "")).starts_with("WA"));
    assert_eq!(unruly.running(), 0);
}

/// The judge's parent takes its orphans, as the first process of a container does.
#[test]
#[cfg(target_os = "linux")]
fn no_zombie_is_left_for_the_system_to_collect() {
    let parent = "import ctypes, os, subprocess, sys\n\
                  PR_SET_CHILD_SUBREAPER = 36\n\
                  assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0\n\
                  subprocess.run(sys.argv[1:])\n\
                  print('it left', os.wait())";
    let unruly = Unruly::new();
    for mode in ["spin", "zombies", "daemon"] {
        let judge = unruly.judge("--time-limit 0.1", mode);
        let mut python = Command::new("python3");
        python.args(["-c", parent]).arg(judge.get_program()).args(judge.get_args());
        let report = run(&mut python, "").failure(1, "No child processes");
        assert!(report.contains("0 test(s) passed"), "{mode}: {report}");
    }
}

#[test]
fn a_signal_to_the_judge_ends_the_program_and_its_children() {
    let unruly = Unruly::new();
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let mut judge = unruly.judge("--time-limit 20", "family");
        let ended = interrupt(&mut judge, signal, || unruly.running() >= 2);
        assert_eq!(ended.signal(), Some(signal as i32));
        assert_eq!(unruly.running(), 0);
    }
}

/// The test stops the group as the judge does before a kill, because that moment is too short to hit.
#[test]
#[cfg(target_os = "linux")]
fn a_judge_that_is_killed_while_it_stops_a_program_leaves_nothing() {
    use std::process::Stdio;
    use std::thread::sleep;
    use std::time::Duration;

    use nix::sys::signal::killpg;
    use nix::unistd::Pid;

    let unruly = Unruly::new();
    let scratch = tempfile::tempdir().unwrap();
    let mut judge = unruly.judge("--time-limit 20", "spin");
    let mut judge = judge.env("TMPDIR", scratch.path()).stdout(Stdio::null()).spawn().unwrap();
    while unruly.running() == 0 {
        assert_eq!(judge.try_wait().unwrap(), None);
    }
    let launcher = run(Command::new("pgrep").args(["-P", &judge.id().to_string()]), "").success();
    let group = Pid::from_raw(launcher.trim().parse().unwrap());
    killpg(group, Signal::SIGSTOP).unwrap();
    judge.kill().and_then(|()| judge.wait()).unwrap();

    let has_ended = (0..500).any(|_| {
        sleep(Duration::from_millis(10));
        unruly.running() == 0
    });
    if !has_ended {
        killpg(group, Signal::SIGKILL).unwrap();
    }
    assert!(has_ended);
}

#[test]
fn the_judge_s_own_memory_is_not_counted() {
    let folder = tempfile::tempdir().unwrap();
    compile(&project("host-cli/judge/solvers/plain.c"), &folder.path().join("plain"), &["-O1"]);
    run(dungeon("judge --memory-limit 4 --").arg(folder.path().join("plain")), "").success();
    // The judge holds 24 MB of answers for this test.
    let many = folder_of(&[("a.in", &"1 1 2\nSE\n".repeat(1_000_000))]);
    let mut judge = dungeon("judge --memory-limit 12 --time-limit 20 --tests");
    run(judge.arg(many.path()).arg("--").arg(binary()), "").success();
}

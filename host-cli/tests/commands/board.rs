//! `dungeon board` against mock boards on a pseudo-terminal.

use std::fs::{self, File};
use std::io::{BufRead as _, BufReader, Read as _, Write as _};
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use dungeon_host::dungeon::map::cube;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{Ran, run};
use nix::fcntl::{Flock, FlockArg};

use crate::program::dungeon;
use crate::terminal::pseudo_terminal;

const READY: &str = "Ready: dungeon 9.9.9, up to 30x30x30\r\n";
const FIRST: &str = "Escaped in 11 minute(s).\n";

/// The last bytes of the sample's two cases.
const CASE_1: &str = "####E\n";
const CASE_2: &str = "#E#\n###\n";

type Script<'a> = &'a [(&'a str, &'a str)];

/// The mock waits for each cue and gives its reply. After the last it is silent, or `unplugged`.
fn play(mut board: &File, script: Script<'_>, unplugged: bool) {
    let (mut reader, mut heard) = (BufReader::new(board), Vec::new());
    for (cue, reply) in script {
        heard.clear();
        while !heard.ends_with(cue.as_bytes()) {
            let read = reader.read_until(*cue.as_bytes().last().unwrap(), &mut heard);
            assert!(read.is_ok_and(|count| count > 0), "{cue:?} never came");
        }
        board.write_all(reply.as_bytes()).unwrap();
    }
    while !unplugged && reader.skip_until(0).is_ok_and(|count| count > 0) {}
}

/// After each script but the last, the port goes away for a moment, as when a Pico restarts.
fn with_restarts(options: &str, input: &str, scripts: &[Script<'_>], unplugged: bool) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let port = &folder.path().join("port");
    let terminals = scripts.iter().map(|_| pseudo_terminal());
    let (boards, host_ends): (Vec<_>, Vec<_>) =
        terminals.map(|(board, host_end, path)| ((board, path), host_end)).unzip();
    symlink(&boards[0].1, port).unwrap();
    thread::scope(|scope| {
        scope.spawn(move || {
            for (index, (board, path)) in boards.into_iter().enumerate() {
                if index > 0 {
                    thread::sleep(Duration::from_millis(200));
                    fs::remove_file(port).and_then(|()| symlink(path, port)).unwrap();
                }
                play(&board, scripts[index], unplugged || index + 1 < scripts.len());
            }
        });
        let ran = run(dungeon(&format!("board --timeout 60 {options} --port")).arg(port), input);
        drop(host_ends);
        ran
    })
}

fn with_mock(options: &str, input: &str, script: Script<'_>, unplugged: bool) -> Ran {
    with_restarts(options, input, &[script], unplugged)
}

#[test]
fn it_sends_clean_text_and_ignores_lines_that_it_does_not_know() {
    let script = [
        ("\x03", "Trapped!\r\n"),
        ("\x03", &format!("\0noise{READY}{READY}")),
        ("1 1 2\nSE\n", "<DAPLink:Overflow>\r\nEscaped in 1 minute(s).\r\n"),
        ("\x12", "Route: east 1\r\n"),
    ];
    let ran = with_mock("--route", "Title\r\n 01, 1, 2\r\ns e", &script, false);
    assert_eq!(ran.success(), "Escaped in 1 minute(s).\neast 1\n");
}

const WRONG: &str = "Escaped in 2 minute(s).\r\n";

#[test]
#[ignore = "the mock has to answer in time: tests/run limits"]
fn a_problem_that_comes_three_times_stops_it_and_earlier_answers_are_kept() {
    for (reply, message) in [
        (WRONG, r#"says "Escaped in 2 minute(s).", but the host says "Trapped!""#),
        ("Error: \x1b[2J\r\n", r#"case 2 of <stdin>: the board says "Error: \u{1b}[2J""#),
        (READY, "seems to have restarted"),
        ("", "no answer from the board"),
    ] {
        let (sync, attempt) = (("\x03", READY), (CASE_2, reply));
        let script = [sync, (CASE_1, FIRST), attempt, sync, attempt, sync, attempt];
        let ran = with_mock("--timeout 1", SAMPLE, &script, false);
        assert_eq!(ran.stderr.matches("sending it again").count(), 2, "{ran:?}");
        assert_eq!(ran.failure(1, message), FIRST);
    }
}

#[test]
#[ignore = "the mock has to answer in time: tests/run limits"]
fn a_case_is_sent_again_after_a_loss_a_restart_or_a_wrong_reply() {
    let (sync, right, route) =
        (("\x03", READY), ("SE\n", "Escaped in 1 minute(s).\r\n"), "Route: east 1\r\n");
    for trouble in [
        &[("SE\n", "Error: line 2, column 1: bytes were lost or damaged\r\n")][..],
        &[("SE\n", READY)],
        &[("SE\n", WRONG)],
        &[right, ("\x12", "Route: none\r\n")],
    ] {
        let script = [&[sync], trouble, &[sync, right, ("\x12", route)]].concat();
        let ran = with_mock("--route --timeout 1", "1 1 2 SE", &script, false);
        assert_eq!(ran.stderr.matches("sending it again").count(), 1, "{ran:?}");
        assert_eq!(ran.success(), "Escaped in 1 minute(s).\neast 1\n");
    }
}

#[test]
fn a_wrong_answer_is_not_printed_and_its_case_is_sent_again() {
    let script = [("\x03", READY), ("E\n", WRONG), ("\x03", READY), ("E\n", "Trapped!\r\n")];
    let ran = with_mock("", "1 1 4 S##E", &script, false);
    assert!(ran.stderr.contains("sending it again") && ran.success() == "Trapped!\n");
}

#[test]
#[ignore = "the mock has to answer in time: tests/run limits"]
fn an_unplugged_board_stops_it() {
    let script = [("\x03", READY), (CASE_1, FIRST), (CASE_2, "")];
    assert_eq!(with_mock("--timeout 1", SAMPLE, &script, true).failure(1, "unplugged"), FIRST);
}

#[test]
fn a_port_that_goes_away_is_opened_again() {
    let (sync, no_sync) = (("\x03", READY), ("\x03", ""));
    let scripts: [Script<'_>; 4] = [
        &[no_sync],
        &[sync, (CASE_1, FIRST), (CASE_2, "Trap")],
        &[no_sync],
        &[sync, (CASE_2, "Trapped!\r\n")],
    ];
    let ran = with_restarts("", SAMPLE, &scripts, false);
    assert_eq!(ran.stderr.matches("case 2 of <stdin>: lost the port").count(), 1, "{ran:?}");
    assert_eq!(ran.success(), format!("{FIRST}Trapped!\n"));
}

#[test]
fn a_port_that_goes_away_three_times_in_one_case_stops_it() {
    let script: Script<'_> = &[("\x03", READY), (CASE_1, "")];
    let ran = with_restarts("", SAMPLE, &[script; 3], true);
    assert_eq!(ran.stderr.matches("sending it again").count(), 2, "{ran:?}");
    assert_eq!(ran.failure(1, "lost the port"), "");
}

#[test]
fn a_damaged_ready_line_is_not_blamed_on_the_file() {
    for damaged in ["0x30x30", "30x30x3", "30x3030"] {
        let damaged = READY.replace("30x30x30", damaged);
        let script =
            [("\x03", &*damaged), ("\x03", READY), (CASE_1, FIRST), (CASE_2, "Trapped!\r\n")];
        assert_eq!(with_mock("", SAMPLE, &script, false).success(), format!("{FIRST}Trapped!\n"));
    }
}

#[test]
#[ignore = "the mock has to answer in time: tests/run limits"]
fn a_damaged_ready_line_and_then_silence_is_not_trusted() {
    let damaged = READY.replace("30x30x30", "30x30x3");
    let ran = with_mock("--timeout 1", SAMPLE, &[("\x03", &damaged)], false);
    assert!(!ran.stderr.contains("<stdin>"), "{ran:?}");
    ran.failure(1, "as 30x30x3, but did not say so again");
}

#[test]
#[ignore = "the mock has to answer in time: tests/run limits"]
fn a_board_that_lags_by_one_byte_is_not_said_to_have_restarted() {
    let (unended, next) =
        (READY.trim_end_matches('\n'), format!("\n{}", READY.trim_end_matches('\n')));
    let sends_late = [("\x03", unended), ("\x03", &next), ("SE\n", "\nEscaped in 1 minute(s).\r")];
    let receives_late = [("\x03", ""), ("\x03", READY), ("SE\n", READY)];
    for attempt in [sends_late, receives_late] {
        let ran = with_mock("--timeout 1", "1 1 2 SE", &attempt.repeat(3), false);
        assert!(!ran.stderr.contains("restarted"), "{ran:?}");
        ran.failure(1, "may hold a byte back");
    }
}

#[test]
#[ignore = "the mock has to answer in time: tests/run limits"]
fn another_reader_of_the_port_causes_no_hang() {
    for _ in 0..4 {
        let (board, host_end, path) = pseudo_terminal();
        let mut cat = Command::new("cat").stdin(host_end).stdout(Stdio::null()).spawn().unwrap();
        // It ends when the last program closes the port.
        thread::spawn(move || {
            let mut requests =
                BufReader::new(&board).bytes().map_while(Result::ok).filter(|&byte| byte == 3);
            requests.try_for_each(|_| (&board).write_all(READY.as_bytes()))
        });
        let mut host = dungeon(&format!("board --timeout 0.3 --port {path}"));
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || sender.send(run(&mut host, SAMPLE)));
        let ran = ended.recv_timeout(Duration::from_secs(60));
        cat.kill().and_then(|()| cat.wait()).unwrap();
        ran.expect("it hangs").failure(1, "reading the port");
    }
}

#[test]
#[ignore = "the mock has to answer in time: tests/run limits"]
fn a_board_that_takes_no_more_bytes_is_given_up() {
    let (board, _host_end, path) = pseudo_terminal();
    let large = Kind::Open.make(cube(128), &mut SeededRng::new(1)).text();
    thread::scope(|scope| {
        scope.spawn(|| {
            (&board).read_exact(&mut [0]).unwrap();
            (&board).write_all(READY.replace("30x30x30", "128x128x128").as_bytes()).unwrap();
        });
        let ran = run(&mut dungeon(&format!("board --timeout 0.5 --port {path}")), large);
        ran.failure(1, "does not accept more bytes");
    });
}

#[test]
fn a_side_above_the_board_s_capacity_is_refused_at_its_header() {
    let small = READY.replace("30x30x30", "4x5x6");
    let ran = with_mock("", "1 6 1\n", &[("\x03", &*small); 2], false);
    ran.failure(1, "<stdin>:1:3: case 1: found 6 rows, expected 1 to 5");
}

#[test]
fn a_silent_port_is_given_up() {
    with_mock("--baud 9600 --timeout 0.5", SAMPLE, &[], false).failure(1, "no reply at 9600 baud");
}

#[test]
fn a_missing_or_busy_port_is_named() {
    run(&mut dungeon("board --port /no/port"), SAMPLE).failure(1, "/no/port: cannot open");
    run(&mut dungeon("board --timeout 0"), SAMPLE).failure(2, "0.001");
    let (_board, host_end, path) = pseudo_terminal();
    let _lock = Flock::lock(host_end, FlockArg::LockExclusive).unwrap();
    run(dungeon("board --port").arg(path), SAMPLE).failure(1, "another program may be using it");
}

#[test]
fn the_list_names_ports_or_says_that_there_are_none() {
    let ran = run(&mut dungeon("board --list"), "");
    assert_eq!(ran.stderr.contains("no serial ports"), ran.success().is_empty());
}

#[test]
fn a_case_after_the_end_or_an_extra_row_is_an_error_here_too() {
    let script = [("\x03", READY), (CASE_1, FIRST), (CASE_2, "Trapped!\r\n")];
    let ran = with_mock("", &SAMPLE.repeat(2), &script, false);
    assert_eq!(ran.failure(1, ":23:1: case 3: found a case after"), format!("{FIRST}Trapped!\n"));
    let ran = with_mock("", "1 1 3\nS#E\n...\n", &script[..1], false);
    assert_eq!(ran.failure(1, "extra row"), "");
}

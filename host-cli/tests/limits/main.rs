//! `dungeon board` against mock boards that have to answer in time. `tests/run limits` runs these.

#![cfg(unix)]

dungeon_tests::program_under_test!();

use std::io::{BufReader, Read as _, Write as _};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use dungeon_host::dungeon::map::cube;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::SAMPLE;
use dungeon_tests::mock_board::{CASE_1, CASE_2, FIRST, READY, WRONG, with_mock};
use dungeon_tests::program::run;
use dungeon_tests::terminal::pseudo_terminal;
use program::{binary, dungeon};

#[test]
fn a_problem_that_comes_three_times_stops_it_and_earlier_answers_are_kept() {
    for (reply, message) in [
        (WRONG, r#"says "Escaped in 2 minute(s).", but the host says "Trapped!""#),
        ("Error: \x1b[2J\r\n", r#"case 2 of <stdin>: the board says "Error: \u{1b}[2J""#),
        (READY, "seems to have restarted"),
        ("", "no answer from the board"),
    ] {
        let (sync, attempt) = (("\x03", READY), (CASE_2, reply));
        let script = [sync, (CASE_1, FIRST), attempt, sync, attempt, sync, attempt];
        let ran = with_mock(binary(), "--timeout 1", SAMPLE, &script, false);
        assert_eq!(ran.stderr.matches("sending it again").count(), 2, "{ran:?}");
        assert_eq!(ran.failure(1, message), FIRST);
    }
}

#[test]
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
        let ran = with_mock(binary(), "--route --timeout 1", "1 1 2 SE", &script, false);
        assert_eq!(ran.stderr.matches("sending it again").count(), 1, "{ran:?}");
        assert_eq!(ran.success(), "Escaped in 1 minute(s).\neast 1\n");
    }
}

#[test]
fn an_unplugged_board_stops_it() {
    let script = [("\x03", READY), (CASE_1, FIRST), (CASE_2, "")];
    assert_eq!(
        with_mock(binary(), "--timeout 1", SAMPLE, &script, true).failure(1, "unplugged"),
        FIRST
    );
}

#[test]
fn a_damaged_ready_line_and_then_silence_is_not_trusted() {
    let damaged = READY.replace("30x30x30", "30x30x3");
    let ran = with_mock(binary(), "--timeout 1", SAMPLE, &[("\x03", &damaged)], false);
    assert!(!ran.stderr.contains("<stdin>"), "{ran:?}");
    ran.failure(1, "as 30x30x3, but did not say so again");
}

#[test]
fn a_board_that_lags_by_one_byte_is_not_said_to_have_restarted() {
    let (unended, next) =
        (READY.trim_end_matches('\n'), format!("\n{}", READY.trim_end_matches('\n')));
    let sends_late = [("\x03", unended), ("\x03", &next), ("SE\n", "\nEscaped in 1 minute(s).\r")];
    let receives_late = [("\x03", ""), ("\x03", READY), ("SE\n", READY)];
    for attempt in [sends_late, receives_late] {
        let ran = with_mock(binary(), "--timeout 1", "1 1 2 SE", &attempt.repeat(3), false);
        assert!(!ran.stderr.contains("restarted"), "{ran:?}");
        ran.failure(1, "may hold a byte back");
    }
}

#[test]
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

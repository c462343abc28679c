//! `dungeon board` against mock boards. The tests in which a mock has to be in time are in `limits`.

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::mock_board::{
    CASE_1, CASE_2, FIRST, READY, Script, WRONG, with_mock, with_restarts,
};
use dungeon_tests::program::run;
use dungeon_tests::terminal::pseudo_terminal;
use nix::fcntl::{Flock, FlockArg};

use crate::program::{binary, dungeon};

#[test]
fn it_sends_clean_text_and_ignores_lines_that_it_does_not_know() {
    let script = [
        ("\x03", "Trapped!\r\n"),
        ("\x03", &format!("\0noise{READY}{READY}")),
        ("1 1 2\nSE\n", "<DAPLink:Overflow>\r\nEscaped in 1 minute(s).\r\n"),
        ("\x12", "Route: east 1\r\n"),
    ];
    let ran = with_mock(binary(), "--route", "Title\r\n 01, 1, 2\r\ns e", &script, false);
    assert_eq!(ran.success(), "Escaped in 1 minute(s).\neast 1\n");
}

#[test]
fn a_wrong_answer_is_not_printed_and_its_case_is_sent_again() {
    let script = [("\x03", READY), ("E\n", WRONG), ("\x03", READY), ("E\n", "Trapped!\r\n")];
    let ran = with_mock(binary(), "", "1 1 4 S##E", &script, false);
    assert!(ran.stderr.contains("sending it again") && ran.success() == "Trapped!\n");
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
    let ran = with_restarts(binary(), "", SAMPLE, &scripts, false);
    assert_eq!(ran.stderr.matches("case 2 of <stdin>: lost the port").count(), 1, "{ran:?}");
    assert_eq!(ran.success(), format!("{FIRST}Trapped!\n"));
}

#[test]
fn a_port_that_goes_away_three_times_in_one_case_stops_it() {
    let script: Script<'_> = &[("\x03", READY), (CASE_1, "")];
    let ran = with_restarts(binary(), "", SAMPLE, &[script; 3], true);
    assert_eq!(ran.stderr.matches("sending it again").count(), 2, "{ran:?}");
    assert_eq!(ran.failure(1, "lost the port"), "");
}

#[test]
fn a_damaged_ready_line_is_not_blamed_on_the_file() {
    for damaged in ["0x30x30", "30x30x3", "30x3030"] {
        let damaged = READY.replace("30x30x30", damaged);
        let script =
            [("\x03", &*damaged), ("\x03", READY), (CASE_1, FIRST), (CASE_2, "Trapped!\r\n")];
        assert_eq!(
            with_mock(binary(), "", SAMPLE, &script, false).success(),
            format!("{FIRST}Trapped!\n")
        );
    }
}

#[test]
fn a_side_above_the_board_s_capacity_is_refused_at_its_header() {
    let small = READY.replace("30x30x30", "4x5x6");
    let ran = with_mock(binary(), "", "1 6 1\n", &[("\x03", &*small); 2], false);
    ran.failure(1, "<stdin>:1:3: case 1: found 6 rows, expected 1 to 5");
}

#[test]
fn a_silent_port_is_given_up() {
    with_mock(binary(), "--baud 9600 --timeout 0.5", SAMPLE, &[], false)
        .failure(1, "no reply at 9600 baud");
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
    let ran = with_mock(binary(), "", &SAMPLE.repeat(2), &script, false);
    assert_eq!(ran.failure(1, ":23:1: case 3: found a case after"), format!("{FIRST}Trapped!\n"));
    let ran = with_mock(binary(), "", "1 1 3\nS#E\n...\n", &script[..1], false);
    assert_eq!(ran.failure(1, "extra row"), "");
}

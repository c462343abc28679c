//! The serial protocol on the host, through the blocking loop and the async one.

use dungeon_core::protocol::{Action, Protocol};
use dungeon_core::{Dungeon, FixedDungeon, ServeError, serve, serve_async_with, serve_with, slots};
use dungeon_host::dungeon::map::cube;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::SAMPLE;
use dungeon_tests::port::{LOSS, READY, ScriptedPort, arrivals, block_on, drive_by_hand, replies};
use dungeon_tests::properties::check_serve;
use embedded_io::ErrorKind;

use crate::parser::damaged;

const ONE: &str = "Escaped in 1 minute(s).";
const TWO: &str = "Escaped in 2 minute(s).";

/// Any error is just `Error`.
fn talk(text: &str) -> Vec<String> {
    let short = |line: String| if line.starts_with("Error: ") { "Error".to_owned() } else { line };
    replies(&arrivals(text), 5).into_iter().map(short).collect()
}

#[test]
fn batches_follow_each_other_with_any_line_ends() {
    for end in ["\n", "\r", "\r\n"] {
        let text = format!("{SAMPLE}Next:\n{SAMPLE}Thanks\n").replace('\n', end);
        assert_eq!(talk(&text), ["Escaped in 11 minute(s).", "Trapped!"].repeat(2));
    }
}

#[test]
fn an_answer_comes_as_soon_as_the_last_row_ends() {
    let mut port =
        ScriptedPort::new(&[arrivals("1 1 2\rSE\r"), vec![Err(ErrorKind::Other)]].concat(), 16);
    assert_eq!(port.serve(), Err(ServeError::Port(ErrorKind::Other)));
    assert_eq!(port.written, format!("{READY}\r\n{ONE}\r\n").as_bytes());
}

#[test]
fn the_end_of_the_input_ends_the_last_line() {
    assert_eq!(talk("1 1 2\nSE"), [ONE]);
    assert_eq!(talk("1 1 2"), ["Error"]);
}

#[test]
fn ctrl_c_drops_a_half_read_case() {
    assert_eq!(talk("2 2 2\nS.\n.\x031 1 2\nSE\n1 1\x03\x03"), [READY, ONE, READY, READY]);
}

#[test]
fn after_an_error_it_goes_on_at_the_next_header() {
    assert_eq!(talk("1 2 2\nS?\n..\n1 1\nSE\nx1 1 2\nSE\n1 1 -\n 1, 1, 3 \nS.E\n"), ["Error", TWO]);
    assert_eq!(talk("1 1 2\n..\n31 1 1\nS\n0 0 0\nTitle\n1 1 2 SE\n"), ["Error", "Error", ONE]);
    assert_eq!(talk("3 1 1 2\nSE\n"), ["Error"], "its header may have been 3 1 12");
}

#[test]
fn each_whole_case_after_a_bad_one_gets_its_answer() {
    let bad_cases = [
        "1 2 2\nSE",
        "1 2 2",
        "1 2 3\nS..\n.E",
        "1 2 3\nS.\n..E",
        "1 2 3\nS.\nE",
        "1 1 2\nS.E",
        "1 2 2\nS?\n.E",
        "1 2 4\n0110\n0110",
        "1 1 2\n..",
        "1 2 2\nSS\n.E",
        "31 1 1\nS",
        "1 -1 2\nSE",
        "SE",
    ];
    let (good, expected) = ("1 1 3\nS.E\n1 1 2\nSE\n", ["Error", TWO, ONE]);
    let rng = &mut SeededRng::new(1);
    for bad in bad_cases {
        let text = format!("{bad}\n{good}");
        let one_line_each = [bad, "1 1 3 S.E", "1 1 2 SE", ""].map(|case| case.replace('\n', " "));
        for text in [&text, &text.replace('\n', "\r\n"), &one_line_each.join("\n")] {
            assert_eq!(talk(text), expected, "{text}");
        }
        for _ in 0..100 {
            let mut with_gap = |word| format!("{word}{}", [" ", "\n", " \r\n"][rng.below(3)]);
            let good: String = good.split_whitespace().map(&mut with_gap).collect();
            // With no line end, these would be a title and a header's first number.
            let needs_line_end = bad == "SE" || bad.ends_with("0110");
            let text = if needs_line_end { format!("{bad}\n") } else { with_gap(bad) } + &good;
            assert!(talk(&text).ends_with(&[TWO, ONE].map(String::from)), "{text:?}");
        }
    }
    for cut_short in ["1", "1 2", "99", "1\n99"] {
        assert_eq!(talk(&format!("{cut_short}\n{good}")), expected, "{cut_short}");
    }
}

#[test]
fn a_header_on_the_line_of_a_bad_case_or_a_title_gets_its_answer() {
    for text in ["1 1 S ES 1 1 2 ES 0 0 0", "1 l 2 se 1 1 2 se", "Input: 1 1 2 SE", "T1 1 1 2 SE"] {
        assert_eq!(talk(text), ["Error", ONE], "{text}");
    }
    assert_eq!(talk("l1 1 2 SE\n"), ["Error"], "its header may have been 11 1 2");
}

#[test]
fn after_lost_bytes_it_goes_on_only_at_a_line_of_exactly_three_numbers() {
    let skipped = " 1 1 2\nSE\n1 1\n2\nSE\n1 1 2 2\nSE\n1 1 2 SE\nx 1 1 2\nSE\n";
    let script = [vec![LOSS], arrivals(format!("{skipped} 1, 1, 3 \nS.E\n"))].concat();
    assert_eq!(replies(&script, 5)[1..], [TWO]);
}

#[test]
fn a_board_names_its_own_capacity() {
    let mut port = ScriptedPort::new(&arrivals("2 3 9\n"), 16);
    serve(&mut port, &mut FixedDungeon::<u8, 2, 3, 8, { slots(2, 3) }>::new()).unwrap();
    let lines = String::from_utf8(port.written).unwrap();
    let error = "Error: line 1, column 5: found 9 columns, expected 1 to 8";
    assert!(lines.ends_with(&format!(", up to 2x3x8\r\n{error}\r\n")), "{lines}");
}

#[test]
fn ctrl_r_gives_the_route_of_the_case_just_answered() {
    let (route, none) = ("Route: west 2", "Route: none");
    assert_eq!(talk("\x121 1 3\nE.S\n\x12\n0 0 0\n\x03\x12"), [none, TWO, route, READY, route]);
    assert_eq!(talk("1 1 3\nS#E\n\x12"), ["Trapped!", none]);
    assert_eq!(talk("1 1 2\nSE\n1 2 2\nSE\n\x12..\n"), [ONE, none, ONE], "in mid-case");
    assert_eq!(talk("1 1 2\nSE\n..\n\x12"), [ONE, "Error", none]);
}

#[test]
fn lost_bytes_fail_their_case_wherever_they_were() {
    // Losing a digit or a row here leaves text that would parse, and give another answer.
    let cases = [
        "1 1 2\nSE\n",
        "11 1 1\nS\n.\n.\n.\n.\n.\n.\n.\n.\n.\nE\n",
        "1 2 12\nS..........#\n.......E....\n",
    ];
    let answers = [ONE, "Escaped in 10 minute(s).", "Escaped in 8 minute(s)."];
    for end in ["\n", "\r\n"] {
        let cases = cases.map(|case| case.replace('\n', end));
        let (text, after) = (cases.concat(), arrivals("\n1 1 3\nS.E\n"));
        for (at, length) in (0..text.len()).flat_map(|at| (0..20).map(move |length| (at, length))) {
            let resumes = text.len().min(at + length);
            let script =
                [arrivals(&text[..at]), vec![LOSS], arrivals(&text[resumes..]), after.clone()];
            let mut expected = Vec::new();
            let mut begins = 0;
            for (case, answer) in cases.iter().zip(answers) {
                let answered_by = begins + case.len() - (end.len() - 1);
                // A case after the gap counts only if the line end before it has come.
                expected.extend((answered_by <= at || resumes < begins).then_some(answer));
                begins += case.len();
            }
            let (errors, answers): (Vec<_>, Vec<_>) = replies(&script.concat(), 7)
                .into_iter()
                .partition(|line| line.starts_with("Error"));
            assert_eq!(answers, [expected, vec![TWO]].concat(), "{length} lost at {at}");
            assert!(matches!(&errors[..], [error] if error.contains("lost")), "{errors:?}");
        }
    }
}

#[test]
fn a_loss_is_reported_without_waiting_for_more() {
    let script = [arrivals("1 1 2\nS"), vec![LOSS, Err(ErrorKind::TimedOut)]].concat();
    let mut port = ScriptedPort::new(&script, 16);
    assert_eq!(port.serve(), Err(ServeError::Port(ErrorKind::TimedOut)));
    let error = "Error: line 2, column 2: bytes were lost or damaged; send the case again";
    assert_eq!(port.written, format!("{READY}\r\n{error}\r\n").as_bytes());
}

#[test]
fn a_write_that_fails_or_takes_nothing_ends_the_loop() {
    let broken = ErrorKind::BrokenPipe;
    for (reply, error) in [(Ok(0), ServeError::WriteZero), (Err(broken), ServeError::Port(broken))]
    {
        // The largest room reaches into the last of the four replies.
        for room in 0..130 {
            let mut port = ScriptedPort::new(&arrivals("1 1 2\nSE\n\x12?\n"), 3);
            port.room = (room, reply);
            assert_eq!(port.serve(), Err(error));
        }
    }
}

#[test]
fn damaged_text_never_gives_a_wrong_answer() {
    let rng = &mut SeededRng::new(1);
    for _ in 0..2_000 {
        let text = damaged(rng, b"#.SE\n\r 019x\xc2\x03\x12\x12\xff\xff");
        let script: Vec<_> =
            text.into_iter().map(|byte| if byte == 0xff { LOSS } else { Ok(byte) }).collect();
        check_serve(&script, 1 + rng.below(70));
    }
}

#[test]
fn an_interrupted_call_is_made_again() {
    let interrupted = |arrival| [Err(ErrorKind::Interrupted), arrival];
    let script: Vec<_> = arrivals("1 1 2\nSE\n\x12").into_iter().flat_map(interrupted).collect();
    let mut port = ScriptedPort::new(&script, 4);
    port.interrupts.0 = true;
    assert_eq!(port.serve(), Ok(()));
    assert_eq!(port.written, format!("{READY}\r\n{ONE}\r\nRoute: east 1\r\n").as_bytes());
}

#[test]
fn any_kind_of_read_error_can_count_as_a_loss() {
    let script = |error| [arrivals("1 1 2\nS"), vec![error], arrivals("E\n1 1 2\nSE\n")].concat();
    let mut expected = ScriptedPort::new(&script(LOSS), 16);
    expected.serve().unwrap();
    for kind in [ErrorKind::Other, ErrorKind::OutOfMemory] {
        let [mut port, mut twin] = [(); 2].map(|()| ScriptedPort::new(&script(Err(kind)), 16));
        assert_eq!(port.clone().serve(), Err(ServeError::Port(kind)));
        serve_with(&mut port, &mut Dungeon::new(), |_| true).unwrap();
        block_on(serve_async_with(&mut twin, &mut Dungeon::new(), |_| true)).0.unwrap();
        assert_eq!([&port.written, &twin.written], [&expected.written; 2]);
    }
}

#[test]
fn the_protocol_gives_a_long_route_in_small_pieces_and_keeps_a_loss_in_order() {
    let map = Kind::Maze.make(cube(30), &mut SeededRng::new(1));
    let (text, mut dungeon) = (map.text() + "\x12", Dungeon::new());
    let (mut input, mut protocol) = (text.as_bytes(), Protocol::new(&mut dungeon));
    let mut pieces = Vec::new();
    loop {
        // Input is offered at the wrong times too.
        let taken = protocol.receive(input);
        input = &input[taken..];
        if taken > 0 && input.is_empty() {
            protocol.bytes_lost();
            protocol.end_of_input();
        }
        match protocol.poll() {
            Action::Send(piece) => pieces.push(String::from_utf8(piece.into()).unwrap()),
            Action::Done => break,
            Action::Receive | Action::Work => continue,
        }
        protocol.sent(usize::MAX);
    }
    let (outcome, moves) = map.route_text().unwrap();
    let replies = format!("{READY}\r\n{outcome}\r\nRoute: {moves}\r\nError: ");
    assert!(pieces.concat().starts_with(&replies) && moves.len() > 3_000);
    assert!(pieces.iter().all(|piece| piece.len() < 100));
}

/// An interrupt handler has nowhere to keep a byte that is not taken.
#[test]
fn the_protocol_takes_a_byte_whenever_it_has_asked_for_one() {
    let lines = drive_by_hand(b"1 1 2\nS\xe2\n1 1 2\nSE\n", 1);
    assert!(lines[1].contains("not UTF-8") && lines[2] == ONE, "the line end is not lost");
}

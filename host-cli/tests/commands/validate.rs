//! `dungeon validate`.

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{project, run};

use crate::program::dungeon;

#[test]
fn exit_codes_are_plain_or_the_icpc_s() {
    for (flag, valid, invalid) in [("", 0, 1), ("--icpc", 42, 43)] {
        let command = || dungeon(&format!("validate {flag}"));
        assert_eq!(run(&mut command(), SAMPLE).code, Some(valid));
        let ran = run(command().arg("-").arg(project("host-cli/sample.in")), "");
        assert!(ran.failure(invalid, "<stdin>:1:1:").ends_with("sample.in: valid, 2 case(s)\n"));
    }
    run(&mut dungeon("validate --icpc no-such-file"), "").failure(1, "no-such-file: ");
}

#[test]
fn the_first_format_error_is_named() {
    let blanks = " ".repeat(100_000);
    for (text, message) in [
        ("\u{feff}1 1 2\nSE\n\n0 0 0\n", "1:1: case 1: found a byte order mark"),
        ("1 1 2\r\nS?\n", "1:6: case 1: found a carriage return (CR), expected a line end (LF)"),
        ("1  1 2\n", "1:3: case 1: found a space, expected a number"),
        ("1 01 2\n", "1:3: case 1: found '0', expected a number with no leading zero"),
        ("1,1,2\n", "1:2: case 1: found ',', expected a space"),
        ("1 1\n2\n", "1:4: case 1: found a line end (LF), expected a space"),
        ("Input\n", "1:1: case 1: found 'I', expected a number"),
        ("Sample Input 1\n", "1:1: case 1: found 'S', expected a number of a header"),
        ("\0\x31\0 ", "1:1: case 1: found a NUL byte, expected text in UTF-8\n"),
        (&blanks, "1:1: case 1: found a space"),
        ("1 1 31\n", "1:5: case 1: found 31 columns, expected 1 to 30"),
        ("1 1 2\nSe\n", "2:2: case 1: found 'e', expected '#', '.', 'S' or 'E'"),
        ("1 1 2\nSE \n", "2:3: case 1: found a space, expected a line end"),
        ("1 1 2\nS E\n", "2:2: case 1: found a space"),
        ("1 1 3\nSE\n", "2:1: case 1: found a row of 2 cell(s)"),
        ("1 1 2\nSS\n", "2:2: case 1: found a second start"),
        ("1 1 2\nS.\n\n0 0 0\n", "1:1: case 1: found no exit"),
        ("1 2 1\nS\n\nE\n", "3:1: case 1: found a line end (LF), expected '#'"),
        ("2 1 1\nS\nE\n", "3:1: case 1: found 'E', expected a blank line"),
        ("1 1 2\nSE\n0 0 0\n", "3:1: case 1: found '0', expected a blank line"),
        ("1 1 2\nSE\n\n\n0 0 0\n", "4:1: case 2: found a line end (LF), expected a number"),
        ("1 1 2\nSE\n\n", "4:1: case 2: found the end of the input, expected a number"),
        ("1 1 2\nSE\n\n0 0 0", "4:6: case 2: found the end of the input, expected a line end"),
        ("1 1 2\nSE\n\n0 0 00\n", "4:6: case 2: found '0', expected a line end"),
        ("1 1 2\nSE\n\n0 0 0\n\x1a", r"5:1: case 2: found '\u{1a}', expected nothing after 0 0 0"),
    ] {
        run(&mut dungeon("validate"), text).failure(1, &format!("<stdin>:{message}"));
    }
}

#[test]
fn a_very_long_number_is_not_taken_for_the_end_of_the_input() {
    for (digits, message) in [
        (600, "1:1: case 1: the number of levels is too large"),
        (10_000, "1:1: case 1: the number of levels is too large"),
        (100_000, "1:10001: case 1: found over 10000 characters in one word"),
    ] {
        let number = "9".repeat(digits);
        let text = format!("{number} {number} {number}\nSE\n\n0 0 0\n");
        run(&mut dungeon("validate"), &text).failure(1, &format!("<stdin>:{message}"));
    }
}

#[test]
fn no_byte_of_the_sample_can_go_and_no_blank_can_come() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = dungeon("validate");
    for at in 0..SAMPLE.len() {
        for (name, removed, added) in [("less", 1, ""), ("space", 0, " "), ("line", 0, "\n")] {
            let path = folder.path().join(format!("{name}{at}"));
            std::fs::write(&path, [&SAMPLE[..at], added, &SAMPLE[at + removed..]].concat())
                .unwrap();
            command.arg(path);
        }
    }
    let ran = run(&mut command, "");
    assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 3 * SAMPLE.len()));
}

#[test]
fn max_side_moves_the_limit() {
    let text = run(&mut dungeon("gen --size 2x3x100"), "").success();
    run(&mut dungeon("validate --max-side 100"), &text).success();
    run(&mut dungeon("validate --max-side 99"), &text).failure(1, "expected 1 to 99");
    run(&mut dungeon("validate --max-side 129"), &text).failure(2, "128");
}

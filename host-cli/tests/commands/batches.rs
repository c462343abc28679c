//! No case is dropped in silence, and no answer comes for a case with an extra row.

use std::fs;
use std::io::{BufRead as _, BufReader, Write as _};
use std::process::{Child, ChildStdin, Stdio};
use std::time::{Duration, Instant};

use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS, utf16};
use dungeon_tests::program::{Ran, folder_of, names_in, run};
use dungeon_tests::terminal::pseudo_terminal;

use crate::program::dungeon;

const COMMANDS: [&str; 6] = ["", "--route", "--json", "show", "show --case 1", "show --svg -"];
const AFTER_THE_END: &str = "found a case after the end of the batch";
const EXTRA_ROW: &str = "1 2 3\nS#E\n.#.\n...\n";
const BLOCK: usize = 128 * 1024;

fn from_a_file(command: &str, text: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.in"), text).unwrap();
    run(dungeon(command).arg("a.in").current_dir(&folder), "")
}

/// Starts the program on a pipe that stays open, and waits until it has given `answer` for `text`.
fn after_one_answer(text: &str, answer: &str) -> (Child, ChildStdin) {
    let mut command = dungeon("");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, mut line) = (child.stdin.take().unwrap(), String::new());
    input.write_all(text.as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, answer);
    (child, input)
}

fn code_and_error(child: Child) -> (Option<i32>, String) {
    let ended = child.wait_with_output().unwrap();
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_case_after_the_end_is_an_error_that_names_its_place() {
    let long_word = "x".repeat(20_000) + "\n1 1 2\nSE";
    for (after, place) in [
        (SAMPLE.as_bytes(), "23:1"),
        (b"Sample Output\nTrapped!\n1 1 2\nSE", "25:1"),
        (b"Sample Input 2 1 1 2 SE Sample Output", "23:16"),
        (b"2\n1 1 3\ns . e\n", "24:1"),
        (b"200 200 200\n...", "23:1"),
        (b"1 2 3\nS.\n", "23:1"),
        (b"1 l 2 SE", "23:1"),
        (b"Trapped!\n2 l 2\nS.\n\n#E\n", "24:1"),
        ("１，１，５\nＳ…Ｅ\n".as_bytes(), "23:1"),
        (&utf16("1 1 2\nSE\n"), "23:3"),
        (long_word.as_bytes(), "24:1"),
    ] {
        for command in COMMANDS {
            let ran = run(&mut dungeon(command), [SAMPLE.as_bytes(), after].concat());
            assert!(ran.stderr.contains("as arguments"), "{command}: {ran:?}");
            let printed = ran.failure(1, &format!("<stdin>:{place}: case 3: {AFTER_THE_END}"));
            assert_eq!(printed, run(&mut dungeon(command), SAMPLE).success());
        }
    }
    for case in ["1 1 2 SE", "1 l 2 SE"] {
        run(&mut dungeon(""), format!("1 1 2 SE\nOutput\n{case}")).failure(1, AFTER_THE_END);
    }
}

#[test]
fn other_text_after_the_end_is_ignored() {
    for after in [
        SAMPLE_ANSWERS,
        "1 2 3\nis not a case\n0 0 0\n",
        "11 5 7\nEscaped in 11 minute(s).\n",
        "2024 12 31. See 1 2 4 see above\n1 2 3 # a comment",
        "0 0 0\n...\n",
        "S..\n..E\n",
        "\0\u{fffd}\n\n",
    ] {
        let ran = run(&mut dungeon(""), format!("{SAMPLE}{after}"));
        assert_eq!((ran.stderr.clone(), ran.success()), (String::new(), SAMPLE_ANSWERS.into()));
    }
}

#[test]
fn a_file_is_read_to_its_end_wherever_a_block_ends() {
    let (first, second) = ("1 1 2\nSE\n0 0 0\n", "1 1 2\nSE\n");
    for shift in 0..=first.len() + second.len() {
        let text = "\n".repeat(BLOCK - shift) + first + second;
        from_a_file("", text).failure(1, AFTER_THE_END);
    }
    from_a_file("", format!("{first}{}{second}", "text\n".repeat(BLOCK))).failure(1, AFTER_THE_END);
}

#[test]
fn the_files_after_a_joined_one_are_still_answered() {
    let folder = folder_of(&[("joined.in", &SAMPLE.repeat(2)), ("b.in", SAMPLE)]);
    let ran = run(dungeon("joined.in b.in").current_dir(&folder), "");
    assert_eq!(ran.failure(1, "joined.in:23:1:"), SAMPLE_ANSWERS.repeat(2));
}

#[test]
fn a_pipe_is_read_on_after_the_answers_are_out() {
    let attempt = || {
        let began = Instant::now();
        let (child, mut input) = after_one_answer("1 1 3\nS#E\n0 0 0\n", "Trapped!\n");
        let is_written = input.write_all(b"1 1 2\nSE\n").is_ok();
        // On a busy machine, we may have been later than the program has to wait.
        let is_in_time = began.elapsed() < Duration::from_millis(900);
        assert!(is_written || !is_in_time);
        is_in_time.then(|| code_and_error(child))
    };
    let (code, error) = (0..20).find_map(|_| attempt()).expect("it answers before it waits");
    assert!(code == Some(1) && error.contains(":4:1: case 2: found a case after"), "{error}");
}

#[test]
fn a_writer_that_never_stops_does_not_hang_it() {
    let (child, mut input) = after_one_answer("1 1 3\nS#E\n0 0 0\n", "Trapped!\n");
    while input.write_all(&[b'\n'; 4096]).is_ok() {}
    assert_eq!(code_and_error(child), (Some(0), String::new()));
}

#[test]
fn a_terminal_is_not_read_after_the_end() {
    let (mut keyboard, terminal, _) = pseudo_terminal();
    keyboard.write_all(b"1 1 3\nS#E\n0 0 0\n1 1 2\nSE\n").unwrap();
    let ended = dungeon("").stdin(terminal.try_clone().unwrap()).output().unwrap();
    assert!(ended.status.success() && ended.stdout == b"Trapped!\n", "{ended:?}");
    assert_eq!(BufReader::new(terminal).lines().next().unwrap().unwrap(), "1 1 2");
}

#[test]
fn text_with_no_case_is_an_error_before_the_end_and_after_it() {
    let after_many_blanks = "\n".repeat(200_000) + "maze\n0 0 0\n";
    for (text, place) in [
        ("0 0 0 1 1 1", "1:7"),
        ("0 0 0\n\nmaze\n", "3:1"),
        ("0,0,0,1", "1:7"),
        ("0 0 0\n0 0 0\n", "2:1"),
        ("1x1x3\nS*E\n\n0 0 0\n", "1:1"),
        ("0x1x3\n0\n0\n0", "1:1"),
        ("```\n  maze\n0, 0, 0\nmore\n", "2:3"),
        (&after_many_blanks, "200001:1"),
    ] {
        for command in COMMANDS {
            let message = format!("<stdin>:{place}: case 1: found text but no case");
            assert_eq!(run(&mut dungeon(command), text).failure(1, &message), "");
        }
    }
    for text in ["", "0 0 0", "0 0 0\r\n \r\n\x1a", "\u{feff} 00,\n0\n０", "```\n0 0 0\n```\n"] {
        assert_eq!(run(&mut dungeon(""), text).success(), "");
    }
}

#[test]
fn a_case_with_an_extra_row_gets_no_answer_and_no_picture() {
    let (pasted, apart) = (EXTRA_ROW.replace("...", "…"), EXTRA_ROW.replace(".\n.", ".\n\n."));
    for text in [EXTRA_ROW, EXTRA_ROW.trim_end(), &pasted, &apart].map(str::as_bytes) {
        for command in COMMANDS {
            for ran in [from_a_file(command, text), run(&mut dungeon(command), text)] {
                assert_eq!(ran.failure(1, ":1: case 1: found an extra row"), "");
            }
        }
    }
    assert_eq!(from_a_file("", utf16(EXTRA_ROW)).failure(1, "extra row"), "");
    for shift in 0..=EXTRA_ROW.len() {
        let text = format!("1 1 3\nS#E{}{EXTRA_ROW}", "\n".repeat(BLOCK - 9 - shift));
        assert_eq!(from_a_file("", text).failure(1, "case 2: found an extra row"), "Trapped!\n");
    }
    let folder = folder_of(&[("a.in", EXTRA_ROW)]);
    run(dungeon("show --svg a.svg a.in").current_dir(&folder), "").failure(1, "extra row");
    assert!(!folder.path().join("a.svg").exists());
}

#[test]
fn an_extra_row_that_was_pasted_at_a_terminal_is_seen_in_time() {
    let (mut keyboard, terminal, _) = pseudo_terminal();
    keyboard.write_all(EXTRA_ROW.as_bytes()).unwrap();
    let ended = dungeon("").stdin(terminal).output().unwrap();
    assert!(ended.status.code() == Some(1) && ended.stdout.is_empty(), "{ended:?}");
}

#[test]
fn an_extra_row_that_comes_after_the_answer_puts_it_in_doubt() {
    let (child, mut input) = after_one_answer("1 2 3\nS#E\n.#.\n", "Trapped!\n");
    input.write_all(b"...\n").unwrap();
    let (code, error) = code_and_error(child);
    assert!(code == Some(1) && error.ends_with("its answer may be wrong\n"), "{error}");
}

#[test]
fn an_extra_row_that_comes_late_gives_no_picture() {
    let attempt = |options: &str| {
        let (folder, mut show) = (folder_of(&[]), dungeon(&format!("show {options}")));
        show.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = show.current_dir(&folder).spawn().unwrap();
        let (mut input, began) = (child.stdin.take().unwrap(), Instant::now());
        input.write_all(b"1 1 3\nS#E\n").unwrap();
        std::thread::sleep(Duration::from_millis(200));
        let _ = input.write_all(b"...\n0 0 0\n");
        // On a busy machine, we may have been later than the program has to wait.
        let is_in_time = began.elapsed() < Duration::from_millis(900);
        let ended = child.wait_with_output().unwrap();
        is_in_time.then(|| (ended, names_in(&folder)))
    };
    for options in ["--case 1", "--svg -", "--svg a.svg"] {
        let (ended, files) = (0..20).find_map(|_| attempt(options)).unwrap();
        assert!(ended.status.code() == Some(1) && ended.stdout.is_empty(), "{ended:?}");
        assert!(ended.stderr.starts_with(b"<stdin>:3:1: case 1: found an extra row"), "{ended:?}");
        assert!(files.is_empty());
    }
}

#[test]
fn one_picture_does_not_depend_on_the_cases_after_it() {
    let picture = from_a_file("show --case 1", "1 1 2\nSE\n").success();
    for after in ["1 1 2\nS?\n", "0 1 1\n", EXTRA_ROW] {
        assert_eq!(from_a_file("show --case 1", format!("1 1 2\nSE\n{after}")).success(), picture);
    }
}

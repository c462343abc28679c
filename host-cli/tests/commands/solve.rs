//! `dungeon solve`, as a process.

use std::fs::File;
use std::io::{BufRead as _, BufReader, Write as _};
use std::process::Stdio;

use dungeon_core::Size;
use dungeon_host::dungeon::map::{batch_text, cube};
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS, every_kind, scattered};
use dungeon_tests::oracle;
use dungeon_tests::program::{folder_of, project, run};
use dungeon_tests::terminal::pseudo_terminal;

use crate::program::dungeon;

#[test]
fn files_and_standard_input_are_solved_in_order() {
    let sample = project("host-cli/sample.in");
    for command in ["", "solve"] {
        assert_eq!(run(&mut dungeon(command), SAMPLE).success(), SAMPLE_ANSWERS);
        let ran = run(dungeon(command).arg(&sample).arg("-").arg(&sample), "1 1 2 SE");
        assert_eq!(ran.success(), [SAMPLE_ANSWERS; 2].join("Escaped in 1 minute(s).\n"));
    }
    assert_eq!(run(&mut dungeon(""), "").success(), "");
}

#[test]
fn small_and_large_cases_mix_in_one_file() {
    let rng = &mut SeededRng::new(1);
    let mut maps = scattered(300, 12, rng);
    maps.extend(every_kind(cube(30), rng));
    maps.extend(every_kind(Size::new(31, 5, 128), rng));
    maps.push(Kind::Snake.make(cube(70), rng));
    rng.shuffle(&mut maps);
    assert_eq!(run(&mut dungeon(""), batch_text(&maps)).success(), oracle::answers(&maps));
}

#[test]
fn utf16_with_a_mark_is_read() {
    let text = format!("\u{feff}输入\r\n{}", SAMPLE.replace('\n', "\r\n"));
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(encode).collect();
        assert_eq!(run(&mut dungeon(""), bytes).success(), SAMPLE_ANSWERS);
    }
}

#[test]
fn routes_come_as_moves_or_as_json() {
    let text = "2 1 2\nS.\n\n#E\n\n1 1 3\nS#E\n";
    let moves = "Escaped in 2 minute(s).\neast 1, up 1\nTrapped!\n";
    assert_eq!(run(&mut dungeon("--route"), text).success(), moves);
    let first = r#"{"case":1,"levels":2,"rows":1,"columns":2,"minutes":2"#;
    let second = r#"{"case":2,"levels":1,"rows":1,"columns":3,"minutes":null"#;
    assert_eq!(run(&mut dungeon("--json"), text).success(), format!("{first}}}\n{second}}}\n"));
    assert_eq!(
        run(&mut dungeon("solve --json --route"), text).success(),
        format!("{first},\"route\":[[0,0,0],[0,0,1],[1,0,1]]}}\n{second},\"route\":null}}\n")
    );
}

#[test]
fn an_error_names_its_place_keeps_earlier_answers_and_stops_the_run() {
    let folder = folder_of(&[("a\x1b.in", &SAMPLE.replace("#E#", "#\x07#"))]);
    let ran = run(dungeon("a\x1b.in -").current_dir(&folder), SAMPLE);
    let message = r"a\u{1b}.in:19:2: case 2: found '\u{7}', expected '#', '.', 'S' or 'E'";
    assert_eq!(ran.failure(1, message), "Escaped in 11 minute(s).\n");
    run(&mut dungeon(""), "1 1 2\nSE\n..\n").failure(1, "<stdin>:3:1: case 1: found an extra row");
    run(&mut dungeon(""), "1 129 2\n")
        .failure(1, ":1:3: case 1: found 129 rows, expected 1 to 128");
}

#[test]
fn what_cannot_be_read_is_refused() {
    run(&mut dungeon("no-such-file"), "").failure(1, "no-such-file: No such file");
    run(&mut dungeon("/"), "").failure(1, "/: Is a directory");
    run(&mut dungeon("/dev/zero"), "").failure(1, "/dev/zero:1:1: case 1: found a NUL");
    run(&mut dungeon("--no-such-flag"), "").failure(2, "Usage");
}

#[test]
fn a_source_file_or_a_misspelt_command_gets_the_command_to_type() {
    let advice = |words| run(dungeon(words).current_dir(project("host-cli/judge/solvers")), "");
    advice("leaky.cpp").failure(1, "type `dungeon judge leaky.cpp`");
    advice("leaky.cpp --seed 2").failure(2, "type `dungeon judge leaky.cpp`");
    advice("jugde leaky.cpp").failure(1, "did you mean the command `dungeon judge`?");
    advice("jugde --seed 2 leaky.cpp").failure(2, "did you mean the command `dungeon judge`?");
    advice("valdate").failure(1, "`dungeon validate`");
    for words in ["missing.in", "gen.in", "judge.txt", "judge --no-such-flag"] {
        assert!(!advice(words).stderr.contains("did you mean"), "{words}");
    }
}

#[test]
fn help_shows_the_format_and_an_example_that_is_true() {
    let help = run(&mut dungeon("--help"), "").success();
    let input =
        help.split('\'').find(|part| part.contains(r"0 0 0\n")).unwrap().replace(r"\n", "\n");
    assert!(help.contains("L R C") && help.contains(&run(&mut dungeon(""), input).success()));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(dungeon("completions").arg(shell), "").success();
        assert!(script.contains("validate") && script.contains("time-limit"));
    }
}

#[test]
fn it_answers_each_case_before_it_waits_for_the_next() {
    let mut child = dungeon("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (case, answer) in [("1 1 2\nSE\n", "Escaped in 1 minute(s)."), ("1 1 3\rS#E\r", "Trapped!")]
    {
        input.write_all(case.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
    }
    input.write_all(b"0 0 0\n").unwrap();
    assert!(child.wait().unwrap().success(), "it ends although its input is still open");
}

#[test]
fn one_ctrl_d_ends_the_input_at_a_terminal() {
    for (typed, answers) in [("", ""), ("\n", ""), ("1 1 3\nS#E\n", "Trapped!\n")] {
        let (mut keyboard, terminal, _) = pseudo_terminal();
        keyboard.write_all(format!("{typed}\x04not for dungeon\n\x04\x04").as_bytes()).unwrap();
        let ended = dungeon("").stdin(terminal).output().unwrap();
        assert!(ended.status.success() && ended.stdout == answers.as_bytes(), "{ended:?}");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    for command in ["", "--route", "show", "gen", "validate", "completions bash"] {
        let output_to = |output: Stdio| {
            let input = File::open(project("host-cli/sample.in")).unwrap();
            let ended = dungeon(command).stdin(input).stdout(output).output().unwrap();
            (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
        };
        let (_, closed) = std::io::pipe().unwrap();
        assert_eq!(output_to(closed.into()), (Some(0), String::new()), "{command}");
        if cfg!(target_os = "linux") {
            let (code, message) = output_to(File::create("/dev/full").unwrap().into());
            assert!(code == Some(1) && message.contains("No space left"), "{command}: {message}");
        }
    }
}

/// Each input is several times the cap.
#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_input() {
    let capped = |mib: usize, input: &str| {
        let script = format!(r#"{input} | (ulimit -d {} && exec "$0")"#, mib * 1024);
        run(
            std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_dungeon")]),
            "",
        )
    };
    let cases = capped(8, r#""$0" gen --kind open --size 30x30x30 --count 1000"#).success();
    assert_eq!(cases, "Escaped in 87 minute(s).\n".repeat(1000));
    let large = capped(8, r#""$0" gen --kind open --size 100x100x100"#).success();
    assert_eq!(large, "Escaped in 297 minute(s).\n");
    let endless = |byte| format!(r"head -c 30000000 /dev/zero | tr '\0' '{byte}'");
    assert_eq!(capped(8, &endless(' ')).success(), "");
    for input in [endless('7'), endless('#'), format!("(echo 1 1 2; {})", endless('#'))] {
        capped(8, &input).failure(1, ":10001: case 1: found over 10000 characters in one word");
    }
}

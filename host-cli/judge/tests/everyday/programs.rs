//! `dungeon judge`: correct programs, folders of tests, and the report.

use std::fs;
use std::path::Path;

use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS};
use dungeon_tests::program::{compile, folder_of, make_executable, project, read, run};

use crate::helpers::{assert_accepted, json, last_line, run_in};
use crate::program::{binary, dungeon};

#[test]
fn ordinary_solutions_are_accepted() {
    let folder = tempfile::tempdir().unwrap();
    for source in [
        "host-cli/judge/solvers/plain.c",
        "host-cli/judge/solvers/ordinary.cpp",
        "tests/benches/tuned.c",
    ] {
        let program = folder.path().join("solver");
        compile(&project(source), &program, &["-O1"]);
        assert_accepted(&run(dungeon("judge --exact --").arg(program), ""));
    }
}

#[test]
fn the_suite_is_strictly_valid_and_reaches_the_longest_side() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        r#"tee input | "$0" validate --max-side "$1" >&2 && cat input >>all && "$0" input"#;
    for side in ["2", "5", "30", "45"] {
        let mut judge = dungeon(&format!("judge --seed {side} --max-side {side} -- sh -c"));
        assert_accepted(&run(judge.arg(script).arg(binary()).arg(side).current_dir(&folder), ""));
        let all = read(&folder, "all");
        assert!(all.contains(&format!("\n{side} {side} {side}\n")));
        fs::remove_file(folder.path().join("all")).unwrap();
    }
}

#[test]
fn a_seed_repeats_a_run() {
    let first_inputs = |seed: &str| {
        let folder = tempfile::tempdir().unwrap();
        let mut judge = dungeon(&format!("judge --max-side 4 --seed {seed} -- sh -c"));
        let ran = run(judge.arg(r#"tee -a all | "$0""#).arg(binary()).current_dir(&folder), "");
        assert!(ran.stdout.starts_with(&format!("seed {seed},")));
        fs::read(folder.path().join("all")).unwrap()
    };
    assert!(first_inputs("8") == first_inputs("8") && first_inputs("8") != first_inputs("9"));
}

#[test]
fn a_folder_s_tests_all_run_and_their_unusual_parts_are_noted() {
    let folder = folder_of(&[
        ("10.in", SAMPLE),
        ("2.in", SAMPLE),
        ("2.ans", &format!("\u{feff}{}", SAMPLE_ANSWERS.replace('\n', "\r\n"))),
        ("deep/er/wrong.in", "1 1 2\nSE\n"),
        ("deep/er/wrong.out", "Trapped!\n"),
        ("long/one.in", &format!("1 1 31\nSE{}\n", ".".repeat(29))),
        ("notes.txt", "not a test"),
    ]);
    let ran = run(dungeon("judge --json --tests . --").arg(binary()).current_dir(&folder), "");
    let report = json(&ran);
    let tests = report["tests"].as_array().unwrap().iter();
    let rows: Vec<_> = tests
        .map(|test| format!("{} {} {}", test["name"], test["verdict"], test["notes"]))
        .collect();
    assert_eq!(rows[..2], [r#""2.in" "AC" []"#, r#""10.in" "AC" []"#]);
    assert!(rows[2].starts_with(r#""deep/er/wrong.in" "WA""#), "{rows:?}");
    assert!(rows[2].contains("wrong.out disagrees with our solver on case 1"));
    assert_eq!(rows[3], r#""long/one.in" "AC" ["it has a side of 31, and the limit is 30"]"#);
    assert_eq!((ran.code, &report["verdict"]), (Some(1), &"WA".into()));
    assert!(report["failure"]["shrunk_input"].is_null());
}

#[test]
fn a_test_that_we_cannot_read_needs_an_answer_file() {
    let judge = |files| {
        let folder = folder_of(files);
        run_in(&folder, "judge --tests . -- echo 7")
    };
    let report = judge(&[("a.in", "1 1 2\nS?\n"), ("b.in", "x"), ("b.ans", "7")]);
    let report = report.failure(1, "a.in:2:2: case 1: found '?'");
    assert!(report.ends_with("JE: 1 test(s) cannot be read; 1 test(s) passed\n"), "{report}");
    assert!(
        judge(&[("a.in", "1 1 2\nS?\n"), ("a.ans", "7\n")])
            .success()
            .contains("dungeon cannot read it")
    );
    judge(&[]).failure(2, "no NAME.in files");
}

#[test]
fn blank_space_is_allowed_unless_exact_and_wording_never() {
    let folder = folder_of(&[("a.in", "1 1 2\nSE\n")]);
    let judge = |flag: &str, output: &str| {
        let mut command = dungeon(&format!("judge {flag} --tests . -- printf"));
        run(command.arg(output).current_dir(&folder), "").stdout
    };
    for ending in ["", r"\r\n", r" \t\n", r"\n\n \n"] {
        let output = format!("Escaped in 1 minute(s).{ending}");
        assert!(judge("", &output).contains("\nAC") && judge("--exact", &output).contains("\nWA"));
    }
    for (flag, output, shown) in [
        ("--exact", r"Escaped in 1 minute(s).\r\n", r#"actual   "Escaped in 1 minute(s).\r\n""#),
        ("", r"Escaped in 1 minutes.\n", "is right, but its words are not"),
        ("", r" Escaped in 1 minute(s).\n", "is right, but its words are not"),
        ("", r"Escaped in 2 minutes.\n", "the answer to case 1 is wrong"),
        ("", r"\033[2J\377\n", r#"actual   "\u{1b}[2J\xff""#),
        ("", r"\nEscaped in 1 minute(s).\n", r#"actual   """#),
        ("", r"Escaped in 1 minute(s).\nTrapped!\n", "more output after the last answer"),
        ("", "", "the output ends before the answer to case 1"),
    ] {
        let report = judge(flag, output);
        assert!(report.contains(shown) && !report.contains('\x1b'), "{report}");
    }
}

#[test]
fn the_printed_command_reproduces_the_failure() {
    let folder = tempfile::tempdir().unwrap();
    let word = "it's $(false) \x07";
    for save in ["", "--save small.in"] {
        let mut judge = dungeon(&format!("judge --json {save} -- sh -c"));
        let ran = run(judge.args([r#"printf '%s\n' "$0"; cat"#, word]).current_dir(&folder), "");
        let failure = &json(&ran)["failure"];
        let mut shell = std::process::Command::new("bash");
        let again =
            run(shell.args(["-c", failure["command"].as_str().unwrap()]).current_dir(&folder), "");
        assert_eq!(
            again.success(),
            format!("{word}\n{}", failure["shrunk_input"].as_str().unwrap())
        );
    }
}

#[test]
fn a_program_that_cannot_start_is_wrong_usage_and_no_shell_is_tried() {
    let folder = folder_of(&[("bare-script", "touch ran\n"), ("text", "")]);
    make_executable(&folder.path().join("bare-script"));
    let judge = |program| run(dungeon("judge --").arg(program).current_dir(&folder), "");
    judge("./missing").failure(2, "cannot start ./missing: No such file");
    judge("./text").failure(2, "Permission denied");
    judge("bare-script").failure(2, "try ./bare-script");
    judge("./bare-script").failure(2, "Exec format error");
    assert!(!Path::exists(&folder.path().join("ran")));
    run(&mut dungeon("judge"), "").failure(2, "type `dungeon judge FILE`");
    run(&mut dungeon("judge --time-limit 0 -- true"), "").failure(2, "0.001");
}

#[test]
fn odd_files_in_a_folder_do_not_stop_the_run() {
    let folder = folder_of(&[
        ("._1.in", "\0\x05"),
        (".git/x.in", "?"),
        ("data/invalid_input/x.in", "?"),
        ("2.IN", SAMPLE),
        ("3.in", &SAMPLE.replace('\n', "\r\n")),
    ]);
    let utf16 = format!("\u{feff}{SAMPLE_ANSWERS}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect::<Vec<_>>();
    fs::write(folder.path().join("2.OUT"), utf16).unwrap();
    std::os::unix::fs::symlink("nowhere", folder.path().join("1.in")).unwrap();
    let mut judge = dungeon("judge --json --tests . -- sh -c");
    let script = r#"input=$(cat) && echo "$input" | "$0" validate >&2 && echo "$input" | "$0""#;
    let report = json(&run(judge.arg(script).arg(binary()).current_dir(&folder), ""));
    let tests = report["tests"].as_array().unwrap();
    let rows: Vec<_> =
        tests.iter().map(|test| format!("{} {}", test["name"], test["verdict"])).collect();
    assert_eq!(rows, [r#""1.in" "JE""#, r#""2.IN" "AC""#, r#""3.in" "RTE""#]);
    assert_eq!(tests[1]["notes"].to_string(), "[]");
    assert!(tests[2]["notes"].to_string().contains("passes this test in clean form"));
}

#[test]
fn a_failure_that_does_not_repeat_is_called_so_and_gets_no_hint() {
    let folder = tempfile::tempdir().unwrap();
    let mut judge = dungeon("judge -- sh -c");
    let ran = run(judge.arg(r#"mkdir once || "$0""#).arg(binary()).current_dir(&folder), "");
    assert!(ran.stdout.contains("did not happen again") && !ran.stdout.contains("Hint"), "{ran:?}");
    assert!(ran.code == Some(1) && last_line(&ran).starts_with("WA"));
}

#[test]
fn the_first_error_of_the_user_s_own_sanitizer_is_shown() {
    let folder = folder_of(&[(
        "a.c",
        "#include <stdlib.h>\nint main(void) {\nchar *p = malloc(1);\nreturn p[1];\n}",
    )]);
    compile(&folder.path().join("a.c"), &folder.path().join("a"), &["-g", "-fsanitize=address"]);
    let ran = run_in(&folder, "judge -- ./a");
    assert!(ran.stdout.contains("stderr: a.c:4: heap-buffer-overflow"), "{ran:?}");
}

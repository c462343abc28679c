//! `dungeon judge FILE`, in C and C++. `languages` makes the same checks for the others.

use dungeon_tests::program::edited;

use crate::helpers::{MAIN, READ_ROW, json, judge_file, last_line, report_on};

pub fn assert_accepted_with_no_hint(name: &str, language: &str, source: &str) {
    let ran = judge_file("--strict --time-limit 60", name, source);
    assert!(ran.stdout.lines().next().unwrap().ends_with(&format!("MiB for {language}")));
    assert_eq!((last_line(&ran), ran.code), ("AC: all 25 test(s) passed", Some(0)), "{ran:?}");
}

pub fn assert_ce_at(name: &str, place: &str) {
    let ran = judge_file("", name, "\n) \x1b[2J\n");
    assert!(ran.code == Some(1) && last_line(&ran).starts_with("CE"), "{ran:?}");
    assert!(ran.stdout.contains(place) && !ran.stdout.contains('\x1b'), "{ran:?}");
    let row = json(&judge_file("--json --tests one --csv /dev/null", name, "\n) \n"));
    let reason = row["reason"].as_str().unwrap();
    assert!(reason.contains(place) && reason.contains("rror"), "{reason}");
}

#[test]
fn a_right_solution_is_accepted_with_no_hint() {
    assert_accepted_with_no_hint("my solution.c", "C", &edited("plain.c", &[]));
    assert_accepted_with_no_hint("it's.cc", "C++", &edited("ordinary.cpp", &[]));
}

#[test]
fn old_code_and_large_stacks_are_accepted() {
    let local = "int main(void) {\n#ifndef ONLINE_JUDGE\n#error\n#endif\nvolatile char big[40 << 20]; for (int i = 0; i < 40 << 20; i += 4096) big[i] = 0;";
    for (name, main, note) in [
        ("a.c", "main() { char line[9]; if (L) gets(line);", "built with -std=gnu99"),
        ("a.cpp", "int constexpr;\nint main() {", "built with -std=gnu++98"),
        ("a.c", local, ""),
    ] {
        let report = report_on(name, edited("plain.c", &[(MAIN, main)]));
        assert!(
            report["verdict"] == "AC" && report["notes"].to_string().contains(note),
            "{report}"
        );
    }
}

#[test]
fn a_file_that_does_not_build_is_ce_with_its_own_name_and_line() {
    assert_ce_at("bad.c", "bad.c:2");
    assert_ce_at("bad.cpp", "bad.cpp:2");
    assert_eq!(report_on("a.c", "#include \"/dev/zero\"\n")["verdict"], "CE");
}

#[test]
fn strict_makes_a_hint_fail_and_leaves_the_verdict() {
    let source =
        edited("plain.c", &[(READ_ROW, "if (!y) getchar(); fread(grid[z][y], 1, C + 1, stdin);")]);
    for (flag, code) in [("", 0), ("--strict", 1)] {
        let ran = judge_file(&format!("--tests one {flag}"), "a.c", &source);
        assert!(ran.code == Some(code) && last_line(&ran).starts_with("AC"), "{ran:?}");
    }
}

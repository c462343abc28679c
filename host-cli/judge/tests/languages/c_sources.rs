//! `dungeon judge FILE`, in C and C++. `sources` makes the same checks for the others.

use dungeon_tests::program::edited;

use crate::helpers::{
    MAIN, READ_ROW, assert_accepted_with_no_hint, assert_ce_at, class_of, judge_file, judge_in,
    last_line, report_on, rows_of,
};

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
fn old_c_plus_plus_gets_the_headers_that_it_lacks_only_if_it_needs_them() {
    let no_headers = [("#include <stdio.h>", "#include <iostream>"), ("#include <string.h>", "")];
    let own_index =
        [("#include <string.h>", "int index, constexpr;"), ("memset", "__builtin_memset")];
    for (edits, lacks_them) in [(no_headers, true), (own_index, false)] {
        let report = report_on("a.cpp", edited("plain.c", &edits));
        let note = report["notes"][0].as_str().unwrap();
        assert!(report["verdict"] == "AC" && note.contains("built with -std=gnu++98"), "{report}");
        assert_eq!(note.contains("<cstdio> and <cstring>"), lacks_them, "{note}");
    }
}

#[test]
fn a_ce_names_the_standard_that_its_errors_come_from() {
    for (source, standard) in [("typo;", "-std=gnu++17"), ("int constexpr; typo;", "-std=gnu++98")]
    {
        let report = report_on("a.cpp", source);
        assert!(report["notes"][0].as_str().unwrap().ends_with(standard), "{report}");
        assert_eq!(report["build_errors"].to_string().matches("error").count(), 1, "{report}");
    }
}

#[test]
fn new_c_plus_plus_that_lacks_a_header_is_told_so() {
    let report = report_on("a.cpp", r#"int main() { char *a = nullptr; strlen(a); puts(a); }"#);
    let errors = report["build_errors"].as_str().unwrap();
    assert!(errors.lines().next().unwrap().contains("strlen"), "{report}");
}

#[test]
fn the_ending_capital_c_is_for_c_and_for_c_plus_plus() {
    let only_c = edited("plain.c", &[(MAIN, "int class; int main(void) {")]);
    for (name, source, language, verdict, words) in [
        ("a.C", &*edited("ordinary.cpp", &[]), "C++", "AC", "so it was built as C++"),
        ("a.C", &only_c, "C", "AC", r#""notes":[],"seed""#),
        ("a.C", "#include <climits>\nint main() { typo; }", "C++", "CE", "a.C:2:"),
        ("a.C", "int class;\nint main() { typo; }", "C", "CE", "a.C:2:"),
        ("a.c", "#include <climits>\nint main() {}", "C", "CE", "a.c:1:"),
    ] {
        let report = report_on(name, source);
        assert!(report["language"] == language && report["verdict"] == verdict, "{report}");
        assert!(report.to_string().contains(words), "{report}");
    }
    let folder = class_of(&[("class/A.C", &edited("ordinary.cpp", &[]))]);
    judge_in(&folder, "class --csv marks.csv").success();
    assert_eq!(rows_of(&folder)[0][..3], ["A.C", "C++", "AC"]);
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

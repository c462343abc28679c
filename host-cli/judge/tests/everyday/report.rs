//! The report says why a solution fails, and says it in the same way each time.

use dungeon_tests::program::{edited, folder_of, run};

use crate::helpers::{MAIN, SEARCH, json, report_on, run_in};
use crate::program::dungeon;

#[test]
fn a_link_error_names_the_function() {
    for name in ["a.c", "a.cpp"] {
        let report = report_on(name, "int walk(int);\nint main() { return walk(1); }");
        let errors = report["build_errors"].as_str().unwrap();
        assert!(errors.contains("walk") && !errors.contains("-Wno"), "{errors}");
    }
}

#[test]
fn a_debug_line_is_not_an_answer_in_the_wrong_words() {
    for line in ["1", "start 0 0 1", "Escaped in 1 steps"] {
        let debug = format!("puts(\"{line}\"); {SEARCH}");
        let source = edited("plain.c", &[(SEARCH, &debug)]);
        let report = report_on("a.c", source);
        let failure = &report["failure"];
        assert!(failure["near_miss"] == false && failure["actual"] == line, "{report}");
        assert!(failure["reason"].to_string().contains("more lines than cases"), "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_sanitizer_s_place_is_in_the_user_s_own_files() {
    let empty = "#include <deque>\nint first() {\nreturn std::deque<int>().front();\n}";
    let main =
        edited("plain.c", &[(MAIN, "#include \"parts/first.h\"\nint main(void) { first();")]);
    let folder = folder_of(&[("a.in", "1 1 2\nSE\n"), ("parts/first.h", empty), ("a.cpp", &main)]);
    let report = json(&run_in(&folder, "judge --json --tests a.in a.cpp"));
    assert!(report["hints"].to_string().contains("at parts/first.h:3: a container"), "{report}");

    let foreign =
        "echo 'ERROR: AddressSanitizer: SEGV\n #0 in kill nptl/pthread_kill.c:44' >&2; exit 1";
    let report = json(&run(dungeon("judge --json -- sh -c").arg(foreign), ""));
    assert!(report["hints"].to_string().contains("undefined behaviour: SEGV"), "{report}");
}

//! The report says why a solution fails, and says it in the same way each time.

use std::process::Command;

use dungeon_tests::program::{binary, dungeon, edited, run};
use serde_json::Value;

use crate::judge::{folder_of, json, last_line, python};
use crate::judge_hints::{MAIN, SEARCH};
use crate::judge_sources::judge_file;

fn report_on(name: &str, source: impl AsRef<[u8]>) -> Value {
    json(&judge_file("--json --tests one", name, source))
}

#[test]
fn a_link_error_names_the_function() {
    for name in ["a.c", "a.cpp"] {
        let report = report_on(name, "int walk(int);\nint main() { return walk(1); }");
        let errors = report["build_errors"].as_str().unwrap();
        assert!(errors.contains("walk") && !errors.contains("-Wno"), "{errors}");
    }
}

#[test]
fn a_wrong_answer_shows_a_traceback_but_not_debug_output() {
    let caught = "import traceback\ninput()\ntry: [][1]\nexcept Exception: traceback.print_exc()";
    let java = "class A { public static void main(String[] a) throws Exception { System.in.read(); \
                new Exception(\"lost\").printStackTrace(); } }";
    let debug = "import sys\nprint(input(), file=sys.stderr)";
    for (name, source, shown) in [
        ("a.py", caught, Some("stderr: IndexError")),
        ("a.java", java, Some("stderr: java.lang.Exception: lost")),
        ("a.py", debug, None),
    ] {
        let ran = judge_file("--tests one --max-side 2", name, source);
        assert!(last_line(&ran).starts_with("WA"), "{ran:?}");
        assert_eq!(ran.stdout.contains(shown.unwrap_or("stderr:")), shown.is_some(), "{ran:?}");
    }
}

#[test]
fn a_note_names_the_dialect_only_if_that_is_the_cause() {
    let scanf_s = edited("plain.c", &[("scanf", "scanf_s")]);
    let swallowed = "try: raw_input()\nexcept: pass";
    for (name, source, verdict, dialect) in [
        ("a.c", &*scanf_s, "CE", "`scanf_s`, which comes with Visual Studio"),
        ("a.cpp", &scanf_s, "CE", "`scanf_s`, which comes with Visual Studio"),
        ("a.cpp", "#include \"stdafx.h\"", "CE", "`stdafx.h`"),
        ("a.c", "#include <conio.h>", "CE", "`conio.h`"),
        ("a.c", "int main() { ) } // not scanf_s", "CE", ""),
        ("a.py", "print 'Trapped!'", "CE", "Python 2"),
        ("a.py", "for _ in xrange(3): input()", "RTE", "`xrange`, which is Python 2"),
        ("a.py", swallowed, "WA", "`raw_input`, which is Python 2"),
        ("a.py", "raw_input = input\nraw_input()", "WA", ""),
    ] {
        let report = report_on(name, source);
        let notes = report["notes"].to_string();
        assert!(report["verdict"] == verdict && report["hints"][0].is_null(), "{report}");
        assert!(
            if dialect.is_empty() { notes == "[]" } else { notes.contains(dialect) },
            "{report}"
        );
    }
}

#[test]
fn python_that_is_not_utf_8_is_ce_unless_it_names_its_encoding() {
    let with_gbk = |first_line: &str| {
        let right = edited("ordinary.py", &[]);
        report_on(
            "a.py",
            [first_line.as_bytes(), b"\n# \xc3\xd4\xb9\xac\n", right.as_bytes()].concat(),
        )
    };
    assert!(with_gbk("")["build_errors"].as_str().unwrap().starts_with("a.py:2: error: "));
    assert_eq!(with_gbk("# coding: gbk")["verdict"], "AC");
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
fn advice_fits_the_language() {
    let keeps_cr = edited(
        "ordinary.js",
        &[(r"split(/\s+/)", r"split(/[ \n]+/).map(row => row.replace('\r', 'E'))")],
    );
    let one_list = [
        ("minutes.clear()", "seen = [[[0] * columns] * rows] * levels"),
        ("to not in minutes:", "not seen[a][b][c]:\n                seen[a][b][c] = 1"),
        ("    waiting = ", "    seen[start[0]][start[1]][start[2]] = 1\n    waiting = "),
    ];
    let one_list = edited("ordinary.py", &one_list);
    for (name, source, advice) in [
        ("a.py", &*one_list, "`[row] * n`"),
        ("a.py", "open('in.txt')", "read `sys.stdin` instead"),
        ("a.js", "require('fs').readFileSync('in.txt')", "`readFileSync(0"),
        ("a.js", &keeps_cr, "with `split("),
    ] {
        let hints = report_on(name, source)["hints"].to_string();
        assert!(
            hints.contains(advice) && !hints.contains("ifndef") && !hints.contains("scanf"),
            "{hints}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_sanitizer_s_place_is_in_the_user_s_own_files() {
    let empty = "#include <deque>\nint first() {\nreturn std::deque<int>().front();\n}";
    let main =
        edited("plain.c", &[(MAIN, "#include \"parts/first.h\"\nint main(void) { first();")]);
    let folder = folder_of(&[("a.in", "1 1 2\nSE\n"), ("parts/first.h", empty), ("a.cpp", &main)]);
    let report = json(&run(dungeon("judge --json --tests a.in a.cpp").current_dir(&folder), ""));
    assert!(report["hints"].to_string().contains("at parts/first.h:3: a container"), "{report}");

    let foreign =
        "echo 'ERROR: AddressSanitizer: SEGV\n #0 in kill nptl/pthread_kill.c:44' >&2; exit 1";
    let report = json(&run(dungeon("judge --json -- sh -c").arg(foreign), ""));
    assert!(report["hints"].to_string().contains("undefined behaviour: SEGV"), "{report}");
}

#[test]
fn to_see_it_again_keeps_the_options_and_the_result() {
    let source = edited(
        "plain.c",
        &[("[32][32][32]", "[42][42][42]"), ("%31s", "%41s"), ("c.z < L", "c.z < L && c.z < 39")],
    );
    let folder = folder_of(&[("a.c", &source)]);
    let options = "--time-limit 9 --memory-limit 99 --exact --strict --seed 7 --max-side 40";
    let judge = |words: &str| json(&run(dungeon(words).arg("--json").current_dir(&folder), ""));
    let first = judge(&format!("judge {options} --save a.in a.c"));
    let command = first["failure"]["command"].as_str().unwrap();
    assert_eq!(command, format!("dungeon judge {options} --tests a.in a.c"));
    assert_eq!(first["hints"][0]["code"], "largest-side");
    assert_eq!(judge(command.trim_start_matches("dungeon"))["hints"], first["hints"]);
}

/// Its runs take these seconds of processor time, and all later ones take the last.
fn judge_with_times(seconds: &str) -> Value {
    let script = "import sys, time\n\
                  with open('runs', 'a') as runs: done = runs.tell(); runs.write('x')\n\
                  times = sys.argv[1:]\n\
                  while time.process_time() < float(times[min(done, len(times) - 1)]): pass\n\
                  print(input() and 'Escaped in 1 minute(s).')";
    let folder = folder_of(&[("a.in", "1 1 2\nSE\n"), ("a.py", script)]);
    let mut judge = dungeon("judge --json --time-limit 2 --max-side 2 --tests a.in --");
    let ran =
        run(judge.arg(python()).arg("a.py").args(seconds.split(' ')).current_dir(&folder), "");
    json(&ran)
}

#[test]
fn a_narrow_tle_is_run_again_and_a_time_near_the_limit_gets_a_note() {
    let is_noted = |report: &Value| report["notes"].to_string().contains("near the limit");
    let report = judge_with_times("2.1 1.7 0");
    assert!(report["verdict"] == "AC" && is_noted(&report), "{report}");
    let report = judge_with_times("2.1 2.1 2.1 0");
    assert!(report["verdict"] == "TLE" && is_noted(&report), "{report}");
    let report = judge_with_times("9 0");
    assert!(report["verdict"] == "TLE" && !is_noted(&report), "{report}");
}

#[test]
fn node_is_promised_no_more_stack_than_the_system_allows() {
    let folder =
        folder_of(&[("a.in", "1 1 2\nSE\n"), ("a.js", "const deep = () => deep() + 1;\ndeep();")]);
    let script = r#"ulimit -s 8000; exec "$0" judge --max-side 2 --tests a.in a.js"#;
    let ran = run(Command::new("sh").args(["-c", script]).arg(binary()).current_dir(&folder), "");
    assert!(ran.stdout.contains("exited with code 1"), "{ran:?}");
}

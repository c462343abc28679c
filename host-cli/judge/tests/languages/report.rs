//! What the report says about solutions in other languages than C.

use std::process::Command;

use dungeon_tests::program::{edited, folder_of, run};

use crate::helpers::{json, judge_file, last_line, report_on};
use crate::program::binary;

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
        let notes = report["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap());
        // Each CE in C or C++ has this note.
        let notes: String = notes.filter(|note| !note.starts_with("no other standard")).collect();
        assert!(report["verdict"] == verdict && report["hints"][0].is_null(), "{report}");
        assert!(notes.is_empty() == dialect.is_empty() && notes.contains(dialect), "{report}");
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
fn a_message_has_no_number_of_a_process_or_a_thread() {
    for (name, source) in [
        ("a.rs", "fn main() { panic!() }"),
        ("a.js", "process.emitWarning('lost'); process.exitCode = 1;"),
    ] {
        let [first, second] = [(); 2].map(|()| report_on(name, source)["failure"]["stderr"].take());
        assert!(first == second && first.as_str().unwrap().len() > 9, "{first} {second}");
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
fn node_is_promised_no_more_stack_than_the_system_allows() {
    let folder =
        folder_of(&[("a.in", "1 1 2\nSE\n"), ("a.js", "const deep = () => deep() + 1;\ndeep();")]);
    let script = r#"ulimit -s 8000; exec "$0" judge --max-side 2 --tests a.in a.js"#;
    let ran = run(Command::new("sh").args(["-c", script]).arg(binary()).current_dir(&folder), "");
    assert!(ran.stdout.contains("exited with code 1"), "{ran:?}");
}

#[test]
fn a_full_heap_in_any_thread_is_mle_unless_the_answers_are_right() {
    let fill = "new Thread(() -> { long[] all = new long[1 << 26]; }).start();";
    let wrong = format!("class A {{ public static void main(String[] a) {{ {fill} }} }}");
    let right = edited("Ordinary.java", &[("Scanner in =", &format!("{fill} Scanner in ="))]);
    for (source, verdict) in [(wrong, "MLE"), (right, "AC")] {
        let report = report_on("a.java", source);
        assert!(report["verdict"] == verdict && report["hints"][0].is_null(), "{report}");
    }
}

#[test]
fn a_full_stack_is_named_in_each_language_that_tells_of_it() {
    let java = "class A { static int f() { return f() + 1; } public static void main(String[] a) { f(); } }";
    let rust = "fn f(n: u8) -> u8 { std::hint::black_box(f(n)) } \
                fn main() { std::thread::spawn(|| f(0)).join().unwrap(); }";
    for (name, source) in [
        ("a.py", "def f(): f()\nf()"),
        ("a.js", "const f = () => f() + 1;\nf();"),
        ("a.java", java),
        ("a.rs", rust),
    ] {
        let report = report_on(name, source);
        let hints = report["hints"].to_string();
        assert!(hints.contains("deep-recursion") && !hints.contains("queue"), "{report}");
    }
}

#[test]
fn a_recursion_that_first_reaches_the_time_limit_is_named_too() {
    let edits = [
        ("def search(", "def walk(left): return left and walk(left - 1)\ndef search("),
        ("return minutes[at]", "return walk(minutes[at]) + minutes[at]"),
        ("    return -1", "    while True: pass"),
    ];
    let source = edited("ordinary.py", &edits);
    let report = json(&judge_file("--json --tests one --time-limit 1", "a.py", source));
    assert!(
        report["verdict"] == "TLE" && report["hints"][0]["code"] == "deep-recursion",
        "{report}"
    );
}

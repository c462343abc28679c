//! `dungeon judge FILE`, in other languages than C and C++.

use std::os::unix::fs::symlink;

use dungeon_tests::cases::{SAMPLE, utf16};
use dungeon_tests::program::{edited, folder_of, make_executable, project, run};

use crate::helpers::{
    assert_accepted, assert_accepted_with_no_hint, assert_ce_at, json, judge_file, judge_in,
    python, report_on,
};
use crate::program::dungeon;

#[test]
fn an_ordinary_python_solution_is_accepted() {
    let script = project("host-cli/judge/solvers/ordinary.py");
    assert_accepted(&run(dungeon("judge --time-limit 60 -- python3").arg(script), ""));
}

#[test]
fn a_limit_that_the_user_gives_is_taken_as_given() {
    let report = json(&judge_file(
        "--json --tests one --memory-limit 9 --time-limit 7",
        "a.js",
        edited("ordinary.js", &[]),
    ));
    assert_eq!(report["limits"].to_string(), r#"{"memory_bytes":9437184,"seconds":7.0}"#);
    assert_eq!(report["verdict"], "MLE");
    let greedy = "class A { public static void main(String[] a) { new java.util.Scanner(System.in).next(); long[] all = new long[1 << 26]; } }";
    assert_eq!(json(&judge_file("--json --tests one", "a.java", greedy))["verdict"], "MLE");
}

#[test]
fn a_command_that_cannot_work_says_what_to_type() {
    let folder =
        folder_of(&[("sol.cpp", ""), ("a.out", ""), ("sol.js", &edited("ordinary.js", &[]))]);
    let judge = |words| run(dungeon(&format!("judge {words}")).current_dir(&folder), "");
    for (words, message) in [
        ("-- sol.cpp", "type `dungeon judge sol.cpp`"),
        ("-- ./sol.cpp", "type `dungeon judge ./sol.cpp`"),
        ("-- g++ -O2 sol.cpp", "g++ only compiles"),
        ("-- python3 missing.py", "there is no file missing.py"),
        ("-- java Missing", "the solution did not start"),
        ("a.out", "type `dungeon judge -- a.out`"),
        ("missing.cpp", "missing.cpp: No such file"),
    ] {
        assert!(!judge(words).failure(2, message).contains("input"), "{words}");
    }
    assert!(
        judge("--json --memory-limit 9 -- node sol.js").stdout.contains("give the source file")
    );
    let without_tools =
        run(dungeon("judge sol.cpp").env("PATH", "/nowhere").current_dir(&folder), "");
    without_tools.failure(2, "C++ needs `g++`, which is not on the PATH; install g++");
}

#[test]
fn a_tool_that_only_says_to_install_it_is_a_missing_tool() {
    let stub = "#!/bin/sh\necho 'Python was not found; go to the store' >&2; exit 9\n";
    let right = edited("ordinary.py", &[]);
    let folder = folder_of(&[
        ("javac", stub),
        ("python3", stub),
        ("a.java", ""),
        ("a.py", &right),
        ("a.in", SAMPLE),
    ]);
    for tool in ["javac", "python3"] {
        make_executable(&folder.path().join(tool));
    }
    let judge = |words: &str| {
        let mut judge = dungeon(&format!("judge --tests a.in {words}"));
        run(judge.env("PATH", folder.path()).current_dir(&folder), "")
    };
    judge("a.java").failure(2, "Java needs `javac`, which does not work (");
    judge("a.py").failure(2, "go to the store); install Python 3");
    judge("-- python3 a.py").failure(2, "go to the store); install Python 3");
    assert!(judge("a.py a.java").stdout.contains("2 could not be judged (JE)"));
    symlink(python(), folder.path().join("python")).unwrap();
    judge("a.py").success();
}

#[test]
fn a_right_solution_is_accepted_with_no_hint() {
    assert_accepted_with_no_hint("2251.rs", "Rust", &edited("ordinary.rs", &[]));
    assert_accepted_with_no_hint("any-name.java", "Java", &edited("Ordinary.java", &[]));
    assert_accepted_with_no_hint("a.js", "JavaScript", &edited("ordinary.js", &[]));
    let stripped = edited("ordinary.py", &[("input()", "input().strip()")]);
    assert_accepted_with_no_hint("collections.py", "Python", &stripped);
}

#[test]
fn javascript_that_exits_at_once_loses_no_output() {
    let many = "1 1 2\nSE\n\n".repeat(30_000) + "0 0 0\n";
    let source = "console.log('Escaped in 1 minute(s).\\n'.repeat(30000)); process.exit();";
    let folder = folder_of(&[("tests/1.in", &many), ("a.js", source)]);
    for solution in ["a.js", "--memory-limit 400 -- node a.js"] {
        assert_accepted(&judge_in(&folder, solution));
    }
}

#[test]
fn java_may_be_in_another_encoding() {
    let java = edited("Ordinary.java", &[]);
    let ascii = java.replace(|c: char| !c.is_ascii(), "X");
    for source in [utf16(&java), [b"// \xc3\xd4\xb9\xac\n", ascii.as_bytes()].concat()] {
        assert_eq!(report_on("a.java", source)["verdict"], "AC");
    }
}

#[test]
fn a_file_that_does_not_build_is_ce_with_its_own_name_and_line() {
    for name in ["bad.rs", "bad.java", "bad.js"] {
        assert_ce_at(name, &format!("{name}:2"));
    }
    assert_ce_at("bad.py", "\"bad.py\", line 2");
}

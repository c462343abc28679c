//! `dungeon judge FILE`, in every language.

use std::fs;
use std::os::unix::fs::{PermissionsExt as _, symlink};

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{Ran, dungeon, edited, run};

use crate::judge::{folder_of, json, last_line, python};

/// Checks that nothing is left in the user's folder. `--tests one` runs only the sample.
pub fn judge_file(options: &str, name: &str, source: impl AsRef<[u8]>) -> Ran {
    let folder = folder_of(&[("one/a.in", SAMPLE), ("tmp/.keep", "")]);
    fs::write(folder.path().join(name), source).unwrap();
    let mut judge = dungeon(&format!("judge {options}"));
    let ran =
        run(judge.arg(name).env("TMPDIR", folder.path().join("tmp")).current_dir(&folder), "");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    let mut left = fs::read_dir(folder.path().join("tmp")).unwrap().map(|file| file.unwrap());
    assert!(left.all(|file| file.path().is_file()), "the temporary folder is removed");
    ran
}

#[test]
fn a_right_solution_is_accepted_in_every_language_with_no_hint() {
    for (solver, name, language) in [
        ("plain.c", "my solution.c", "C"),
        ("ordinary.cpp", "it's.cc", "C++"),
        ("ordinary.rs", "2251.rs", "Rust"),
        ("Ordinary.java", "any-name.java", "Java"),
        ("ordinary.js", "a.js", "JavaScript"),
    ] {
        let ran = judge_file("--strict --time-limit 60", name, edited(solver, &[]));
        assert!(ran.stdout.lines().next().unwrap().ends_with(&format!("MiB for {language}")));
        assert_eq!((last_line(&ran), ran.code), ("AC: all 25 test(s) passed", Some(0)), "{ran:?}");
    }
    let stripped = edited("ordinary.py", &[("input()", "input().strip()")]);
    judge_file("--strict --time-limit 60", "collections.py", stripped).success();
}

#[test]
fn old_code_other_encodings_and_large_stacks_are_accepted() {
    let old_c = [("int main(void) {", "main() { char line[9]; if (L) gets(line);")];
    let old_cpp = "int constexpr;\n";
    let local = "#ifndef ONLINE_JUDGE\n#error\n#endif\nvolatile char big[40 << 20]; for (int i = 0; i < 40 << 20; i += 4096) big[i] = 0;";
    let java = edited("Ordinary.java", &[]);
    let utf16: Vec<u8> =
        format!("\u{feff}{java}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gbk =
        [b"// \xc3\xd4\xb9\xac\n", java.replace(|c: char| !c.is_ascii(), "X").as_bytes()].concat();
    for (name, source, note) in [
        ("a.c", edited("plain.c", &old_c).into_bytes(), "built with -std=gnu99"),
        ("a.cpp", (old_cpp.to_owned() + &edited("plain.c", &[])).into(), "built with -std=gnu++98"),
        (
            "a.c",
            edited("plain.c", &[("int main(void) {", &format!("int main(void) {{\n{local}"))])
                .into(),
            "",
        ),
        ("a.java", utf16, ""),
        ("a.java", gbk, ""),
    ] {
        let report = json(&judge_file("--json --tests one", name, source));
        assert!(
            report["verdict"] == "AC" && report["notes"].to_string().contains(note),
            "{report}"
        );
    }
}

#[test]
fn a_file_that_does_not_build_is_ce_with_its_own_name_and_line() {
    for (name, place) in [
        ("bad.c", "bad.c:2"),
        ("bad.cpp", "bad.cpp:2"),
        ("bad.rs", "bad.rs:2"),
        ("bad.java", "bad.java:2"),
        ("bad.py", "\"bad.py\", line 2"),
        ("bad.js", "bad.js:2"),
    ] {
        let ran = judge_file("", name, "\n) \x1b[2J\n");
        assert!(ran.code == Some(1) && last_line(&ran).starts_with("CE"), "{ran:?}");
        assert!(ran.stdout.contains(place) && !ran.stdout.contains('\x1b'), "{ran:?}");
        let row = json(&judge_file("--json --tests one --csv /dev/null", name, "\n) \n"));
        let reason = row["reason"].as_str().unwrap();
        assert!(reason.contains(place) && reason.contains("rror"), "{reason}");
    }
    let endless = json(&judge_file("--json", "a.c", "#include \"/dev/zero\"\n"));
    assert_eq!(endless["verdict"], "CE");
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
        fs::set_permissions(folder.path().join(tool), fs::Permissions::from_mode(0o755)).unwrap();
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

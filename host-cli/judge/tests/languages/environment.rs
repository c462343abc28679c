//! The judge takes the teacher's tools and libraries, and no other setting of the teacher's shell.

use std::fs;
use std::process::Command;

use dungeon_tests::program::{edited, make_executable, path_with, run};

use crate::helpers::{class_of, python};
use crate::program::dungeon;

#[test]
fn the_teacher_s_variables_change_no_verdict() {
    let number =
        [("console.log(answer)", "console.log(...answer.split(' ').map(word => +word || word))")];
    let folder = class_of(&[
        ("class/a.js", &edited("ordinary.js", &number)),
        ("class/b.java", &edited("Ordinary.java", &[])),
        ("class/c.py", &edited("ordinary.py", &[])),
    ]);
    let mut judge = dungeon("judge --tests tests/2.in class");
    judge.envs([
        ("FORCE_COLOR", "1"),
        ("NODE_OPTIONS", "--no-such-option"),
        ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"),
        ("PYTHONIOENCODING", "utf-16"),
    ]);
    run(judge.current_dir(&folder), "").success();
}

/// Without these, rustc guesses its linker from a message that may be in any language.
#[test]
fn the_variables_of_visual_studio_s_prompt_reach_the_tools() {
    let needs = "const _: [&str; 2] = [env!(\"VSINSTALLDIR\"), env!(\"VSCMD_ARG_TGT_ARCH\")];";
    let folder = class_of(&[("a.rs", &format!("{}\n{needs}", edited("ordinary.rs", &[])))]);
    let mut judge = dungeon("judge --tests tests/2.in a.rs");
    judge.envs([("VSINSTALLDIR", "C:"), ("VSCMD_ARG_TGT_ARCH", "x64")]);
    run(judge.current_dir(&folder), "").success();
}

#[test]
fn a_course_s_library_is_found_by_a_relative_path() {
    let java = edited("Ordinary.java", &[("Scanner in =", "new course.Say(); Scanner in =")]);
    let folder = class_of(&[
        ("class/a.js", &format!("require('course');\n{}", edited("ordinary.js", &[]))),
        ("class/b.java", &java),
        ("class/c.py", &format!("import course\n{}", edited("ordinary.py", &[]))),
        ("lib/course.js", ""),
        ("lib/course.py", ""),
        ("Say.java", "package course; public class Say {}"),
    ]);
    run(Command::new("javac").args(["-d", "lib", "Say.java"]).current_dir(&folder), "").success();
    let mut judge = dungeon("judge --tests tests/2.in class");
    judge.envs(["NODE_PATH", "CLASSPATH", "PYTHONPATH"].map(|name| (name, "lib")));
    run(judge.current_dir(&folder), "").success();
}

/// As with `pyenv local`, the tool on the PATH starts another Python in the teacher's folder.
#[test]
fn the_tool_is_the_one_that_the_current_folder_chooses() {
    let manager = format!(
        "#!/bin/sh\n[ -d own ] && exec \"$PWD/own/bin/python\" \"$@\"\nexec '{}' \"$@\"\n",
        python()
    );
    let source =
        format!("import sys\nassert 'own' in sys.executable\n{}", edited("ordinary.py", &[]));
    let folder = class_of(&[("bin/python3", &manager), ("a.py", &source)]);
    let inside = |name| folder.path().join(name);
    make_executable(&inside("bin/python3"));
    fs::create_dir_all(inside("own/bin")).unwrap();
    std::os::unix::fs::symlink(python(), inside("own/bin/python")).unwrap();
    let mut judge = dungeon("judge --tests tests/2.in a.py");
    run(judge.env("PATH", path_with(&inside("bin"))).current_dir(&folder), "").success();
}

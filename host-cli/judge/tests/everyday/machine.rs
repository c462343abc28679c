//! A fault or a habit of the machine is no verdict.

use std::fs;
use std::os::unix::fs::MetadataExt as _;
use std::process::Command;

use dungeon_tests::program::{compile, edited, make_executable, path_with, read, run};
use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::helpers::{MAIN, class_of, interrupt, json, judge_in, last_line, rows_of};
use crate::program::{binary, dungeon};

/// `dungeon judge` with a compiler that runs `script`, and with the folder `tmp` for temporary files.
/// In the script, `REAL_GCC` hands the call over to the machine's own compiler.
fn judge_with_compiler(script: &str, words: &str) -> (Command, TempDir) {
    let script = script.replace("REAL_GCC", r#"PATH=${PATH#*:} exec gcc "$@""#);
    let script =
        format!("#!/bin/sh\n[ \"$1\" = -dumpmachine ] && exit\nTOP=${{0%/bin/*}}\n{script}\n");
    let folder = class_of(&[("class/a.c", ""), ("bin/gcc", &script), ("tmp/.keep", "")]);
    let inside = |name| folder.path().join(name);
    make_executable(&inside("bin/gcc"));
    let path = path_with(&inside("bin"));
    let mut judge = dungeon(&format!("judge --tests tests {words}"));
    judge.env("PATH", path).env("TMPDIR", inside("tmp")).current_dir(&folder);
    (judge, folder)
}

#[test]
fn a_compiler_that_the_machine_stops_gives_je() {
    for script in [
        "echo 'ld: final link failed: No space left on device' >&2; exit 1",
        "echo 'Cannot create temporary file in C:/??' >&2; exit 1",
        "kill -9 $$",
    ] {
        let (mut judge, folder) = judge_with_compiler(script, "class --csv marks.csv");
        run(&mut judge, "");
        let row = &rows_of(&folder)[0];
        assert!(row[2] == "JE" && row[8].contains("the compiler could not work"), "{row:?}");
        let (mut judge, _folder) = judge_with_compiler(script, "class/a.c --json");
        assert_eq!(json(&run(&mut judge, ""))["verdict"], "JE");
    }
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_failure_on_a_full_disk_is_je_and_an_export_leaves_nothing() {
    let folder = class_of(&[]);
    let on_full_disk = |words: &str| {
        let script = format!(r#"trap '' XFSZ; ulimit -f 8; exec "$0" judge {words}"#);
        run(Command::new("sh").args(["-c", &script]).arg(binary()).current_dir(&folder), "")
    };
    let ran = on_full_disk("--tests tests -- false");
    assert!(last_line(&ran).starts_with("JE") && ran.stdout.contains("disk is full"), "{ran:?}");
    on_full_disk("--export out").failure(1, "File too large");
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 0);
}

#[test]
fn a_signal_during_a_build_leaves_no_files() {
    let script = r#"touch "$TMPDIR/cc1.s" "$TOP/started"; exec sleep 30"#;
    let (mut judge, folder) = judge_with_compiler(script, "class");
    let started = folder.path().join("started");
    assert!(!interrupt(&mut judge, Signal::SIGTERM, || started.exists()).success());
    assert_eq!(fs::read_dir(folder.path().join("tmp")).unwrap().count(), 1);
}

#[test]
fn a_standard_that_the_compiler_does_not_know_hides_no_errors() {
    for refusal in
        ["unrecognized command-line option -std=gnu17", "invalid value gnu17 in -std=gnu17"]
    {
        let script = format!(
            "case $* in *gnu17*) echo 'gcc: error: {refusal}' ;; \
             *) [ -s solution.c ] && REAL_GCC; echo 'a.c:1: fatal error: x.h' ;; esac; exit 1"
        );
        let (mut judge, _folder) = judge_with_compiler(&script, "class/a.c --json");
        assert_eq!(json(&run(&mut judge, ""))["build_errors"], "a.c:1: fatal error: x.h");
    }
}

#[test]
fn nobody_is_blamed_if_a_right_program_fails_in_the_same_steps() {
    let no_cache = "echo 'wrapper: error: no cache'; exit 1";
    let no_start = r"printf '#!/bin/sh\nexit 3' >dungeon-solution; chmod +x dungeon-solution";
    for (script, verdicts, cause) in [
        (no_cache, ["JE", "JE"], "wrapper: error: no cache"),
        (
            &format!(r#"case "$*" in *" -c"*) {no_cache} ;; esac; REAL_GCC"#),
            ["CE", "JE"],
            "no cache",
        ),
        (r#"echo 'ld: error: no such library'; exit 1"#, ["JE", "JE"], "no such library"),
        (&format!("case \"$*\" in *' -c'*) REAL_GCC ;; esac; {no_start}"), ["JE", "JE"], "code 3"),
    ] {
        let (mut judge, folder) = judge_with_compiler(script, "--by-folder class --csv marks.csv");
        fs::create_dir(folder.path().join("class/b")).unwrap();
        fs::write(folder.path().join("class/b/main.c"), edited("plain.c", &[])).unwrap();
        fs::write(folder.path().join("class/b/spare.c"), "int spare;").unwrap();
        run(&mut judge, "");
        let rows = rows_of(&folder);
        assert_eq!([&rows[0][2], &rows[1][2]], verdicts, "{rows:?}");
        assert!(rows[1][8].contains("fail on a right program too") && rows[1][8].contains(cause));
    }
}

/// The words are those of Apple's linker, and the object file has another name each time.
#[test]
fn apple_s_linker_gives_the_symbol_and_the_same_report_each_time() {
    let script = r#"grep -q walk solution.c || REAL_GCC
        echo 'Undefined symbols for architecture arm64:'
        echo '  "_walk", referenced from:'
        printf '      _main in solution-%06x.o\n' $$
        echo 'clang: error: linker command failed with exit code 1'; exit 1"#;
    let (mut judge, folder) = judge_with_compiler(script, "class --csv marks.csv --reports back");
    fs::write(folder.path().join("class/a.c"), "walk").unwrap();
    assert_eq!([(); 2].map(|()| run(&mut judge, "").stderr.contains("kept as")), [false; 2]);
    assert_eq!(rows_of(&folder)[0][8], r#"Undefined symbols for architecture arm64: "_walk""#);
    assert!(read(&folder, "back/a.c.txt").contains("_main in solution.o\n"));
}

#[test]
fn the_compiler_gets_its_variables_and_finds_a_relative_folder() {
    let script = r#"[ "$VCToolsInstallDir$CCACHE_DIR" = 12 ] && REAL_GCC"#;
    let (mut judge, folder) = judge_with_compiler(script, "class");
    let source = format!("#include <course.h>\n{}", edited("plain.c", &[]));
    fs::write(folder.path().join("class/a.c"), source).unwrap();
    fs::write(folder.path().join("tmp/course.h"), "").unwrap();
    judge.envs([("VCToolsInstallDir", "1"), ("CCACHE_DIR", "2"), ("CPATH", "/none:tmp")]);
    run(&mut judge, "").success();
}

#[test]
fn nobody_else_can_read_what_the_judge_keeps() {
    let script = r#"ls -ld .. | cut -c 1-10 >"$TOP/mode"; REAL_GCC"#;
    let (mut judge, folder) = judge_with_compiler(script, "class/a.c");
    fs::write(folder.path().join("class/a.c"), "int main(void) { return 0; }").unwrap();
    let report = run(&mut judge, "").stdout;
    assert_eq!(read(&folder, "mode"), "drwx------\n");
    let input = report.split(' ').find(|word| word.contains("/failing-")).unwrap();
    assert_eq!(fs::metadata(input).unwrap().mode() & 0o777, 0o600);
}

/// Like MinGW, it makes the path of its temporary files absolute, and can open only ASCII paths.
const MINGW: &str = r#"#!/bin/sh
[ "$1" = -dumpmachine ] && echo x86_64-w64-mingw32 && exit
case "$*" in *-save-temps*) files=. ;; *) files=$(cd "$TMP" && pwd) ;; esac
case "$* $TMP $files" in *张*) echo 'ld: error: cannot open the file' && exit 1 ;; esac
for word; do shift; case $word in -static | -Wl,--stack*) ;; *) set -- "$@" "$word" ;; esac; done
PATH=${PATH#*:} exec gcc "$@"
"#;

#[test]
fn mingw_builds_where_the_temporary_folder_has_a_name_outside_ascii() {
    let (mut judge, folder) = judge_with_compiler("", "class/a.c");
    let inside = |name| folder.path().join(name);
    fs::write(inside("bin/gcc"), MINGW).unwrap();
    fs::write(inside("class/a.c"), edited("plain.c", &[])).unwrap();
    fs::create_dir(inside("张三")).unwrap();
    run(judge.env("TMPDIR", inside("张三")), "").success();
}

#[test]
fn mingw_links_two_files_of_one_name() {
    let (mut judge, folder) = judge_with_compiler("", "--by-folder students");
    let inside = |name: &str| folder.path().join(name);
    fs::write(inside("bin/gcc"), MINGW).unwrap();
    for name in ["a", "b"] {
        fs::create_dir_all(inside(&format!("students/x/{name}"))).unwrap();
        let function = format!("int {name}(void) {{ return 0; }}");
        fs::write(inside(&format!("students/x/{name}/util.c")), function).unwrap();
    }
    let main = "int a(void), b(void);\nint main(void) { L = a() + b();";
    fs::write(inside("students/x/main.c"), edited("plain.c", &[(MAIN, main)])).unwrap();
    fs::create_dir(inside("张三")).unwrap();
    run(judge.env("TMPDIR", inside("张三")), "").success();
}

#[test]
fn only_a_command_gets_the_whole_environment() {
    let check = r#"#include <stdlib.h>
        int main(void) { if (getenv("FORCE_COLOR") || !getenv("PYENV_VERSION")) return 1;"#;
    let folder = class_of(&[("a.c", &edited("plain.c", &[(MAIN, check)]))]);
    let judge = |words: &str| {
        let mut judge = dungeon(&format!("judge --tests tests {words}"));
        judge.envs([("FORCE_COLOR", "1"), ("PYENV_VERSION", "3")]).current_dir(&folder);
        run(&mut judge, "")
    };
    judge("a.c").success();
    compile(&folder.path().join("a.c"), &folder.path().join("a"), &[]);
    assert!(last_line(&judge("-- ./a")).starts_with("RTE"));
}

#[test]
fn a_library_that_the_computer_lacks_gives_je() {
    let folder = class_of(&[("lost.c", "int lost(void) { return 0; }")]);
    let inside = |name: &str| folder.path().join(name);
    compile(&inside("lost.c"), &inside("lost.so"), &["-shared", "-fPIC"]);
    fs::write(inside("a.c"), "int lost(void); int main(void) { return lost(); }").unwrap();
    let mut link = Command::new("cc");
    run(link.args([inside("a.c"), inside("lost.so")]).arg("-o").arg(inside("a")), "").success();
    fs::remove_file(inside("lost.so")).unwrap();
    let report = json(&judge_in(&folder, "--json -- ./a"));
    assert!(report["verdict"] == "JE" && report["notes"].to_string().contains("cannot load"));
}

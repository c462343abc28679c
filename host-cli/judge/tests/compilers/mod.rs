//! The judge with the compilers that other computers have: a new gcc, a Mac's clang, and clang for
//! MSVC, and a new Python. `tests/install new-compilers new-python` fetches them.

use std::path::PathBuf;
use std::{env, fs};

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{Ran, edited, folder_of, make_executable, path_with, run};
use object::LittleEndian;
use object::read::pe::PeFile64;
use tempfile::TempDir;

use crate::program::dungeon;

/// Judges `source` on the sample. The tool `name` is a script that runs `command` with its arguments.
fn judge(name: &str, command: &str, file: &str, source: &str) -> (Ran, TempDir) {
    judge_all(name, command, &[(file, source)], file)
}

/// The same for a folder of `files`. `words` say what to judge.
fn judge_all(name: &str, command: &str, files: &[(&str, &str)], words: &str) -> (Ran, TempDir) {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.unwrap_or_else(|| env::home_dir().unwrap().join(".cache"));
    let package = if name == "python3" { "new-python" } else { "new-compilers" };
    let compilers = cache.join(format!("dungeon/{package}/bin"));
    assert!(compilers.is_dir(), "run `tests/install {package}`");

    let script =
        format!("#!/bin/sh\nPATH='{}':$PATH TOP=${{0%/*}}\n{command}\n", compilers.display());
    let folder = folder_of(&[&[(name, &*script), ("a.in", SAMPLE)], files].concat());
    make_executable(&folder.path().join(name));
    let path = path_with(folder.path());
    let mut judge = dungeon(&format!("judge --strict --tests a.in {words}"));
    (run(judge.env("PATH", path).current_dir(&folder), ""), folder)
}

#[test]
fn old_c_builds_with_new_compilers() {
    let old = "#include <stdlib.h>\n\
               void clear(int *cells) { *cells = 0; }\n\
               int compare(int *one, int *other) { return *one - *other; }\n\
               int prepare() { char end = NULL; clear(dist); qsort(dist, 0, 4, compare); return; }\n\
               int main(void) { prepare();";
    let older = "twice(n) { return 2 * abs(n); }\nmain() { for (int i = 0; i < twice(0); i++) {}";
    for compiler in [r#"gcc "$@""#, r#"clang "$@""#] {
        for begin in [old, older] {
            let source = edited("plain.c", &[("int main(void) {", begin)]);
            judge("gcc", compiler, "a.c", &source).0.success();
        }
    }
}

/// Apple's compiler has `-fcommon` by default. The system's gcc stands in, with its own linker.
#[test]
fn a_compiler_that_shares_variables_still_finds_the_overflow_of_a_global_array() {
    let main = r#"char name[4]; int main(void) { sscanf("four", "%s", name);"#;
    let source = edited("plain.c", &[("int main(void) {", main)]);
    let (ran, _) = judge("gcc", r#"PATH=/usr/bin:/bin exec gcc -fcommon "$@""#, "a.c", &source);
    assert!(ran.stdout.contains("Hint (undefined-behaviour)"), "{ran:?}");
}

#[test]
fn the_header_with_everything_builds_without_gcc_s_library() {
    let begin = "#include <bits/stdc++.h>\nusing namespace std;\n\
                 cell narrowed(vector<int> list) { return {list.size(), 0, 0}; }\n";
    let new = "int first(span<int> list) { return ranges::min(list); }\n";
    let old = "auto_ptr<int> old;\nbool equal(int n) { return bind1st(equal_to<int>(), 1)(n); }\n";
    for (part, note) in [("", "AC: "), (new, "with -std=gnu++2b"), (old, "with -std=gnu++14")] {
        let main = format!("{begin}{part}int main(void) {{");
        let source = edited("plain.c", &[("queue", "waiting"), ("int main(void) {", &main)]);
        let report = judge("g++", r#"clang++ -stdlib=libc++ "$@""#, "a.cpp", &source).0.success();
        assert!(report.contains(note), "{report}");
    }
}

/// There is no C library for that target here, and the program cannot run, so only its link is checked.
#[test]
fn clang_for_msvc_links_with_the_large_stack() {
    let command = r#"clang --target=x86_64-pc-windows-msvc -fuse-ld=lld -nostdlib -Wl,/entry:main "$@" || exit
                     [ "$1" = -dumpmachine ] || cp dungeon-solution* "$TOP/built.exe""#;
    for (tool, file) in [("gcc", "a.c"), ("g++", "a.cpp")] {
        let (ran, folder) = judge(tool, command, file, "int main() { return 0; }");
        let built = fs::read(folder.path().join("built.exe")).unwrap_or_else(|_| panic!("{ran:?}"));
        let header = &PeFile64::parse(&*built).unwrap().nt_headers().optional_header;
        assert_eq!(header.size_of_stack_reserve.get(LittleEndian), 64 << 20);
    }
}

/// The linker is a stand-in that notes which objects it gets.
#[test]
fn a_shared_variable_and_a_constructor_are_found_in_the_objects_of_each_system() {
    let files = [
        ("class/a/main.c", "#include \"a.h\"\nint main(void) { return calls; }"),
        ("class/a/a.h", "int calls;"),
        ("class/a/1.c", "#include \"a.h\"\nint calls = 5;"),
        ("class/a/2.c", "void f(void); __attribute__((constructor)) void g(void) { f(); }"),
        ("class/a/3.c", "int unused;"),
    ];
    for target in ["arm64-apple-macos11", "x86_64-w64-mingw32", "x86_64-pc-windows-msvc"] {
        let command = format!(
            r#"case "$*" in
               *" -c"* | -dumpmachine) exec clang --target={target} "$@" ;;
               *dungeon-solution*) echo "$*" >>"$TOP/linked"; exit 1 ;;
               esac"#
        );
        let (ran, folder) = judge_all("gcc", &command, &files, "--by-folder class");
        let linked = fs::read_to_string(folder.path().join("linked")).unwrap();
        let objects = "dungeon-part-0.o dungeon-part-1.o dungeon-part-2.o -W";
        assert!(linked.contains(objects), "{target}: {linked} {ran:?}");
    }
}

#[test]
fn python_2_gets_its_note_from_a_python_that_allows_a_comma_in_except() {
    let source = "while True:\n    try: input()\n    except EOFError, error: break\n";
    let report = judge("python3", r#"exec python3 "$@""#, "a.py", source).0.stdout;
    assert!(report.contains("a comma in `except`, which is Python 2") && report.contains("RTE on"));
}

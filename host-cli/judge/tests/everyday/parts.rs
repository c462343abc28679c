//! Which files in C and C++ are linked with a student's program.

use dungeon_tests::program::edited;

use crate::helpers::{MAIN, assert_folders, class_of, judge_in, rows_of};

/// A right program, if `condition` holds after the `declarations`.
fn right_if(declarations: &str, condition: &str) -> String {
    let main = format!("{declarations}\n{MAIN} if (!({condition})) return 1;");
    edited("plain.c", &[(MAIN, &main)])
}

#[test]
fn a_variable_in_a_header_is_shared_and_gets_its_value() {
    let include = "#include \"shared.h\"\n";
    let count = format!("{include}int count(void) {{ return ++calls; }}");
    let header = "int calls;\nint count(void);";
    assert_folders(
        &[
            ("no-value/main.c", &right_if(include, "count() == 1 && calls == 1")),
            ("no-value/count.c", &count),
            ("no-value/shared.h", header),
            ("only-there/main.c", &right_if("extern int calls;", "calls == 0")),
            ("only-there/calls.c", "int calls;"),
            ("same-name/main.c", &right_if("int calls;", "calls == 0")),
            ("same-name/week1.c", "int calls = 9;"),
            ("value/main.c", &right_if(include, "calls == 5")),
            ("value/value.c", &format!("{include}int calls = 5;")),
            ("value/shared.h", header),
        ],
        &["no-value AC main.c", "only-there AC main.c", "same-name AC main.c", "value AC main.c"],
    );
}

#[test]
fn a_spare_file_does_not_hide_the_overflow_of_a_global_array() {
    let main = right_if("char name[4];", r#"sscanf("four", "%s", name)"#);
    let folder = class_of(&[("class/a/main.c", &main), ("class/a/spare.c", "char name[4];")]);
    judge_in(&folder, "--by-folder class --csv marks.csv");
    assert_eq!(rows_of(&folder)[0][7], "undefined-behaviour");
}

#[test]
fn another_program_is_never_linked() {
    let week = "int puts(const char *text) { return !text; }\nint main(void) { return 0; }";
    assert_folders(&[("a/main.c", &edited("plain.c", &[])), ("a/week1.c", week)], &["a AC main.c"]);
}

#[test]
fn a_static_constructor_runs_if_its_file_fits() {
    let constructor =
        |body| format!("extern int ready; int five(), lost();\n static int _ = {body};");
    assert_folders(
        &[
            ("a/main.cpp", &right_if("int ready;", "ready == 5")),
            ("a/init.cpp", &constructor("ready = five()")),
            ("a/five.cpp", "int five() { return 5; }"),
            ("a/does-not-link.cpp", &constructor("ready = lost()")),
        ],
        &["a AC main.cpp"],
    );
}

#[test]
fn a_draft_of_a_part_is_not_taken_for_the_final_one() {
    let main = right_if("int zero(char);", "!zero('.')");
    let helper = "int zero(char cell) { return 0; }";
    let search = "int zero(char cell) { return cell == '#'; /* Trapped! */ }";
    let broken = "int zero(char cell) { return typo; }";
    let rivals = "each of these files may be the part that the program needs";
    assert_folders(
        &[
            ("broken/main.cpp", &main),
            ("broken/draft.cpp", helper),
            ("broken/final.cpp", broken),
            ("copy/main.c", &main),
            ("copy/zero.c", search),
            ("copy/zero (1).c", search),
            ("named/main.c", &main),
            ("named/old.c", helper),
            ("named/zero.c", broken),
            ("named/zero.h", "/* Nothing yet. */"),
            ("searches/main.c", &main),
            ("searches/mine.c", search),
            ("searches/zero.c", helper),
            ("searches/zero.h", "/* Nothing yet. */"),
        ],
        &[
            &format!("broken JE main.cpp {rivals}: draft.cpp, final.cpp"),
            "copy AC main.c",
            &format!("named JE main.c {rivals}: old.c, zero.c"),
            &format!("searches JE main.c {rivals}: mine.c, zero.c"),
        ],
    );
}

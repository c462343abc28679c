//! `--reports`: a file for each student.

use std::fs;
use std::os::unix::fs::symlink;

use dungeon_tests::program::{edited, folder_of, names_in, read, run};

use crate::helpers::{class_of, judge_in, last_line, run_in};
use crate::program::dungeon;

/// The lines that do not name a time or a temporary file.
fn steady(report: &str) -> Vec<&str> {
    let is_steady = |line: &&str| !line.contains(" MiB  ") && !line.starts_with("To see it again");
    report.lines().filter(|line| !line.is_empty()).filter(is_steady).collect()
}

#[test]
fn a_report_is_that_of_a_single_run_with_no_colour_and_no_temporary_path() {
    let folder = class_of(&[
        ("class/right.c", &edited("plain.c", &[])),
        ("class/late/wrong.c", &edited("plain.c", &[("k < 6", "k < 5")])),
        (
            "class/linker.c",
            "int one(), two(); int f() { return one(); } int main() { return two(); }",
        ),
        ("class/notes.txt", ""),
    ]);
    let mut judge = dungeon("judge --tests tests class --reports back");
    run(judge.env("CLICOLOR_FORCE", "1").env("COLUMNS", "40").current_dir(&folder), "");
    for name in ["right.c", "late/wrong.c", "linker.c"] {
        let report = read(&folder, &format!("back/{name}.txt"));
        assert_eq!(steady(&report), steady(&judge_in(&folder, &format!("class/{name}")).stdout));
        assert!(!report.contains('\x1b') && !report.contains(".tmp"), "{report}");
    }
    let wrong = read(&folder, "back/late/wrong.c.txt");
    assert!(wrong.contains("Hint (missing-direction)") && wrong.contains("0 0 0"), "{wrong}");
    assert_eq!(fs::read_dir(folder.path().join("back")).unwrap().count(), 3);
}

#[test]
fn right_lines_in_another_order_blame_no_case() {
    let edits = [("puts(\"Trapped!\")", "fputs(\"Trapped!\\n\", fdopen(1, \"w\"))")];
    let folder = class_of(&[("a.c", &edited("plain.c", &edits))]);
    judge_in(&folder, "a.c --reports back");
    assert!(
        read(&folder, "back/a.c.txt").contains("What went wrong: the output has the right lines")
    );
}

#[test]
fn a_long_input_stands_in_the_report_itself() {
    let wrong = edited("plain.c", &[("c.z < L", "c.z < L && c.z < 9")]);
    let folder = folder_of(&[("a.c", &wrong)]);
    run_in(&folder, "judge --max-side 10 --reports back a.c");
    let report = read(&folder, "back/a.c.txt");
    let (_, rest) = report.split_once("cells.\n\n").unwrap_or_else(|| panic!("{report}"));
    let (input, _) = rest.split_once("\nWA on").unwrap();
    run(&mut dungeon("validate"), input).success();
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let folder = class_of(&[("a.c", "?"), ("work/a.c", "?"), ("work/__/a.c", "?")]);
    let inside = |name| folder.path().join(name);
    let judge = |words: &str| {
        run(dungeon(&format!("judge --tests ../tests {words}")).current_dir(inside("work")), "")
    };
    let absolute = inside("a.c").display().to_string();
    judge(&format!("--reports back a.c ../a.c {absolute}"));
    for name in ["a.c", "__/a.c", &absolute] {
        assert!(read(&folder, &format!("work/back/{name}.txt")).contains("CE"));
    }
    judge("--reports other ../a.c __/a.c").failure(2, "the report of two solutions");
    fs::create_dir(inside("work/linked")).unwrap();
    symlink("../../out.txt", inside("work/linked/a.c.txt")).unwrap();
    judge("--reports linked a.c").failure(2, "behind a link");
    assert_eq!(names_in(&folder), ["a.c", "tests", "work"]);
}

#[test]
fn an_edited_report_is_kept_and_another_file_is_not_replaced() {
    let folder = class_of(&[("class/a/a.c", "?"), ("mine/a.txt", "my notes")]);
    let judge = |reports| judge_in(&folder, &format!("--by-folder class --reports {reports}"));
    assert_eq!(judge("mine").failure(2, "would overwrite a file that is not a report"), "");
    judge("class/back");
    let edited = format!("Well tried.\n{}", read(&folder, "class/back/a.txt"));
    fs::write(folder.path().join("class/back/a.txt"), &edited).unwrap();
    for _ in 0..2 {
        assert_eq!(last_line(&judge("class/back")), "0 of 1 accepted", "a report is no student");
    }
    assert_eq!(read(&folder, "class/back/a.txt.~1~"), edited);
    fs::remove_dir_all(folder.path().join("class/back")).unwrap();
    assert_eq!(last_line(&judge("class/a")), "0 of 1 accepted", "a student is no report");
}

#[test]
fn the_reports_are_finished_even_if_nobody_reads_the_table() {
    let folder = class_of(&[("class/a.c", "?"), ("class/b.c", "?")]);
    let (_, closed) = std::io::pipe().unwrap();
    let mut judge = dungeon("judge --tests tests class --reports back");
    judge.current_dir(&folder).stdout(closed).output().unwrap();
    assert_eq!(fs::read_dir(folder.path().join("back")).unwrap().count(), 2);
}

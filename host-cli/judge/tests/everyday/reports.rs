//! `--reports`: a file for each student.

use std::fs;
use std::os::unix::fs::symlink;

use dungeon_tests::program::{edited, folder_of, names_in, read, run};

use crate::helpers::{MAIN, class_of, judge_in, last_line, run_in};
use crate::program::dungeon;

/// The lines without their times and memory, and without the one that names a temporary file.
fn steady(report: &str) -> Vec<String> {
    let without_measures = |line: &str| match line.split_once(" MiB  ") {
        Some((measures, name)) => format!("{}  {name}", &measures[..5]),
        None => line.to_owned(),
    };
    let is_steady = |line: &&str| !line.is_empty() && !line.starts_with("To see it again");
    report.lines().filter(is_steady).map(without_measures).collect()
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
        let single = judge_in(&folder, &format!("class/{name}")).stdout;
        assert_eq!(steady(&report), steady(&format!("{name}\nprogram: {name}\n{single}")));
        assert!(!report.contains(" MiB  "), "{report}");
        assert!(!report.contains('\x1b') && !report.contains(".tmp"), "{report}");
    }
    let wrong = read(&folder, "back/late/wrong.c.txt");
    assert!(wrong.contains("Hint (missing-direction)") && wrong.contains("0 0 0"), "{wrong}");
    assert_eq!(fs::read_dir(folder.path().join("back")).unwrap().count(), 3);
}

#[test]
fn right_lines_in_another_order_blame_no_case() {
    let edits = [
        (r#"puts("Trapped!")"#, r#"write(1, "Trapped!\n", 9)"#),
        ("#include <string.h>", "#include <string.h>\n#include <unistd.h>"),
    ];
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
    fs::write(folder.path().join("class/a/a.c"), "\n?").unwrap();
    for _ in 0..2 {
        assert_eq!(last_line(&judge("class/back")), "0 of 1 accepted", "a report is no student");
    }
    assert_eq!(read(&folder, "class/back/a.txt.~1~"), edited);
    fs::remove_dir_all(folder.path().join("class/back")).unwrap();
    assert_eq!(last_line(&judge("class/a")), "0 of 1 accepted", "a student is no report");
}

#[test]
fn marking_again_leaves_a_report_and_its_comments_alone() {
    let address = r#"int main(void) { fprintf(stderr, "at %p\n", (void *)&L); return 3;"#;
    let folder = class_of(&[
        ("class/address.c", &edited("plain.c", &[(MAIN, address)])),
        ("class/linker.c", "int lost(void); int main(void) { return lost(); }"),
        ("class/right.c", &edited("plain.c", &[])),
    ]);
    judge_in(&folder, "class --reports back");
    let commented = format!("Good.\n{}See me.\n", read(&folder, "back/right.c.txt"));
    let commented = commented.replace('\n', "\r\n");
    fs::write(folder.path().join("back/right.c.txt"), &commented).unwrap();
    assert!(!judge_in(&folder, "class --reports back").stderr.contains("kept as"));
    assert_eq!(read(&folder, "back/right.c.txt"), commented);
    assert!(read(&folder, "back/address.c.txt").contains("stderr: at 0x…\n"));
}

#[test]
fn a_row_that_cannot_be_judged_gets_a_report_that_says_so() {
    // Version 0.1.1 wrote this.
    let old = "seed 1, limits 1s and 64 MiB for C\n  AC   0.001 s    1.5 MiB  1.in\nAC: all 1 test(s) passed\n";
    let folder = class_of(&[("class/a/work.zip", ""), ("class/b.zip", ""), ("back/a.txt", old)]);
    let judge = || judge_in(&folder, "--by-folder class --reports back");
    judge().failure(1, "kept as back/a.txt.~1~");
    assert_eq!(read(&folder, "back/a.txt.~1~"), old);
    for (name, archive) in [("a", "work.zip"), ("b.zip", "b.zip")] {
        let note = format!("Note: {archive} is an archive; unpack it first");
        let expected = format!("{name}\n\n{note}\n\nJE: the solution could not be judged\n");
        assert_eq!(read(&folder, &format!("back/{name}.txt")), expected);
    }
    fs::write(folder.path().join("class/a/a.c"), "?").unwrap();
    judge().failure(1, "kept as back/a.txt.~2~");
}

#[test]
fn the_reports_are_finished_even_if_nobody_reads_the_table() {
    let folder = class_of(&[("class/a.c", "?"), ("class/b.c", "?")]);
    let (_, closed) = std::io::pipe().unwrap();
    let mut judge = dungeon("judge --tests tests class --reports back");
    judge.current_dir(&folder).stdout(closed).output().unwrap();
    assert_eq!(fs::read_dir(folder.path().join("back")).unwrap().count(), 2);
}

//! No output may destroy an input, or a file of another kind.

use std::fs;
use std::fs::File;
use std::os::unix::fs::symlink;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{folder_of, read};

use crate::helpers::run_in;
use crate::program::dungeon;

#[test]
fn an_output_that_is_an_input_under_any_name_is_refused() {
    let files = [("d/a.in", SAMPLE), ("d/a.ans", "7\n"), ("p", "exit 1\n")];
    let folder = folder_of(&files);
    let inside = |name| folder.path().join(name);
    symlink("d/a.in", inside("soft")).unwrap();
    fs::hard_link(inside("d/a.in"), inside("hard")).unwrap();
    for command in [
        "show --svg d/a.in d/a.in",
        "show --svg d/../d/./a.in d/a.in",
        "show --svg soft d/a.in",
        "show --svg hard soft",
        "judge --tests d --save d/a.in -- true",
        "judge --tests d --save d/a.ans -- true",
        "judge --tests d --save hard -- true",
        "judge --save p -- ./p",
        "judge --save ./p -- sh p",
    ] {
        run_in(&folder, command).failure(2, "would overwrite");
    }
    let mut redirected = dungeon("show --svg soft");
    redirected.current_dir(&folder).stdin(File::open(inside("d/a.in")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    for (name, text) in files {
        assert_eq!(read(&folder, name), text);
    }
}

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_own_kind() {
    let heading = "file,language,verdict,passed,tests,seconds,memory_mib,hints";
    let old_marks = format!("\u{feff}{heading}\r\n\"a.c\",C,AC,2,2,0.001,1.5,\r\n");
    let (graded, commented) =
        (format!("{heading},reason,grade\n"), format!("/*\n{SAMPLE}*/\nint main;"));
    let contents = [
        ("all", ""),
        ("--csv", &old_marks),
        ("--save", &SAMPLE.replace('\n', "\r\n")),
        ("--svg", "<?xml version=\"1.0\"?>\n<!-- drawn -->\n<svg/>"),
        ("none", "name,group\n"),
        ("--csv", &graded),
        ("--csv", &graded.replace(',', ";")),
        ("none", "file,language,author\n"),
        ("none", &commented),
        ("none", "1 2 3\n"),
        ("none", "<!DOCTYPE html><html><svg/></html>"),
        ("none", "\n"),
    ];
    for (flag, command) in [
        ("--csv", "judge --tests a.in --csv out bad.c"),
        ("--save", "judge --tests a.in --save out -- true"),
        ("--svg", "show --svg out a.in"),
    ] {
        for (kind, content) in contents {
            let folder = folder_of(&[("a.in", "1 1 2\nSE\n"), ("bad.c", "?"), ("out", content)]);
            let write = || run_in(&folder, command);
            if ["all", flag].contains(&kind) {
                // The second run replaces what the first has written.
                assert!(
                    write().code != Some(2)
                        && read(&folder, "out") != content
                        && write().code != Some(2)
                );
            } else {
                assert_eq!(write().failure(2, "would overwrite a file that is not"), "");
                assert_eq!(read(&folder, "out"), content);
            }
        }
    }
}

#[test]
fn dev_stdout_works_and_keeps_what_a_log_holds() {
    let folder = folder_of(&[("a.in", SAMPLE), ("bad.c", "?"), ("log", "earlier\n")]);
    for (command, part) in [
        ("show --svg /dev/stdout a.in", "</svg>"),
        ("judge --tests a.in --csv /dev/stdout bad.c", "\"bad.c\",C,CE"),
        ("judge --tests a.in --save /dev/stdout -- true", "\n0 0 0\n"),
    ] {
        assert!(run_in(&folder, command).stdout.contains(part));
        let log = File::options().append(true).open(folder.path().join("log")).unwrap();
        dungeon(command).current_dir(&folder).stdout(log).status().unwrap();
        let log = read(&folder, "log");
        assert!(log.starts_with("earlier\n") && log.matches(part).count() == 1, "{log}");
    }
}

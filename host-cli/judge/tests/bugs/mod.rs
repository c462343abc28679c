//! Every bug of the table is caught, shrunk and named, and no hint names a bug that is not there.

mod again;
mod pairs;
mod table;

use std::process::Command;

use dungeon_tests::program::{compile, edited, folder_of, read, run};
use serde_json::Value;
use table::{BUGS, POP, TRAPPED};
use tempfile::TempDir;

use crate::helpers::{json, judge_file, python};
use crate::program::dungeon;

const SMALL: usize = 12;
/// One full-size case. The tests that find these bugs have six.
const LARGE: usize = 27_000;

type Edits = &'static [(&'static str, &'static str)];

pub struct Bug {
    name: &'static str,
    due: &'static str,
    says: &'static str,
    cells: usize,
    c: Edits,
    python: Edits,
}

impl Bug {
    fn hints(&self) -> &'static str {
        self.due.split_once(' ').map_or("", |(_, hints)| hints)
    }
}

fn codes(report: &Value) -> Vec<&str> {
    report["hints"].as_array().unwrap().iter().flat_map(|hint| hint["code"].as_str()).collect()
}

fn check(name: &str) {
    let bug = BUGS.iter().find(|bug| bug.name == name).unwrap();
    let folder = folder_of(&[("a.c", &edited("plain.c", bug.c))]);
    let report = judge_and_check_input(&folder, "", bug.cells);
    let verdicts = bug.due.split(' ').next().unwrap();
    assert!(verdicts.split('|').any(|verdict| report["verdict"] == verdict), "{report}");
    assert!(["…", &codes(&report).join(" ")].contains(&bug.hints()), "{}", report["hints"]);
    assert!(report["hints"].to_string().contains(bug.says), "{}", report["hints"]);
    if !bug.python.is_empty() {
        let report = judge_python(&edited("ordinary.py", bug.python));
        assert_eq!(codes(&report).join(" "), bug.hints(), "in Python");
    }
}

/// Judges `a.c`. The input that is saved is valid, has at most `most_cells`, and still fails.
fn judge_and_check_input(folder: &TempDir, options: &str, most_cells: usize) -> Value {
    let mut judge = dungeon(&format!("judge --json --save saved.in {options} a.c"));
    let ran = run(judge.current_dir(folder), "");
    let report = json(&ran);
    assert_eq!(ran.code, Some(i32::from(report["verdict"] != "AC")));
    if report["verdict"] != "AC" {
        run(&mut dungeon("validate"), read(folder, "saved.in")).success();
    }
    if most_cells < usize::MAX {
        let (saved, program) = (read(folder, "saved.in"), folder.path().join("a"));
        assert!(saved.matches(['#', '.', 'S', 'E']).count() <= most_cells, "{saved}");
        compile(&folder.path().join("a.c"), &program, &["-O2", "-w"]);
        let again = run(&mut Command::new(program), &saved);
        assert!(again.code != Some(0) || again.stdout != run(&mut dungeon(""), saved).success());
    }
    report
}

/// As a command with `-S`, Python starts sooner.
fn judge_python(source: &str) -> Value {
    let folder = folder_of(&[("a.py", source)]);
    json(&run(dungeon("judge --json --").args([python(), "-S", "a.py"]).current_dir(&folder), ""))
}

#[test]
fn a_large_test_from_a_folder_shrinks_too() {
    let large = run(&mut dungeon("gen --count 9 --rock 0.6"), "").success();
    for edit in [("c.x < C", "c.x <= C"), (POP, "queue[--tail]")] {
        let folder = folder_of(&[("big/a.in", &large), ("a.c", &edited("plain.c", &[edit]))]);
        assert_eq!(judge_and_check_input(&folder, "--tests big", SMALL)["verdict"], "WA");
    }
}

#[test]
fn a_hang_is_shrunk_and_the_report_fits_one_screen() {
    let ran = judge_file("", "a.c", edited("plain.c", &[(TRAPPED, "for (;;) {}")]));
    assert!(
        ran.stdout.contains("1 case(s) and 3 cells") && ran.stdout.lines().count() <= 24,
        "{ran:?}"
    );
    let ran = judge_file("", "a.c", edited("plain.c", &[("QUEUE = 27001", "QUEUE = 500")]));
    assert!(ran.stdout.contains("/tmp/failing-") && ran.stdout.lines().count() <= 24, "{ran:?}");
}

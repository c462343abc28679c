//! The `console` examples of the README and the docs print what they show.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use dungeon_tests::program::{path_with, project, run};

use crate::pages;

/// Times, peaks of memory and temporary files differ from run to run.
fn steady(text: &str) -> String {
    let line = |line: &str| match line.split_once(" MiB  ") {
        Some((measures, name)) => format!("{} {name}\n", &measures[..5]),
        None => match line.split_once("--tests /") {
            Some((before, after)) => format!("{before}{}\n", after.split_once(".in").unwrap().1),
            None => format!("{line}\n"),
        },
    };
    text.lines().map(line).collect()
}

/// Runs a page's examples in `folder`, and counts them. A line `…` stands for any lines.
fn run_examples(page: &Path, folder: &Path) -> usize {
    let path = path_with(Path::new(env!("CARGO_BIN_EXE_dungeon")).parent().unwrap());
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        // An example that fails says so, with a comment such as `# exit code 1`.
        let code = command.split_once("# exit code ").map_or(0, |(_, code)| code.parse().unwrap());
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", &format!("exec 2>&1; {command}")]).current_dir(folder);
        let ran = run(shell.env("PATH", &path).env("TMPDIR", folder).env("COLUMNS", "80"), "");
        assert_eq!(ran.code, Some(code), "{}: $ {command}\n{}", page.display(), ran.stdout);
        let printed = steady(&ran.stdout);
        let shown = steady(shown);
        let rest = shown.split("…\n").try_fold(printed.as_str(), |rest, part| {
            rest.find(part).map(|at| &rest[at + part.len()..])
        });
        let is_true = match (shown.split_once("…\n"), shown.rsplit_once("…\n")) {
            (Some((first, _)), Some((_, last))) => {
                rest.is_some() && printed.starts_with(first) && printed.ends_with(last)
            }
            _ => printed == shown,
        };
        assert!(is_true, "{}: $ {command}\n{printed}", page.display());
    }
    examples.len()
}

#[test]
fn the_examples_run_as_written_and_the_picture_is_the_program_s() {
    let folder = tempfile::tempdir().unwrap();
    symlink(project("host-cli"), folder.path().join("host-cli")).unwrap();
    assert!(pages().iter().map(|page| run_examples(page, folder.path())).sum::<usize>() > 10);
    let picture = |path| fs::read_to_string(path).unwrap();
    assert!(picture(folder.path().join("route.svg")) == picture(project("docs/route.svg")));
}

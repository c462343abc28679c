//! The flags and the languages. These snapshots may gain lines, and must never lose one.

use std::collections::BTreeSet;

use dungeon_judge::source::{LANGUAGES, Language};
use dungeon_tests::program::run;
use insta::assert_snapshot;

use crate::program::dungeon;

/// The part of each line of the help that a script depends on: no descriptions.
fn flags(command: &str) -> String {
    let help = run(dungeon(&format!("{command} -h")).env("COLUMNS", "500"), "").success();
    let flag = |line: &str| {
        let line = line.trim_start();
        let name = line.split("  ").next().filter(|name| name.starts_with(['-', '[', '<']))?;
        let details = ["[default: ", "[possible values: "].into_iter().filter_map(|opening| {
            Some(format!(" {opening}{}]", line.split_once(opening)?.1.split_once(']')?.0))
        });
        Some(format!("dungeon {command} {name}{}\n", details.collect::<String>()))
    };
    help.lines().filter_map(flag).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn every_command_keeps_its_flags() {
    let commands = ["", "solve", "show", "judge", "gen", "validate", "board", "completions"];
    assert_snapshot!(commands.map(flags).concat());
}

#[test]
fn each_language_keeps_its_endings_and_its_limits() {
    let line = |language: &Language| {
        let (endings, limits) = (language.endings.join(" "), language.limits());
        format!("{}: {endings}; {:?}, {} MiB\n", language.name, limits.time, limits.memory >> 20)
    };
    assert_snapshot!(LANGUAGES.iter().map(line).collect::<String>());
}

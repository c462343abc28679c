//! The flags and the JSON fields. These snapshots may gain lines, and must never lose one.

use std::collections::BTreeSet;

use dungeon_cli::SAMPLE;
use dungeon_tests::program::{dungeon, run};
use insta::assert_snapshot;
use serde_json::Value;

/// The part of each line of the help that a script depends on: no descriptions.
fn flags(command: &str) -> String {
    let help = run(dungeon(&format!("{command} -h")).env("COLUMNS", "500"), "").success();
    let flag = |line: &str| {
        let line = line.trim_start();
        let name = line.split("  ").next().filter(|name| name.starts_with('-'))?;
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

/// Adds a line `path: type` for each value in `value`.
fn add_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(object) => {
            object
                .iter()
                .for_each(|(key, part)| add_fields(&format!("{path}.{key}"), part, fields));
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, fields));
            "array"
        }
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    fields.insert(format!("{path}: {kind}\n"));
}

#[test]
fn json_keeps_its_fields_and_their_types() {
    let folder =
        crate::judge::folder_of(&[("a.in", "1 1 2\nSE\n"), ("a.ans", "7\n"), ("bad.c", "?")]);
    let mut fields = BTreeSet::new();
    for command in [
        "solve --json --route",
        "judge --json bad.c",
        "judge --json .",
        "judge --json -- true",
        "judge --json -- false",
        "judge --json --tests . -- echo 7",
        "judge --json --tests . -- echo Escaped in 1 minute(s).",
        "judge --json --tests . -- printf 7\\n8",
    ] {
        let ran = run(dungeon(command).current_dir(&folder), SAMPLE);
        assert!(!ran.stdout.is_empty(), "{ran:?}");
        for line in ran.stdout.lines() {
            add_fields(&command[..5], &serde_json::from_str(line).unwrap(), &mut fields);
        }
    }
    assert_snapshot!(fields.into_iter().collect::<String>());
}

//! The defaults and the JSON fields. The snapshot may gain lines, and must never lose one.

use std::collections::BTreeSet;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{folder_of, run};
use insta::assert_snapshot;
use serde_json::Value;

use crate::helpers::json;
use crate::program::dungeon;

/// What the help of `command` gives as the default of `flag`.
fn default_in_help(command: &str, flag: &str) -> f64 {
    let help = run(dungeon(command).arg("-h").env("COLUMNS", "500"), "").success();
    let line = help.lines().find(|line| line.trim_start().starts_with(flag)).unwrap();
    let (_, rest) = line.split_once("[default: ").unwrap();
    let (number, _) = rest.split_once(']').unwrap();
    number.parse().unwrap()
}

/// The help names these defaults, but clap does not apply them.
#[test]
fn the_defaults_in_the_help_are_the_ones_that_are_used() {
    let limits = &json(&run(&mut dungeon("judge --json -- true"), ""))["limits"];
    assert_eq!(limits["seconds"], default_in_help("judge", "--time-limit"));
    let mebibytes = default_in_help("judge", "--memory-limit");
    assert_eq!(limits["memory_bytes"], mebibytes * 1024.0 * 1024.0);

    let rock = default_in_help("gen", "--rock");
    let usual = run(&mut dungeon("gen"), "").success();
    let given = run(&mut dungeon(&format!("gen --rock {rock}")), "").success();
    assert!(usual == given, "`gen` does not use --rock {rock}");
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
    let folder = folder_of(&[("a.in", "1 1 2\nSE\n"), ("a.ans", "7\n"), ("bad.c", "?")]);
    std::os::unix::fs::symlink("nowhere", folder.path().join("lost.c")).unwrap();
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

//! A bug that the judge has found shows again: with the report's command, and with exported tests.

use std::fs;

use dungeon_tests::program::{edited, folder_of, run};

use crate::helpers::{json, run_in};
use crate::program::{binary, dungeon};

#[test]
fn to_see_it_again_keeps_the_options_and_the_result() {
    let source = edited(
        "plain.c",
        &[("[32][32][32]", "[42][42][42]"), ("%31s", "%41s"), ("c.z < L", "c.z < L && c.z < 39")],
    );
    let folder = folder_of(&[("a.c", &source)]);
    let options = "--time-limit 9 --memory-limit 99 --exact --strict --seed 7 --max-side 40";
    let judge = |words: &str| json(&run(dungeon(words).arg("--json").current_dir(&folder), ""));
    let first = judge(&format!("judge {options} --save a.in a.c"));
    let command = first["failure"]["command"].as_str().unwrap();
    assert_eq!(command, format!("dungeon judge {options} --tests a.in a.c"));
    assert_eq!(first["hints"][0]["code"], "largest-side");
    assert_eq!(judge(command.trim_start_matches("dungeon"))["hints"], first["hints"]);
}

#[test]
fn exported_tests_are_valid_and_give_the_verdicts_of_the_built_in_ones() {
    let folder = folder_of(&[(
        "a.c",
        &edited("plain.c", &[("minutes < 0", "minutes < 0 || minutes > 20")]),
    )]);
    let program = |words: &str| run_in(&folder, words);
    let suite = "--seed 4 --max-side 9";
    program(&format!("judge --export out {suite} --answers out")).success();
    let files: Vec<_> =
        fs::read_dir(folder.path().join("out")).unwrap().map(|file| file.unwrap().path()).collect();
    let inputs = files.iter().filter(|path| path.extension().unwrap() == "in");
    assert_eq!(
        run(dungeon("validate --max-side 9").args(inputs), "").success().lines().count(),
        25
    );
    assert!(files.len() == 50 && folder.path().join("out/01-next-door.out").exists());

    let verdicts = |options: &str| {
        let report = json(&program(&format!("judge --json {suite} {options} a.c")));
        report["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test["verdict"].to_string())
            .collect::<String>()
    };
    let built_in = verdicts("--keep-going");
    assert!(built_in.contains(r#""WA""AC""#) && built_in == verdicts("--tests out"), "{built_in}");

    fs::write(folder.path().join("out/25-wide-open.in"), "mine").unwrap();
    fs::remove_file(folder.path().join("out/01-next-door.in")).unwrap();
    program("judge --export out").failure(2, "would overwrite");
    assert!(!folder.path().join("out/01-next-door.in").exists());
    program("judge --export new").success();
    run(dungeon("judge --tests new --").arg(binary()).current_dir(&folder), "").success();
}

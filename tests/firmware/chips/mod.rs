//! The tests on a chip, away from where they usually run: on RISC-V, and in a user's own crate
//! or CI.

mod recipe;
mod starter;

use dungeon_tests::cases::SAMPLE_ANSWERS;
use dungeon_tests::program::{as_a_user_would, cargo, project, run};

use self::recipe::{Recipe, read};

#[test]
fn on_risc_v_they_pass_and_a_fault_fails_them() {
    let test = |options: &[&str], fault| {
        let mut test = cargo("tests/chip");
        test.args(["test", "--locked", "--target", "riscv32imc-unknown-none-elf"]).args(options);
        run(test.env("FAULT", fault), "")
    };
    assert!(test(&[], "").success().contains("all tests passed"));
    for (fault, words) in [("assertion", "right: `3`"), ("hard-fault", "hard fault at 0x8")] {
        assert!(test(&["--test", "faults"], fault).failure(1, "have failed").contains(words));
    }
}

#[test]
fn the_readme_s_steps_for_ci_run_the_firmware_and_the_tests() {
    let readme = read("README.md");
    let mut printed = String::new();
    for step in readme.lines().filter_map(|line| line.trim().strip_prefix("- run: ")) {
        // GitHub runs each step in this way, at the top of the repository.
        let mut shell = as_a_user_would("bash");
        printed += &run(shell.args(["-ec", step]).current_dir(project("")), "").success();
    }
    assert!(printed.contains(SAMPLE_ANSWERS) && printed.contains("all tests passed"), "{printed}");
}

/// Users' crates name `tests/chip/runner` in their settings, and have a copy of `runtime/mod.rs`.
#[test]
fn a_library_with_tests_of_its_own_can_use_the_runner_of_these_tests() {
    let recipe = Recipe::new("library");
    recipe.write_blocks(include_str!("library.md"));
    recipe.write("src/lib.rs", "#![no_std]\n");
    recipe.write("tests/runtime/mod.rs", &read("tests/chip/tests/runtime/mod.rs"));
    assert!(recipe.run("cargo test").success().contains("all tests passed"));
}

#[test]
fn the_mouse_s_planner_runs_in_a_new_crate_as_the_manual_says() {
    let manual = read("docs/micromouse.md");
    let commands = manual.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    let recipe = Recipe::new("micromouse");
    recipe.write_blocks(&manual);
    let ran = recipe.run(commands);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    let moves = ran.success();
    let end = "turn Right, then 7 forward\nturn Right, then 7 forward\nOk(Finished)\n";
    assert!(moves.ends_with(end), "{moves}");
}

//! The tests on a chip, away from where they usually run: on RISC-V, and in a user's own crate.

mod recipe;

use dungeon_tests::program::{cargo, run};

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
fn the_manual_s_recipe_for_tests_works_in_a_new_crate() {
    let recipe = Recipe::new("testing");
    recipe.write("src/lib.rs", "#![no_std]\n");
    recipe.write("tests/runtime/mod.rs", &read("tests/chip/tests/runtime/mod.rs"));
    assert!(recipe.run("cargo test").success().contains("all tests passed"));
}

#[test]
fn the_mouse_s_planner_runs_in_a_new_crate_as_the_manual_says() {
    let manual = read("docs/micromouse.md");
    let commands = manual.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    let ran = Recipe::new("micromouse").run(commands);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    let moves = ran.success();
    let end = "turn Right, then 7 forward\nturn Right, then 7 forward\nOk(Finished)\n";
    assert!(moves.ends_with(end), "{moves}");
}

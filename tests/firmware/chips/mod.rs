//! The tests on a chip, away from where they usually run: on RISC-V, and in a user's own crate.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use dungeon_tests::program::{cargo, project, run};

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

/// Each file of the recipe is a block of code after a line with its name.
#[test]
fn the_manual_s_recipe_works_in_a_new_crate() {
    // The place is always the same, so that the build is kept from run to run.
    let top = Path::new(env!("CARGO_TARGET_TMPDIR")).join("recipe");
    let write = |name: &str, text: &str| {
        let path = top.join("robot").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let read = |name| fs::read_to_string(project(name)).unwrap();
    let manual = read("docs/testing.md");
    for (at, opening) in manual.match_indices("`:\n\n```") {
        let (name, rest) =
            (manual[..at].rsplit('`').next().unwrap(), &manual[at + opening.len()..]);
        let text = rest.split_once('\n').unwrap().1.split_once("```").unwrap().0;
        // In this folder, the crate would otherwise be part of our workspace.
        write(name, &format!("{text}{}", if name == "Cargo.toml" { "[workspace]" } else { "" }));
    }
    write("src/lib.rs", "#![no_std]\n");
    write("tests/runtime/mod.rs", &read("tests/chip/tests/runtime/mod.rs"));
    // This keeps the versions that we test with.
    write("Cargo.lock", &read("tests/chip/Cargo.lock"));
    let link = top.join("dungeon");
    fs::remove_file(&link).ok();
    symlink(project(""), &link).unwrap();
    let ran = run(cargo("").arg("test").current_dir(top.join("robot")), "");
    // A link to the project would be a loop for whatever copies or searches this folder.
    fs::remove_file(link).unwrap();
    assert!(ran.success().contains("all tests passed"));
}

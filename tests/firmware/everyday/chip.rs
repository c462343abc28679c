//! `cargo test` in `tests/chip`, as a user runs it.

use dungeon_tests::program::{cargo, run};

#[test]
fn the_tests_on_the_chip_pass_and_each_kind_of_fault_fails_them() {
    let log = run(cargo("tests/chip").args(["test", "--locked"]), "").success();
    assert!(log.contains("have a way out") && log.contains("all tests passed"), "{log}");

    let with = |fault, seconds| {
        let mut test = cargo("tests/chip");
        test.args(["test", "--locked", "--test", "faults"]);
        run(test.env("FAULT", fault).env("TIME_LIMIT", seconds), "")
    };
    with("none", "60").success();
    let log = with("assertion", "60").failure(1, "the tests have failed");
    assert!(log.contains("right: `3`") && log.contains("faults.rs:"), "{log}");
    assert!(with("hard-fault", "60").failure(1, "have failed").contains("hard fault at 0x"));
    with("lockup", "60").failure(1, "locked up; a full stack is the usual cause");
    with("hang", "1").failure(1, "the tests have not ended after 1s");
}

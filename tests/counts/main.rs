//! One lost `inline(always)` would silently drop the vector instructions. Valgrind's count of
//! instructions shows that, and does not depend on how busy the machine is.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::process::Command;

use dungeon_tests::program::{release_binary, run};

fn instructions(options: &str, input: &str) -> u64 {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]);
    let ran = run(valgrind.arg(release_binary()).args(options.split_whitespace()), input);
    let count = ran.stderr.split_once("Collected : ").and_then(|(_, rest)| rest.lines().next());
    let count = count.unwrap_or_else(|| panic!("{ran:?}")).trim().parse().unwrap();
    ran.success();
    count
}

/// Each budget is in thousands for one case: the count with Rust 1.95, plus a tenth.
#[test]
fn the_parser_and_the_engine_keep_their_vector_code() {
    assert!(is_x86_feature_detected!("avx2"), "the budgets are for AVX2");
    let (start_up, mut over) = (instructions("", ""), Vec::new());
    for (kind, side, count, budget) in [
        ("open", 30, 40, 52),
        ("random --rock 0.55", 30, 40, 70),
        ("maze", 30, 40, 313),
        ("snake", 30, 40, 212),
        ("open", 100, 2, 1_890),
        ("random --rock 0.55", 100, 4, 4_940),
        ("snake", 100, 2, 7_530),
    ] {
        let make = format!("gen --kind {kind} --size {side}x{side}x{side} --count {count}");
        let input = run(Command::new(release_binary()).args(make.split(' ')), "").success();
        let [plain, json] =
            ["", "--json"].map(|flag| (instructions(flag, &input) - start_up) / count / 1000);
        println!("{kind} at {side}: {plain} thousand instructions, and {json} with --json");
        over.extend(
            (plain > budget || 10 * json > 12 * plain).then_some((kind, side, plain, json)),
        );
    }
    assert_eq!(over, []);
}

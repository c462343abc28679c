//! The flash and RAM that the core takes in other people's firmware. `--nocapture` prints them.

use super::manual::{is_within_a_tenth, stated};
use crate::programs::{build, emulate, flash_bytes, number};

/// Each program, and how its rows in the manual begin.
const ROWS: [(&str, &str, &str); 3] = [
    ("cells", "Setting the cells", "A program that sets"),
    ("text", "Pushing text", "A program that pushes"),
    ("port", "Serving a port", "A program that serves"),
];

#[test]
fn the_manual_gives_the_true_flash_and_ram() {
    let mut wrong = Vec::new();
    for (way, flash_row, ram_row) in ROWS {
        let measured = ["", "small"].map(|features| {
            let program = build(way, features);
            let lines = emulate(&program, "1 2 3\nS#E\n...\n\x121 1 1\n?\n");
            let answer = if way == "port" { "Escaped in 4 minute(s)." } else { "00000004" };
            assert!(lines.iter().any(|line| line == answer), "{lines:?}");
            [flash_bytes(&program), number(lines.last().unwrap())]
        });
        println!("{way}: {measured:?}");
        let stated = [stated("library", flash_row), stated("library", ram_row)].concat();
        assert_eq!(stated.len(), 4);
        let [[large_flash, large_ram], [small_flash, small_ram]] = measured;
        let pairs = stated.into_iter().zip([large_flash, small_flash, large_ram, small_ram]);
        wrong.extend(pairs.filter(|&(stated, measured)| !is_within_a_tenth(stated, measured)));
    }
    assert_eq!(wrong, [], "stated and measured");
}

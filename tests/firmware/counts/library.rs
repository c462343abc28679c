//! The flash and RAM that the core takes in other people's firmware. `--nocapture` prints them.

use super::manual::{is_within_a_tenth, stated};
use crate::programs::{build, emulate, flash_bytes, number};

#[test]
fn the_manual_gives_the_true_flash_and_ram() {
    let mut wrong = Vec::new();
    for way in ["cells", "text", "port"] {
        let measured = ["", "small"].map(|features| {
            let program = build(way, features);
            let lines = emulate(&program, "1 2 3\nS#E\n...\n\x121 1 1\n?\n");
            let answer = if way == "port" { "Escaped in 4 minute(s)." } else { "00000004" };
            assert!(lines.iter().any(|line| line == answer), "{lines:?}");
            [flash_bytes(&program), number(lines.last().unwrap())]
        });
        println!("{way}: {measured:?}");
        let stated = stated("library", &format!("{way} |"));
        assert_eq!(stated.len(), 4);
        let pairs = stated.into_iter().zip(measured.concat());
        wrong.extend(pairs.filter(|&(stated, measured)| !is_within_a_tenth(stated, measured)));
    }
    assert_eq!(wrong, [], "stated and measured");
}

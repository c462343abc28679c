//! The flash and RAM that the core takes in other people's firmware. `--nocapture` prints them.

use std::fs;

use dungeon_boards::image::flash_contents;
use dungeon_tests::program::project;

use crate::programs::{build, emulate, number};

#[test]
fn the_manual_gives_the_true_flash_and_ram() {
    let manual = fs::read_to_string(project("docs/library.md")).unwrap();
    let mut wrong = Vec::new();
    for way in ["cells", "text", "port"] {
        let measured = ["", "small"].map(|features| {
            let program = build(way, features);
            let lines = emulate(&program, "1 2 3\nS#E\n...\n\x121 1 1\n?\n");
            let answer = if way == "port" { "Escaped in 4 minute(s)." } else { "00000004" };
            assert!(lines.iter().any(|line| line == answer), "{lines:?}");
            [
                flash_contents(&fs::read(program).unwrap()).unwrap().1.len() as u32,
                number(lines.last().unwrap()),
            ]
        });
        println!("{way}: {measured:?}");
        let row = manual.lines().find(|line| line.starts_with(&format!("| {way} |"))).unwrap();
        let stated =
            row.split('|').filter_map(|cell| cell.trim().replace(',', "").parse::<u32>().ok());
        let stated: Vec<u32> = stated.collect();
        assert_eq!(stated.len(), 4);
        let pairs = stated.into_iter().zip(measured.concat());
        wrong.extend(pairs.filter(|&(stated, measured)| stated.abs_diff(measured) > stated / 10));
    }
    assert_eq!(wrong, [], "stated and measured");
}

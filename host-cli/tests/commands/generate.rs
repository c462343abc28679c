//! `dungeon gen`, and what each kind promises.

use std::collections::HashMap;

use dungeon_core::{Cell, Outcome};
use dungeon_host::dungeon::map::{Map, batch_text, cube, from_sides, positions, volume};
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::every_kind;
use dungeon_tests::oracle;
use dungeon_tests::program::run;

use crate::program::dungeon;

/// People keep the command and not the file, so this snapshot must never change.
#[test]
fn a_kind_and_a_seed_give_the_same_bytes_for_ever() {
    let mut commands =
        vec!["gen".to_owned(), "gen --rock 0.55 --seed 18446744073709551615".to_owned()];
    for kind in ["open", "random", "maze", "snake", "trapped", "frontier", "long"] {
        for size in ["2x1x2", "4x7x13", "30x30x30", "50x33x64"] {
            commands.push(format!("gen --kind {kind} --size {size} --count 3 --seed 7"));
        }
    }
    let fnv = |text: String| {
        text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    };
    let line = |command: &String| {
        format!("{:016x} {command}\n", fnv(run(&mut dungeon(command), "").success()))
    };
    insta::assert_snapshot!(commands.iter().map(line).collect::<String>());
}

#[test]
fn every_kind_is_valid_and_keeps_its_promise_at_every_size() {
    let rng = &mut SeededRng::new(1);
    let sides = [1, 2, 3, 4, 7, 12, 13, 24];
    let mut all = Vec::new();
    for at in positions(cube(sides.len())).skip(1) {
        let size = from_sides([sides[at.level], sides[at.row], sides[at.column]]);
        for kind in Kind::all().filter(|kind| volume(size) >= kind.least_volume()) {
            let map = kind.make(size, rng);
            let is_trapped = oracle::outcome(&map) == Outcome::Trapped;
            assert!(kind == Kind::Random || is_trapped == (kind == Kind::Trapped), "{kind} {size}");
            all.push(map);
        }
    }
    all.extend(every_kind(cube(30), rng));
    let verdict = run(&mut dungeon("validate"), batch_text(&all)).success();
    assert_eq!(verdict, format!("<stdin>: valid, {} case(s)\n", all.len()));
}

#[test]
fn the_frontier_kind_is_far_wider_than_an_open_box() {
    let widest = |map: &Map| {
        let mut layers: HashMap<u32, usize> = HashMap::new();
        oracle::distances(map)
            .iter()
            .for_each(|&(_, distance)| *layers.entry(distance).or_default() += 1);
        layers.into_values().max().unwrap()
    };
    let map = Kind::Frontier.make(cube(30), &mut SeededRng::new(1));
    let (start, exit) = (map.find(Cell::Start).unwrap(), map.find(Cell::Exit).unwrap());
    let open = Map::filled(cube(30), Cell::Open).with_ends(start, exit);
    assert!(widest(&map) > 2 * widest(&open), "{} against {}", widest(&map), widest(&open));
}

#[test]
fn the_long_kind_takes_over_ten_thousand_minutes() {
    let minutes = oracle::outcome(&Kind::Long.make(cube(30), &mut SeededRng::new(1))).minutes();
    assert_eq!(minutes, Some(10_571));
}

#[test]
fn rock_sets_the_share_of_rock() {
    for (rock, expected) in [("0", 0..=0), ("0.5", 13_000..=14_000), ("1", 26_998..=26_998)] {
        let text = run(dungeon("gen --size 30x30x30 --rock").arg(rock), "").success();
        assert!(expected.contains(&text.matches('#').count()));
    }
    assert_eq!(run(&mut dungeon("gen --count 0"), "").success(), "0 0 0\n");
}

#[test]
fn impossible_requests_are_wrong_usage() {
    for (options, message) in [
        ("--size 1x1x1", "at least 2 cells"),
        ("--size 1x1x2 --kind trapped", "at least 3 cells"),
        ("--size 129x1x1", "from 1 to 128"),
        ("--size 3x4", "such as 3x4x5"),
        ("--rock 1.5", "from 0 to 1"),
        ("--rock NaN", "from 0 to 1"),
        ("--rock 0.5 --kind maze", "--kind random only"),
    ] {
        assert_eq!(run(&mut dungeon(&format!("gen {options}")), "").failure(2, message), "");
    }
}

//! Both engines, on each instruction set, against the oracle.

use dungeon_cli::dungeon::map::{Map, batch_text, cube, from_sides, position, positions, volume};
use dungeon_cli::dungeon::solve::AnyDungeon;
use dungeon_cli::dungeon::storage::{LargeDungeon, new_large};
use dungeon_cli::generate::{Kind, SeededRng, every_dungeon, random, sizes_of_volume};
use dungeon_core::{Cell, Dungeon, Outcome, Parser, Position, Size};
use dungeon_tests::cases::{every_kind, scattered};
use dungeon_tests::oracle;
use dungeon_tests::properties::{Step, steps, wide_steps};

/// One storage takes all the cases, so whatever one leaves behind meets the next.
#[track_caller]
fn assert_all_agree(maps: &[Map]) {
    let text = batch_text(maps).into_bytes();
    let parser = Parser::new(Dungeon::CAPACITY);
    let engines = [
        ("queue", steps(&text, text.len(), parser, &mut Dungeon::new(), Dungeon::outcome)),
        ("wide", wide_steps(&text, text.len(), false)),
        ("portable wide", wide_steps(&text, text.len(), true)),
    ];
    for (case, map) in maps.iter().enumerate() {
        let expected = [Step::Header(map.size()), Step::Answer(oracle::outcome(map))];
        for (name, steps) in &engines {
            assert_eq!(steps[2 * case..][..2], expected, "the {name} engine on\n{}", map.text());
        }
    }
}

#[test]
fn every_dungeon_of_up_to_nine_cells() {
    let maps: Vec<_> = (2..=9).flat_map(sizes_of_volume).flat_map(every_dungeon).collect();
    // For n cells: the sizes, times n(n - 1) places for the ends, times 2^(n - 2) for the rock.
    assert_eq!(maps.len(), 6 + 36 + 288 + 480 + 4_320 + 4_032 + 35_840 + 55_296);
    assert_all_agree(&maps);
}

#[test]
fn random_dungeons_of_every_size() {
    let rng = &mut SeededRng::new(1);
    for (count, longest) in [(5_000, 5), (4_000, 9), (1_000, 16), (400, 30)] {
        assert_all_agree(&scattered(count, longest, rng));
    }
}

#[test]
fn sides_of_one_two_and_thirty_in_every_order() {
    let rng = &mut SeededRng::new(2);
    let sides = [1, 2, 29, 30];
    for at in positions(cube(sides.len())).skip(1) {
        let size = from_sides([sides[at.level], sides[at.row], sides[at.column]]);
        assert_all_agree(&every_kind(size, rng));
    }
}

#[test]
fn corridors_of_thousands_of_moves() {
    let rng = &mut SeededRng::new(3);
    let maps = [Kind::Snake, Kind::Maze].repeat(6).into_iter().map(|kind| kind.make(cube(30), rng));
    let maps: Vec<_> = maps.collect();
    assert_eq!(oracle::outcome(&maps[0]), Outcome::Escaped(6973));
    assert_all_agree(&maps);
}

/// These change from narrow to wide late, or never, or are cut off on the way.
#[test]
fn corridors_with_halls_holes_and_blocks() {
    let rng = &mut SeededRng::new(4);
    let mut maps = Vec::new();
    for round in 0..120 {
        let mut map = [Kind::Snake, Kind::Maze][round % 2].make(cube(30 - round % 7), rng);
        let size = map.size();
        let (holes, blocks) = (0.02 * rng.fraction(), 0.001 * rng.fraction());
        let hall = rng.below(size.levels)..rng.below(size.levels);
        for at in positions(size) {
            match map[at] {
                Cell::Rock if hall.contains(&at.level) || rng.chance(holes) => {
                    map[at] = Cell::Open;
                }
                Cell::Open if rng.chance(blocks) => map[at] = Cell::Rock,
                _ => {}
            }
        }
        maps.push(map);
    }
    assert_all_agree(&maps);
}

#[test]
fn a_small_case_after_a_large_one() {
    let rng = &mut SeededRng::new(5);
    let mut maps = Vec::new();
    for longest in [3, 8, 12, 20].repeat(10) {
        maps.push(Kind::Open.make(cube(30), rng));
        maps.extend(scattered(8, longest, rng));
    }
    assert_all_agree(&maps);
}

/// A debug assertion in the queue fails this test if a push ever finds it full.
#[test]
fn the_widest_frontiers_fit_the_queues() {
    let rng = &mut SeededRng::new(6);
    let mut maps: Vec<_> = (0..4).map(|_| Kind::Frontier.make(cube(30), rng)).collect();
    for (level, row, column) in [(14, 14, 0), (14, 0, 14), (0, 14, 14), (14, 14, 14)] {
        let middle = Position::new(level, row, column);
        maps.push(Map::filled(cube(30), Cell::Open).with_ends(middle, Position::new(29, 29, 29)));
    }
    // The queue engine searches from the exit.
    let swapped = |map: &Map| {
        map.clone().with_ends(map.find(Cell::Exit).unwrap(), map.find(Cell::Start).unwrap())
    };
    assert_all_agree(&maps.iter().map(swapped).collect::<Vec<_>>());
    assert_all_agree(&maps);
}

#[test]
fn large_dungeons_with_rows_of_several_segments() {
    let rng = &mut SeededRng::new(7);
    let mut maps = scattered(6, 70, rng);
    for columns in [31, 32, 33, 63, 64, 65, 96, 97, 127, 128] {
        maps.extend(every_kind(Size::new(3, 4, columns), rng));
        maps.push(random(Size::new(columns, 129 - columns, 2), 0.2, rng));
    }
    let size = Size::new(128, 128, 3);
    maps.push(
        Map::filled(size, Cell::Open)
            .with_ends(position(size, volume(size) - 1), position(size, 0)),
    );
    let step = |map| [Step::Header(Map::size(map)), Step::Answer(oracle::outcome(map))];
    let expected: Vec<_> = maps.iter().flat_map(step).chain([Step::End, Step::End]).collect();
    for chunk in [1, 1000, usize::MAX] {
        let (text, parser) = (batch_text(&maps), Parser::new(LargeDungeon::CAPACITY));
        assert_eq!(
            steps(text.as_bytes(), chunk, parser, &mut *new_large(), AnyDungeon::outcome),
            expected
        );
    }
}

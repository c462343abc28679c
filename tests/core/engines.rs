//! Both engines, on each instruction set, against the oracle.

use dungeon_core::{Cell, Dungeon, Outcome, Parser, Position, Size, WideDungeon};
use dungeon_host::dungeon::map::{
    Map, batch_text, coordinates, cube, from_sides, position, positions, volume,
};
use dungeon_host::dungeon::solve::AnyDungeon;
use dungeon_host::dungeon::storage::{LargeDungeon, new_large};
use dungeon_host::generate::{Kind, SeededRng, every_dungeon, random, sizes_of_volume};
use dungeon_tests::cases::{every_kind, halls, joined, scattered};
use dungeon_tests::oracle;
use dungeon_tests::properties::{Step, check_wide, large_wide_steps, steps, wide_steps};

#[track_caller]
fn assert_all_agree(maps: &[Map]) {
    check_wide(maps);
    let (text, parser) = (batch_text(maps).into_bytes(), Parser::new(Dungeon::CAPACITY));
    let queue = steps(&text, text.len(), parser, &mut Dungeon::new(), Dungeon::outcome);
    assert_eq!(queue, wide_steps(Parser::new, &text, text.len(), false));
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

/// These change from the walk to the sweep late, or never, or are cut off on the way.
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
        assert_eq!(large_wide_steps(Parser::new, text.as_bytes(), chunk, false), expected);
    }
}

#[test]
fn sides_at_each_change_of_layout_and_a_small_case_after_each() {
    let (rng, mut maps) = (&mut SeededRng::new(8), Vec::new());
    for side in [30, 31, 32, 33, 62, 63, 64, 65, 96, 97, 127, 128] {
        for sides in [[side, 5, 9], [5, side, 9], [9, 5, side], [2, side, side], [side, side, 3]] {
            maps.extend(every_kind(from_sides(sides), rng));
            maps.extend(scattered(3, 12, rng));
        }
    }
    maps.extend([31, 33, 65].into_iter().flat_map(|side| every_kind(cube(side), rng)));
    maps.extend([Kind::Maze.make(cube(128), rng), random(cube(128), 0.6, rng)]);
    maps.extend(scattered(20, 40, rng));
    check_wide(&maps);
}

/// These go from one phase to the other and back, at every kind of moment.
#[test]
fn mixtures_of_corridors_and_halls() {
    let (rng, mut small, mut large) = (&mut SeededRng::new(9), Vec::new(), Vec::new());
    for (maps, side, times) in [(&mut small, 29, 4), (&mut large, 45, 1)] {
        for (first, second) in
            Kind::all().flat_map(|first| Kind::all().map(move |second| (first, second)))
        {
            maps.extend((0..times).map(|_| joined(first, second, side, rng)));
        }
        maps.extend((0..20 * times).map(|round| halls(side, 2 + round % 9, rng)));
        maps.extend((0..60 * times).map(|_| random(cube(side), 0.64 + 0.06 * rng.fraction(), rng)));
    }
    check_wide(&small);
    check_wide(&large);
}

#[test]
fn the_wide_engine_solves_the_same_case_again() {
    let map = joined(Kind::Snake, Kind::Open, 30, &mut SeededRng::new(10));
    let (parser, mut wide) = (Parser::new(cube(30)), WideDungeon::new());
    steps(map.text().as_bytes(), 999, parser, &mut wide, |wide| wide.solve().unwrap());
    assert_eq!([wide.clone().solve(), wide.solve()], [Ok(oracle::outcome(&map)); 2]);
}

#[test]
fn a_wide_storage_that_comes_in_the_middle_of_a_case_is_refused() {
    let (mut parser, mut first, mut second) =
        (Parser::new(cube(30)), WideDungeon::new(), WideDungeon::new());
    let mut text = &b"1 2 9\nS........\n"[..];
    while parser.push(&mut text, &mut first).unwrap().is_some() {}
    assert!(parser.push(&mut &b"........E\n"[..], &mut second).is_err());
    assert!(first.solve().is_err() && second.solve().is_err());
}

/// Open space mostly has a direct route, which needs no search. One wall with one door stops that.
#[test]
fn open_space_with_a_detour() {
    let (rng, mut maps) = (&mut SeededRng::new(11), Vec::new());
    for sides in [[30; 3], [9, 31, 62], [40, 20, 63], [6, 128, 128]] {
        for _ in 0..8 {
            let (size, axis) = (from_sides(sides), rng.below(3));
            let mut map = random(size, 0.1 * rng.fraction(), rng);
            let wall: Vec<_> =
                positions(size).filter(|&at| coordinates(at)[axis] == sides[axis] / 2).collect();
            let door = wall[rng.below(wall.len())];
            for at in wall.into_iter().filter(|&at| at != door) {
                map[at] = if map[at] == Cell::Open { Cell::Rock } else { map[at] };
            }
            maps.push(map);
        }
    }
    check_wide(&maps[..8]);
    check_wide(&maps);
}

//! Several exits, blocks and rows of bits, against the oracle.

use std::iter::successors;

use dungeon_core::{
    Cell, Direction, Dungeon, FixedDungeon, GridError, Outcome, Position, Size, Word, slots,
};
use dungeon_host::dungeon::map::{Map, cube, positions};
use dungeon_host::dungeon::solve::AnyDungeon as _;
use dungeon_host::generate::{Kind, SeededRng, random};
use dungeon_tests::cases::scattered;
use dungeon_tests::oracle::distances_from;

use crate::steps::{any_cell, finish};

type Flat = FixedDungeon<u16, 2, 16, 16, { slots(2, 16) }>;

fn colour(at: Position) -> usize {
    (at.level + at.row + at.column) % 2
}

/// From 1 to 16 cells, which may be rock. Half of the time, they have one colour.
fn any_exits(map: &Map, rng: &mut SeededRng) -> Vec<Position> {
    let count = 1 + rng.below(4) * rng.below(6);
    let mut exits: Vec<_> = (0..count).map(|_| any_cell(map, rng)).collect();
    if rng.chance(0.5) {
        let first = colour(exits[0]);
        exits.retain(|&exit| colour(exit) == first);
    }
    exits
}

/// The cells that `moves` lead through, with `from` as the first.
pub fn cells_along(from: Position, moves: impl Iterator<Item = Direction>) -> Vec<Position> {
    let mut cells = vec![from];
    moves.for_each(|direction| cells.push(cells.last().unwrap().step(direction).unwrap()));
    cells
}

/// No move enters rock or leaves an exit. Each distance is the oracle's, and each cell that is
/// promised one has it. Says whether the labels lead from `from` to an exit.
fn check_labels<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &FixedDungeon<W, L, R, C, S>,
    (map, from, exits): (&Map, Position, &[Position]),
) -> bool {
    let fewest = distances_from(map, exits);
    let has_one_colour = exits.iter().all(|&exit| colour(exit) == colour(exits[0]));
    // A block may have broken the trail that `distance_from` walks, which begins with `next_move`.
    let arrives = |at| {
        let moves = dungeon.moves_from(at, dungeon.next_move(at).unwrap_or(Direction::Up));
        moves.is_some_and(|moves| exits.contains(cells_along(at, moves).last().unwrap()))
    };
    let mut has_moves = false;
    for at in positions(map.size()) {
        let distance = dungeon.distance_from(at);
        assert!(distance.is_none() || distance == fewest.get(&at).copied(), "{at:?}");
        if let Some(moves) = dungeon.moves_from(at, Direction::ALL[at.row % 6]) {
            let cells = cells_along(at, moves);
            assert!(cells.iter().all(|&cell| map[cell] != Cell::Rock), "a move enters rock");
            let (_, before_the_last) = cells.split_last().unwrap();
            assert!(!before_the_last.iter().any(|cell| exits.contains(cell)), "it leaves an exit");
            assert!(!has_one_colour || arrives(at) == distance.is_some(), "{at:?}");
            has_moves = true;
        }
    }
    // With any heading, moves that arrive are a shortest route wherever that is promised.
    for at in positions(map.size()) {
        let is_promised = has_one_colour || at == from || dungeon.distance_from(at).is_some();
        for moves in Direction::ALL.into_iter().filter_map(|to| dungeon.moves_from(at, to)) {
            let cells = cells_along(at, moves);
            if is_promised && exits.contains(cells.last().unwrap()) {
                assert_eq!(cells.len() as u32 - 1, fewest[&at], "{at:?}");
            }
        }
    }
    for &exit in exits.iter().filter(|&&exit| has_moves && map[exit] != Cell::Rock) {
        assert_eq!(dungeon.distance_from(exit), Some(0));
    }

    let by_next_move = successors(Some(from), |&at| at.step(dungeon.next_move(at)?)).collect();
    let with_heading = |heading| Some(cells_along(from, dungeon.moves_from(from, heading)?));
    for cells in Direction::ALL.into_iter().filter_map(with_heading).chain([by_next_move]) {
        for cell in cells.into_iter().filter(|&cell| arrives(cell)) {
            assert_eq!(dungeon.distance_from(cell), Some(fewest[&cell]));
        }
    }
    dungeon.distance_from(from).is_some()
}

/// Blocks cells at any moment of a search, and after it.
fn check_blocks<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
    maps: Vec<Map>,
    rng: &mut SeededRng,
) {
    let (count, mut reports, mut whole_trails) = (maps.len(), 0, 0);
    for mut map in maps {
        dungeon.load(&map);
        let (from, exits, rate) = (any_cell(&map, rng), any_exits(&map, rng), rng.fraction() / 2.0);
        dungeon.start_search_to(from, &exits).unwrap();
        let (mut steps_after_the_end, mut has_lost_a_label) = (0..6, false);
        loop {
            if rng.chance(rate) {
                let wall = any_cell(&map, rng);
                has_lost_a_label |= dungeon.moves_from(wall, Direction::Up).is_some();
                dungeon.block(wall).unwrap();
                map[wall] = Cell::Rock;
                whole_trails += usize::from(check_labels(dungeon, (&map, from, &exits)));
            }
            let step = dungeon.step();
            assert_eq!(step.is_err(), has_lost_a_label);
            if let Ok(Some(outcome)) = step {
                assert_eq!(outcome.minutes(), distances_from(&map, &exits).get(&from).copied());
                assert_eq!(dungeon.distance_from(from), outcome.minutes());
                reports += 1;
            }
            if step != Ok(None) && steps_after_the_end.next().is_none() {
                break;
            }
        }
        assert_eq!(dungeon.map(), map, "the cells, the start and the exit");
    }
    assert!(reports > count && whole_trails > count / 4, "{reports} and {whole_trails}");
}

#[test]
fn the_search_finds_the_nearest_exit_of_either_colour() {
    let (rng, mut dungeon) = (&mut SeededRng::new(1), Dungeon::new());
    for map in [scattered(1_500, 7, rng), scattered(10, 30, rng)].concat() {
        dungeon.load(&map);
        let (from, exits) = (any_cell(&map, rng), any_exits(&map, rng));
        let fewest = distances_from(&map, &exits).get(&from).copied();
        dungeon.start_search_to(from, &exits).unwrap();
        assert_eq!((finish(&mut dungeon).minutes(), dungeon.distance_from(from)), (fewest, fewest));
        check_labels(&dungeon, (&map, from, &exits));
        for at in positions(map.size()) {
            let end = dungeon
                .moves_from(at, Direction::West)
                .and_then(|moves| cells_along(at, moves).pop());
            assert!(end.is_none_or(|end| exits.contains(&end)), "all moves lead to an exit");
        }
        if let Some(moves) = dungeon.moves_from(from, Direction::Up) {
            assert_eq!(Some(moves.clone().count() as u32), fewest);
            let cells = cells_along(from, moves);
            assert!(exits.contains(cells.last().unwrap()));
            assert!(cells.into_iter().all(|cell| dungeon.distance_from(cell).is_some()));
        }
        assert_eq!((dungeon.map(), dungeon.outcome()), (map.clone(), map.outcome()));
    }
}

#[test]
fn a_corridor_with_exits_of_both_colours_has_no_false_distance() {
    let (mut dungeon, column) = (Dungeon::new(), |column| Position::new(0, 0, column));
    dungeon.reset(Size::new(1, 1, 7), Cell::Open).unwrap();
    dungeon.start_search_to(column(0), &[column(3), column(6)]).unwrap();
    finish(&mut dungeon);
    let distances = [0, 1, 2, 3, 4, 5, 6].map(|at| dungeon.distance_from(column(at)));
    assert_eq!(distances, [Some(3), Some(2), Some(1), Some(0), Some(1), None, Some(0)]);
    assert_eq!(dungeon.moves_from(column(6), Direction::West).unwrap().next(), None);
}

#[test]
fn a_cell_has_no_distance_if_another_heading_would_take_longer() {
    let mut dungeon = Dungeon::new();
    let cell = |row, column| Position::new(0, row, column);
    dungeon.reset(Size::new(1, 5, 5), Cell::Open).unwrap();
    dungeon.start_search_to(cell(0, 0), &[cell(2, 2), cell(2, 3)]).unwrap();
    finish(&mut dungeon);
    assert_eq!(dungeon.moves_from(cell(0, 3), Direction::West).unwrap().count(), 3);
    assert_eq!(dungeon.distance_from(cell(0, 3)), None);
}

#[test]
fn after_a_block_the_moves_with_a_heading_may_arrive_where_there_is_no_distance() {
    let mut dungeon = Dungeon::new();
    let cell = |row, column| Position::new(0, row, column);
    dungeon.reset(Size::new(1, 3, 2), Cell::Open).unwrap();
    dungeon.start_search_to(cell(0, 0), &[cell(2, 1)]).unwrap();
    finish(&mut dungeon);
    dungeon.block(cell(1, 1)).unwrap();
    let moves = dungeon.moves_from(cell(0, 0), Direction::South).unwrap();
    assert_eq!(cells_along(cell(0, 0), moves).pop(), Some(cell(2, 1)));
    assert_eq!(dungeon.distance_from(cell(0, 0)), None);
}

#[test]
fn exits_of_one_colour_take_one_search_and_others_at_most_three() {
    let mut dungeon = Dungeon::new();
    dungeon.reset(Size::new(1, 1, 30), Cell::Open).unwrap();
    let mut steps = |columns: &[usize]| {
        let exits: Vec<_> = columns.iter().map(|&column| Position::new(0, 0, column)).collect();
        dungeon.start_search_to(Position::new(0, 0, 0), &exits).unwrap();
        (1..).find(|_| dungeon.step().unwrap().is_some()).unwrap()
    };
    let one = steps(&[29]);
    assert!(steps(&[29, 27]) <= one && steps(&[29, 28]) <= 2 * one && steps(&[28, 29]) <= 3 * one);
}

#[test]
fn blocks_during_and_after_a_search_never_make_an_answer_false() {
    let rng = &mut SeededRng::new(2);
    check_blocks(&mut Dungeon::new(), scattered(1_500, 6, rng), rng);
    let size =
        |rng: &mut SeededRng| Size::new(1 + rng.below(2), 2 + rng.below(15), 2 + rng.below(15));
    let flat = (0..1_000).map(|_| random(size(rng), 0.4 * rng.fraction(), rng)).collect();
    check_blocks(&mut Flat::new(), flat, rng);
}

#[test]
fn a_block_stops_the_search_only_if_that_has_reached_the_cell() {
    let map = Kind::Open.make(cube(5), &mut SeededRng::new(3));
    let (mut dungeon, mut stopped) = (Dungeon::new(), 0);
    for (wall, steps) in positions(cube(5)).flat_map(|wall| (0..30).map(move |n| (wall, n))) {
        dungeon.load(&map);
        dungeon.solve().unwrap();
        dungeon.start_search(dungeon.start().unwrap()).unwrap();
        (0..steps).for_each(|_| _ = dungeon.step());
        let has_label = |dungeon: &Dungeon, at| dungeon.moves_from(at, Direction::Up).is_some();
        let before: Vec<_> = positions(cube(5)).filter(|&at| has_label(&dungeon, at)).collect();
        dungeon.block(wall).unwrap();
        assert!(before.iter().all(|&at| has_label(&dungeon, at) == (at != wall)));
        assert_eq!(dungeon.step().is_err(), before.contains(&wall));
        stopped += usize::from(before.contains(&wall));
    }
    assert!(stopped > 1_000);
}

#[test]
fn bad_exits_and_cells_are_refused_and_change_nothing() {
    let (mut dungeon, at, outside) = (Flat::new(), Position::new(0, 0, 0), Position::new(0, 2, 0));
    assert_eq!((dungeon.row(0, 0), dungeon.set_row(0, 0, 1)), (None, Err(GridError::Outside)));
    dungeon.reset(Size::new(1, 2, 3), Cell::Open).unwrap();
    dungeon.start_search_to(at, &[Position::new(0, 1, 2); 16]).unwrap();
    assert_eq!(dungeon.start_search_to(at, &[at; 17]), Err(GridError::TooManyExits));
    assert_eq!(dungeon.start_search_to(at, &[]), Err(GridError::NoExit));
    assert_eq!(dungeon.start_search_to(at, &[at, outside]), Err(GridError::Outside));
    assert_eq!(dungeon.start_search_to(outside, &[at]), Err(GridError::Outside));
    assert_eq!(dungeon.block(outside), Err(GridError::Outside));
    for (level, row) in [(1, 0), (0, 2), (usize::MAX, usize::MAX)] {
        assert_eq!(
            (dungeon.row(level, row), dungeon.set_row(level, row, 0)),
            (None, Err(GridError::Outside))
        );
    }
    while dungeon.step().unwrap().is_none() {}
    assert_eq!(
        (dungeon.step(), dungeon.distance_from(outside)),
        (Ok(Some(Outcome::Escaped(3))), None)
    );
}

#[test]
fn a_row_of_bits_is_the_same_as_its_cells() {
    let (rng, mut dungeon) = (&mut SeededRng::new(4), Dungeon::new());
    for mut map in scattered(300, 30, rng) {
        dungeon.load(&map);
        dungeon.solve().unwrap();
        for end in [dungeon.start().unwrap(), dungeon.exit().unwrap(), any_cell(&map, rng)] {
            let cells = (0..map.size().columns).map(|at| Position::new(end.level, end.row, at));
            let bits = cells.clone().map(|at| u32::from(map[at] != Cell::Rock) << at.column).sum();
            assert_eq!(dungeon.row(end.level, end.row), Some(bits));
            let search = dungeon.step();
            dungeon.set_row(end.level, end.row, bits | (u32::MAX << map.size().columns)).unwrap();
            assert_eq!(dungeon.step(), search, "that is no change");

            let open = ((rng.below(1 << 16) << 16) | rng.below(1 << 16)) as u32;
            dungeon.set_row(end.level, end.row, open).unwrap();
            assert!(dungeon.row(end.level, end.row) == Some(bits) || dungeon.step().is_err());
            for at in cells {
                map[at] = match ((open >> at.column) & 1, map[at]) {
                    (0, _) => Cell::Rock,
                    (_, Cell::Rock) => Cell::Open,
                    (_, cell) => cell,
                };
            }
            assert_eq!(dungeon.map(), map);
        }
    }
}

#[test]
fn only_a_route_with_no_heading_may_turn_back_first() {
    use Direction::{East, North, South, Up, West};

    let (mut dungeon, at) = (Dungeon::new(), Position::new(0, 1, 1));
    let mut moves = |exit, heading| {
        dungeon.reset(cube(3), Cell::Open).unwrap();
        dungeon.start_search_to(at, &[exit]).unwrap();
        finish(&mut dungeon);
        (dungeon.moves_from(at, heading).unwrap().collect::<Vec<_>>(), dungeon.next_move(at))
    };
    assert_eq!(moves(Position::new(0, 0, 2), South), (vec![East, North], Some(East)));
    assert_eq!(moves(Position::new(0, 0, 1), South), (vec![North], Some(North)));
    assert_eq!(moves(Position::new(1, 1, 0), East), (vec![Up, West], Some(West)));
}

//! What each call keeps, changes and ends, in any order of calls, against a plain list of cells.

use dungeon_core::{Cell, Direction, FixedDungeon, GridError, Outcome, Position, Size, slots};
use dungeon_host::dungeon::map::{CELLS, Map, positions};
use dungeon_host::generate::SeededRng;
use dungeon_tests::oracle::distances_from;

use crate::steps::any_cell;

type Small = FixedDungeon<u8, 3, 4, 5, { slots(3, 4) }>;

/// All that a caller can see of a search: each cell's moves and distance, and its next steps.
#[derive(Debug, PartialEq)]
struct Search {
    moves: Vec<Option<Vec<Direction>>>,
    distances: Vec<Option<u32>>,
    steps: Vec<Result<Option<Outcome>, GridError>>,
}

impl Search {
    fn of(dungeon: &Small) -> Self {
        let cells = || positions(dungeon.size());
        let moves = |at| dungeon.moves_from(at, Direction::West).map(Iterator::collect);
        let mut copy = dungeon.clone();
        Self {
            moves: cells().map(moves).collect(),
            distances: cells().map(|at| dungeon.distance_from(at)).collect(),
            steps: (0..60).map(|_| copy.step()).collect(),
        }
    }

    fn is_gone(&self) -> bool {
        self.moves.iter().all(Option::is_none)
            && self.distances.iter().all(Option::is_none)
            && self.steps[0] == Err(GridError::NoSearch)
    }
}

fn reset(dungeon: &mut Small, rng: &mut SeededRng) -> Map {
    let size = Size::new(1 + rng.below(3), 1 + rng.below(4), 1 + rng.below(5));
    let fill = CELLS[rng.below(4)];
    dungeon.reset(size, fill).unwrap();
    assert!(Search::of(dungeon).is_gone());
    Map::filled(size, if fill == Cell::Rock { Cell::Rock } else { Cell::Open })
}

/// Changes a cell or a row. That ends the search, unless all stays as it was.
fn change(dungeon: &mut Small, map: &mut Map, rng: &mut SeededRng) {
    let old_map = map.clone();
    let old_search = Search::of(dungeon);
    let at = any_cell(map, rng);
    if rng.chance(0.8) {
        let cell = CELLS[rng.below(4)];
        dungeon.set(at, cell).unwrap();
        if let Some(old_end) = map.find(cell).filter(|_| matches!(cell, Cell::Start | Cell::Exit)) {
            map[old_end] = Cell::Open;
        }
        map[at] = cell;
    } else {
        let open = (rng.below(256) | rng.below(256)) as u8;
        dungeon.set_row(at.level, at.row, open).unwrap();
        for column in 0..map.size().columns {
            let cell = &mut map[Position::new(at.level, at.row, column)];
            if (open >> column) & 1 == 0 {
                *cell = Cell::Rock;
            } else if *cell == Cell::Rock {
                *cell = Cell::Open;
            }
        }
    }
    let search = Search::of(dungeon);
    assert!(if *map == old_map { search == old_search } else { search.is_gone() });
}

fn make_each_refused_call(dungeon: &mut Small, map: &Map, rng: &mut SeededRng) {
    let before = Search::of(dungeon);
    let inside = any_cell(map, rng);
    let outside = Position::new(inside.level, map.size().rows, inside.column);
    assert_eq!(dungeon.reset(Size::new(1, 5, 1), Cell::Rock), Err(GridError::BadSize));
    assert_eq!(dungeon.set(outside, Cell::Exit), Err(GridError::Outside));
    assert_eq!(dungeon.set_row(0, outside.row, 0), Err(GridError::Outside));
    assert_eq!(dungeon.block(outside), Err(GridError::Outside));
    assert!(dungeon.start_search(outside).is_err() && dungeon.start_full_search(outside).is_err());
    assert_eq!(dungeon.start_search_to(inside, &[inside, outside]), Err(GridError::Outside));
    assert_eq!(dungeon.start_search_to(inside, &[inside; 17]), Err(GridError::TooManyExits));
    assert_eq!(dungeon.start_search_to(inside, &[]), Err(GridError::NoExit));
    assert_eq!(Search::of(dungeon), before);
}

/// Each kind of search ends the old one, and all but the flood leave a plan.
fn search(dungeon: &mut Small, map: &Map, rng: &mut SeededRng) {
    let mut from = any_cell(map, rng);
    let mut exits = Vec::from_iter(map.find(Cell::Exit));
    let started = match rng.below(5) {
        0 => dungeon.start_search(from),
        1 => dungeon.start_full_search(from),
        2 => {
            exits = vec![any_cell(map, rng), any_cell(map, rng)];
            dungeon.start_search_to(from, &exits)
        }
        3 => {
            let Some(start) = map.find(Cell::Start) else { return };
            from = start;
            dungeon.solve().map(drop)
        }
        _ => {
            let has_flooded = dungeon.flood(|_, _| {}).is_ok();
            assert_eq!(has_flooded, map.find(Cell::Start).is_some());
            assert!(!has_flooded || Search::of(dungeon).is_gone());
            return;
        }
    };
    assert_eq!(started, if exits.is_empty() { Err(GridError::NoExit) } else { Ok(()) });
    if started.is_ok() {
        let mut copy = dungeon.clone();
        let outcome = (0..60).find_map(|_| copy.step().unwrap()).unwrap();
        let fewest = distances_from(map, &exits).get(&from).copied();
        assert_eq!([outcome.minutes(), copy.distance_from(from)], [fewest; 2]);
        for _ in 0..rng.below(12) {
            dungeon.step().unwrap();
        }
    }
}

#[test]
fn each_call_changes_what_it_says_and_nothing_else() {
    let rng = &mut SeededRng::new(1);
    let mut dungeon = Small::new();
    for _ in 0..400 {
        let mut map = reset(&mut dungeon, rng);
        for _ in 0..30 {
            match rng.below(8) {
                0..3 => change(&mut dungeon, &mut map, rng),
                3..6 => search(&mut dungeon, &map, rng),
                6 => make_each_refused_call(&mut dungeon, &map, rng),
                _ => {
                    let at = any_cell(&map, rng);
                    dungeon.block(at).unwrap();
                    map[at] = Cell::Rock;
                }
            }
            assert_eq!(format!("{dungeon:#?}"), map.text());
            assert_eq!(
                [dungeon.start(), dungeon.exit()],
                [Cell::Start, Cell::Exit].map(|end| map.find(end))
            );
        }
    }
}

/// The cells that the moves from `from` lead through, with `from` as the first.
fn way(dungeon: &Small, from: Position, heading: Direction) -> Option<Vec<Position>> {
    Some(crate::robots::cells_along(from, dungeon.moves_from(from, heading)?))
}

#[test]
fn a_block_changes_only_the_moves_and_distances_whose_way_it_is_in() {
    let rng = &mut SeededRng::new(2);
    let mut dungeon = Small::new();
    for _ in 0..3_000 {
        let map = reset(&mut dungeon, rng);
        let [from, wall, exit, other_exit] = [(); 4].map(|()| any_cell(&map, rng));
        dungeon.start_search_to(from, &[exit, other_exit]).unwrap();
        while dungeon.step().unwrap().is_none() {}
        let before = dungeon.clone();
        dungeon.block(wall).unwrap();

        let is_in_the_way =
            |at, heading| way(&before, at, heading).is_some_and(|way| way.contains(&wall));
        let is_in_a_way = |at| Direction::ALL.into_iter().any(|heading| is_in_the_way(at, heading));
        for at in positions(map.size()).filter(|&at| at != wall) {
            for heading in Direction::ALL.into_iter().filter(|&heading| !is_in_the_way(at, heading))
            {
                assert_eq!(way(&dungeon, at, heading), way(&before, at, heading));
            }
            if !is_in_a_way(at) && !is_in_a_way(from) && before.distance_from(at).is_some() {
                assert_eq!(dungeon.distance_from(at), before.distance_from(at));
            }
        }
    }
}

#[test]
fn exits_of_both_colours_take_at_most_three_searches() {
    let rng = &mut SeededRng::new(3);
    let mut dungeon = Small::new();
    for _ in 0..3_000 {
        let map = reset(&mut dungeon, rng);
        let [from, one, other] = [(); 3].map(|()| any_cell(&map, rng));
        let mut steps = |exits: &[Position]| {
            dungeon.start_search_to(from, exits).unwrap();
            (1..).find(|_| dungeon.step().unwrap().is_some()).unwrap()
        };
        assert!(steps(&[one, other]) <= 3 * steps(&[one]).max(steps(&[other])));
    }
}

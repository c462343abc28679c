//! The search in steps, and following its labels.

use std::collections::HashMap;

use dungeon_core::{Cell, Direction, Dungeon, GridError, Outcome, Parser, Position, Size};
use dungeon_host::dungeon::map::{Map, cube, position, positions, volume};
use dungeon_host::dungeon::solve::AnyDungeon as _;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::{every_kind, scattered};
use dungeon_tests::oracle;

pub fn finish(dungeon: &mut Dungeon) -> Outcome {
    std::iter::repeat_with(|| dungeon.step().unwrap()).flatten().next().unwrap()
}

pub fn any_cell(map: &Map, rng: &mut SeededRng) -> Position {
    position(map.size(), rng.below(volume(map.size())))
}

/// The oracle's minutes to the exit, for each cell that has a way there.
fn minutes_to_exit(map: &Map) -> HashMap<Position, u32> {
    oracle::distances_from(map, &[map.find(Cell::Exit).unwrap()])
}

/// Each move that is given leads one minute nearer, to a cell that has a move too or is the exit.
/// So following the moves from any cell takes the oracle's minutes. Counts the cells with a move.
fn check_moves(dungeon: &Dungeon, minutes: &HashMap<Position, u32>) -> usize {
    let moves = positions(dungeon.size()).filter_map(|at| Some((at, dungeon.next_move(at)?)));
    let check = |&(at, direction): &(Position, _)| {
        let next = at.step(direction).unwrap();
        assert_eq!(minutes[&next] + 1, minutes[&at]);
        assert!(minutes[&next] == 0 || dungeon.next_move(next).is_some());
    };
    moves.inspect(check).count()
}

#[test]
fn any_pattern_of_steps_gives_the_answer_of_solve_and_true_moves_on_the_way() {
    let (rng, mut dungeon) = (&mut SeededRng::new(1), Dungeon::new());
    for map in [scattered(400, 9, rng), every_kind(cube(30), rng), scattered(40, 30, rng)].concat()
    {
        dungeon.load(&map);
        let (start, minutes) = (dungeon.start().unwrap(), minutes_to_exit(&map));
        // Searches that are left at any point must not disturb the next one.
        for _ in 0..rng.below(4) {
            let begin = [Dungeon::start_search, Dungeon::start_full_search][rng.below(2)];
            begin(&mut dungeon, any_cell(&map, rng)).unwrap();
            for _ in 0..rng.below(2 + volume(map.size()) / 20) {
                dungeon.step().unwrap();
            }
            check_moves(&dungeon, &minutes);
        }
        dungeon.start_search(start).unwrap();
        let outcome = finish(&mut dungeon);
        assert_eq!(dungeon.step(), Ok(Some(outcome)));
        assert_eq!([outcome, dungeon.solve().unwrap()], [oracle::outcome(&map); 2]);
        check_moves(&dungeon, &minutes);
        assert_eq!(dungeon.next_move(start).is_some(), outcome != Outcome::Trapped);
    }
}

#[test]
fn a_full_search_gives_a_move_from_every_cell_that_has_a_way_out() {
    let (rng, mut dungeon) = (&mut SeededRng::new(2), Dungeon::new());
    for map in [scattered(500, 8, rng), every_kind(cube(30), rng)].concat() {
        dungeon.load(&map);
        dungeon.set(dungeon.start().unwrap(), Cell::Open).unwrap();
        // It may be rock, or the exit.
        let (from, minutes) = (any_cell(&map, rng), minutes_to_exit(&map));
        dungeon.start_full_search(from).unwrap();
        assert_eq!(finish(&mut dungeon).minutes(), minutes.get(&from).copied());
        assert_eq!(check_moves(&dungeon, &minutes), minutes.len() - 1);
        assert_eq!(dungeon.next_move(Position::new(0, usize::MAX, usize::MAX)), None);
    }
}

#[test]
fn the_moves_from_every_reached_cell_take_the_oracle_s_minutes_and_keep_their_heading() {
    let (rng, mut dungeon) = (&mut SeededRng::new(4), Dungeon::new());
    for map in [scattered(300, 7, rng), every_kind(cube(9), rng)].concat() {
        dungeon.load(&map);
        let minutes = minutes_to_exit(&map);
        dungeon.start_full_search(any_cell(&map, rng)).unwrap();
        // Some searches are left half done.
        let steps = if rng.chance(0.5) { rng.below(20) } else { usize::MAX };
        let has_ended = (0..steps).any(|_| dungeon.step().unwrap().is_some());
        for (from, mut heading) in
            positions(map.size()).flat_map(|at| Direction::ALL.map(|to| (at, to)))
        {
            let Some(moves) = dungeon.moves_from(from, heading) else {
                assert!(
                    dungeon.next_move(from).is_none()
                        && !(has_ended && minutes.contains_key(&from))
                );
                continue;
            };
            let mut at = from;
            for direction in moves {
                let is_nearer =
                    |to| at.step(to).and_then(|to| minutes.get(&to)) == Some(&(minutes[&at] - 1));
                assert!(is_nearer(direction) && (direction == heading || !is_nearer(heading)));
                let is_back = at.step(direction).and_then(|to| to.step(heading)) == Some(at);
                assert!(
                    !is_back || Direction::ALL.into_iter().filter(|&to| is_nearer(to)).count() == 1
                );
                (at, heading) = (at.step(direction).unwrap(), direction);
            }
            assert_eq!(minutes[&at], 0);
        }
    }
}

#[test]
fn a_heading_saves_the_turn_that_next_move_makes() {
    use Direction::{North, West};

    let (mut parser, mut text) = (Parser::new(cube(3)), &b"1 2 3\nE.#\n..S\n"[..]);
    let (mut dungeon, start) = (Dungeon::new(), Position::new(0, 1, 2));
    while parser.push(&mut text, &mut dungeon).unwrap().is_some() {}
    assert!(dungeon.route().unwrap().unwrap().eq([West, West, North]));
    assert!(dungeon.moves_from(start, West).unwrap().eq([West, West, North]));
    assert_eq!(dungeon.next_move(Position::new(0, 1, 1)), Some(North));
}

#[test]
fn a_change_ends_the_search_at_any_point() {
    const MIDDLE: Position = Position::new(2, 2, 2);
    let changes: [fn(&mut Dungeon); 6] = [
        |dungeon| dungeon.set(MIDDLE, Cell::Rock).unwrap(),
        |dungeon| dungeon.set(MIDDLE, Cell::Exit).unwrap(),
        |dungeon| dungeon.reset(cube(5), Cell::Rock).unwrap(),
        |dungeon| dungeon.flood(|_, _| {}).unwrap(),
        |dungeon| {
            let (mut parser, mut text) = (Parser::new(cube(5)), &b"5 5 5\n"[..]);
            while parser.push(&mut text, dungeon).unwrap().is_some() {}
        },
        |dungeon| *dungeon = Dungeon::new(),
    ];
    let (map, mut dungeon) = (Kind::Open.make(cube(5), &mut SeededRng::new(3)), Dungeon::new());
    for (change, steps) in changes.iter().flat_map(|change| (0..40).map(move |n| (change, n))) {
        dungeon.load(&map);
        dungeon.start_full_search(MIDDLE).unwrap();
        (0..steps).for_each(|_| _ = dungeon.step().unwrap());
        dungeon.set(MIDDLE, Cell::Open).unwrap();
        assert!(dungeon.step().is_ok(), "the cell was open already");
        change(&mut dungeon);
        assert_eq!(dungeon.step(), Err(GridError::NoSearch));
        assert!(positions(cube(5)).all(|at| dungeon.moves_from(at, Direction::Up).is_none()));
    }
}

#[test]
fn a_search_needs_an_exit_and_a_cell_inside() {
    let (mut dungeon, at) = (Dungeon::new(), Position::new(0, 0, 0));
    dungeon.reset(Size::new(1, 1, 2), Cell::Open).unwrap();
    assert_eq!(dungeon.start_search(at), Err(GridError::NoExit));
    dungeon.set(at, Cell::Exit).unwrap();
    assert_eq!(dungeon.start_search(Position::new(0, 1, 0)), Err(GridError::Outside));
    dungeon.start_search(at).unwrap();
    assert_eq!(finish(&mut dungeon), Outcome::Escaped(0));
}

//! What the example's planner costs on a Cortex-M0, beside the usual flood. `--nocapture` prints the
//! figures of docs/micromouse.md.

use dungeon_host::generate::SeededRng;
use dungeon_tests::micromouse::Maze;

use super::manual::{is_within_a_tenth, stated};
use crate::programs::{build, emulate, flash_bytes, numbers};

const MOST_FOR_A_CALL: u32 = 5_000;

#[derive(Debug, Default)]
struct Cost {
    for_each_square: u32,
    squares: u32,
    longest_call: u32,
    longest_wait: u32,
    start: u32,
    planner_bytes: u32,
    ram: u32,
    flash: u32,
}

/// The form that `tests/chip/src/bin/mouse/main.rs` reads.
fn bytes_of(maze: &Maze) -> Vec<u8> {
    let walls = |square| (0..4).map(|side| u8::from(maze.has_wall(square, side)) << side).sum();
    let mut bytes = vec![maze.width, maze.goal.len() as u8];
    bytes.extend(maze.goal.iter().flat_map(|square| [square.x, square.y]));
    bytes.extend(maze.squares().map(|square| -> u8 { walls(square) }));
    bytes
}

fn cost_of(features: &str, mazes: &[Maze]) -> Cost {
    let program = build("mouse", features);
    let lines = emulate(&program, mazes.iter().flat_map(bytes_of).collect::<Vec<_>>());
    let numbers = numbers(&lines);
    let (contests, &[planner_bytes, ram]) = numbers.as_chunks() else { panic!("{numbers:?}") };
    assert_eq!(contests.len(), mazes.len());

    let flash = flash_bytes(&program);
    let mut cost = Cost { planner_bytes, ram, flash, ..Cost::default() };
    let (mut all_instructions, mut all_squares) = (0, 0);
    for (maze, &[start, total, call, wait, squares, last_run]) in mazes.iter().zip(contests) {
        assert_eq!(last_run as usize, maze.fewest_squares().unwrap_or(0));
        cost.start = cost.start.max(start);
        cost.longest_call = cost.longest_call.max(call);
        cost.longest_wait = cost.longest_wait.max(wait);
        all_instructions += total;
        all_squares += squares;
    }
    cost.for_each_square = all_instructions / all_squares;
    cost.squares = all_squares / mazes.len() as u32;
    cost
}

/// The manual's table has a column for each way to plan, and its figures must be true within 10%.
fn check_manual(features: &str, mazes: &[Maze], column: usize) -> Cost {
    let cost = cost_of(features, mazes);
    let in_a_spiral = cost_of(features, &[Maze::spiral(mazes[0].width)]);
    println!("mouse with [{features}]: {cost:?}, and in a spiral {in_a_spiral:?}");
    for (row, measured) in [
        ("Squares travelled", cost.squares),
        ("Instructions for each square", cost.for_each_square),
        ("The longest call", cost.longest_call.max(in_a_spiral.longest_call)),
        ("The longest wait", cost.longest_wait),
        ("The same, in a spiral", in_a_spiral.longest_wait),
        ("`start`", cost.start),
        ("The planner's bytes", cost.planner_bytes),
        ("RAM", cost.ram),
        ("Flash", cost.flash),
    ] {
        let stated = stated("micromouse", row)[column];
        assert!(is_within_a_tenth(stated, measured), "{row}: {measured}, and not {stated}");
    }
    cost
}

fn contests(side: u8, count: usize) -> Vec<Maze> {
    let rng = &mut SeededRng::new(1);
    (0..count).map(|_| Maze::like_a_contest(side, rng)).collect()
}

#[test]
fn a_classic_mouse_keeps_its_budgets() {
    let mazes = contests(16, 24);
    let cost = check_manual("small", &mazes, 0);
    assert!(cost.for_each_square <= 20_000 && cost.start <= 10_000 && cost.planner_bytes <= 1_200);
    let with_every_call = cost_of("small,every-call", &mazes);
    assert!(with_every_call.longest_call <= MOST_FOR_A_CALL && with_every_call.ram <= 2_048);
}

#[test]
fn a_half_size_mouse_keeps_its_budget_for_a_call() {
    let mazes = contests(32, 6);
    check_manual("", &mazes, 2);
    assert!(cost_of("every-call", &mazes).longest_call <= MOST_FOR_A_CALL);
}

#[test]
fn the_manual_gives_the_true_cost_of_a_flood() {
    check_manual("small,flood", &contests(16, 24), 1);
    check_manual("flood", &contests(32, 6), 3);
}

/// Few walls give the longest straights and the widest layers, and a full goal the most exits.
#[test]
fn no_maze_or_goal_makes_a_call_of_the_planner_too_long() {
    let rng = &mut SeededRng::new(1);
    for (features, side) in [("small,every-call", 16), ("every-call", 32)] {
        let mut mazes = vec![Maze::spiral(side)];
        for chance in [0.0, 0.05, 0.2, 0.35, 0.45] {
            let maze = Maze::scattered(side, side, chance, rng);
            mazes.push(maze.clone().with_any_goal(1, rng));
            mazes.push(maze.with_any_goal(16, rng));
        }
        let longest = cost_of(features, &mazes).longest_call;
        println!("mouse, {side}×{side}: {longest} in the longest call with other goals");
        assert!(longest <= MOST_FOR_A_CALL);
    }
}

//! The whole program. The stand-in checks each move, its drawing, and the last run.

use std::collections::HashSet;

use dungeon_host::generate::SeededRng;
use dungeon_tests::micromouse::Maze;
use dungeon_tests::planner::Square;
use dungeon_tests::program::run;

use super::simulator::{Simulator, mouse};

const PHASES: [&str; 4] = [
    "looking for a way to the goal",
    "looking for a shorter route",
    "going home",
    "running the best route",
];

/// The mouse goes through all four phases in this maze.
fn small_maze() -> Maze {
    Maze::scattered(9, 9, 0.35, &mut SeededRng::new(1))
}

#[test]
fn with_no_arguments_it_runs_to_the_middle_or_says_that_there_is_no_way() {
    let rng = &mut SeededRng::new(1);
    let small = (1..=6).flat_map(|width| (1..=6).map(move |height| (width, height)));
    let sizes: Vec<_> = small.chain([(16, 16); 24]).chain([(32, 32), (31, 32), (32, 9)]).collect();
    let mut ways = 0;
    for &(width, height) in &sizes {
        let maze = Maze::scattered(width, height, 0.25 + 0.2 * rng.fraction(), rng);
        Simulator::new(&maze).play();
        ways += usize::from(maze.fewest_squares().is_some());
    }
    assert!((25..sizes.len() - 10).contains(&ways), "both kinds of maze are common: {ways}");
    Simulator::new(&Maze::scattered(32, 32, 0.0, rng)).play();
}

#[test]
fn its_mean_score_in_a_contest_stays_low() {
    let rng = &mut SeededRng::new(1);
    let score = |_| {
        let maze = Maze::like_a_contest(16, rng);
        let mut simulator = Simulator::new(&maze);
        simulator.play();
        simulator.score()
    };
    let mean = (0..24).map(score).sum::<usize>() / 24;
    // This is a tenth above what is measured. Real mazes are harder than these.
    assert!(mean <= 180, "{mean}");
}

#[test]
fn its_arguments_give_the_goal() {
    let rng = &mut SeededRng::new(1);
    for (side, squares) in [(5, 1), (9, 2), (16, 1), (16, 9), (21, 4), (32, 16)] {
        let maze = Maze::with_corridors(side, rng).with_any_goal(squares, rng);
        let mut simulator = Simulator::new(&maze);
        simulator.has_arguments = true;
        simulator.play();
    }
}

#[test]
fn it_says_each_phase_and_leaves_true_walls_and_a_green_route_with_its_distances() {
    let maze = small_maze();
    let mut simulator = Simulator::new(&maze);
    simulator.play();
    assert_eq!(
        simulator.messages,
        [&PHASES[..], &["the green route is the shortest in the mouse's map"]].concat()
    );

    let fewest = maze.fewest_squares().unwrap();
    assert_eq!(simulator.colours.values().filter(|&colour| colour == "G").count(), fewest);
    assert_eq!((simulator.numbers[&Square::HOME], simulator.numbers.len()), (fewest, fewest + 1));
    assert!(simulator.walls.len() > fewest);
    assert!(simulator.walls.iter().all(|&(square, side)| maze.has_wall(square, side)));
}

#[test]
fn it_goes_on_from_home_after_a_reset_in_any_phase() {
    let maze = small_maze();
    let mut undisturbed = Simulator::new(&maze);
    undisturbed.play();
    let mut phases = HashSet::new();
    for moves in 1..=undisturbed.moves {
        let mut simulator = Simulator::new(&maze);
        simulator.reset_at = Some(moves);
        simulator.play();
        let reset = simulator.messages.iter().position(|line| line.starts_with("reset")).unwrap();
        phases.insert(simulator.messages[reset - 1].clone());
    }
    assert_eq!(phases, PHASES.map(str::to_owned).into());
}

#[test]
fn it_takes_back_a_false_wall_that_closes_the_only_way() {
    let corridor = Maze::scattered(1, 9, 0.0, &mut SeededRng::new(1));
    let mut simulator = Simulator::new(&corridor);
    simulator.false_wall = Some((Square::new(0, 2), 0));
    simulator.play();
    assert!(simulator.messages.iter().any(|line| line.starts_with("no way is left")));
    assert!(simulator.walls.iter().all(|&(square, side)| corridor.has_wall(square, side)));
}

#[test]
fn it_takes_back_a_false_wall_when_it_comes_by_again() {
    let mut hall = Maze::scattered(3, 5, 0.0, &mut SeededRng::new(1));
    hall.goal = vec![Square::new(0, 2)];
    let mut simulator = Simulator::new(&hall);
    simulator.has_arguments = true;
    simulator.false_wall = Some((Square::HOME, 0));
    simulator.play();
    assert_eq!(simulator.false_wall, None);
    assert!(simulator.messages.iter().all(|line| !line.starts_with("no way")));
    assert!(!simulator.walls.contains(&(Square::HOME, 0)));
}

#[test]
fn a_bad_goal_gets_an_error_that_names_it_before_the_mouse_moves() {
    let with = |arguments: &[&str]| run(mouse().args(arguments), "16\n8\n");
    for bad in ["3", "3,", "3,4,5", "3, 4", "3,4 3,5", "-1,0", "a,b", "", "--help", "\x1b[2J"] {
        let message = format!("the argument {bad:?} is not a square");
        assert_eq!(with(&["1,1", bad]).failure(2, &message), "");
    }
    let outside = "the square 3,8 is outside the maze (this maze is 16 wide and 8 high)";
    assert_eq!(with(&["3,7", "3,8"]).failure(2, outside), "mazeWidth\nmazeHeight\n");
    with(&["16,0"]).failure(2, "the square 16,0 is outside");
    with(&["1,1"; 17]).failure(2, "a goal must have 1 to 16 squares");
}

#[test]
fn it_stops_at_a_maze_that_is_too_large_and_at_a_reply_that_it_does_not_expect() {
    let with = |replies| run(&mut mouse(), replies);
    with("33\n16\n").failure(2, "1 to 32 squares");
    with("0\n16\n").failure(2, "1 to 32 squares");
    with("3\n3\nmaybe\n").failure(2, "\"maybe\" to wasReset");
    with("3\n3\nfalse\nfalse\ntrue\ntrue\nfalse\ncrash\n").failure(2, "\"crash\" to moveForward");
    with("3\n3\n").failure(2, "mms has stopped");
}

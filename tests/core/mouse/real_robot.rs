//! The planner in a robot that rolls while it plans.

use dungeon_host::generate::SeededRng;
use dungeon_tests::micromouse::Maze;
use dungeon_tests::planner::{Action, Heading, Move, Phase, Side, Square, Turn};

use super::driver::{Mouse, contests};

const ONE_SQUARE: Move = Move { turn: Turn::None, squares: 1 };

#[test]
fn it_may_read_its_run_ahead_and_report_each_square_at_any_time() {
    let rng = &mut SeededRng::new(1);
    for maze in contests(40, rng) {
        let mut mouse = Mouse::new(&maze);
        let most_steps = [1, 3, 200][rng.below(3)];
        for next in mouse.proved_route() {
            let turn = mouse.planner.place().heading.turn_to(next.heading);
            mouse.drive(Move { turn, squares: 1 });
            for _ in 0..rng.below(most_steps) {
                mouse.planner.step();
            }
        }
        let travelled = mouse.robot.travelled;
        assert_eq!((mouse.finish(), mouse.robot.travelled), (maze.fewest_squares(), travelled));
    }
}

#[test]
fn wrong_readings_and_walls_elsewhere_do_not_end_its_run_even_in_the_goal() {
    let rng = &mut SeededRng::new(1);
    for maze in contests(40, rng) {
        let mut mouse = Mouse::new(&maze);
        let route = mouse.proved_route();
        let is_elsewhere =
            |&at: &Square| at != Square::HOME && route.iter().all(|on| on.square != at);
        let elsewhere: Vec<Square> = maze.squares().filter(is_elsewhere).collect();
        let mut disturb = |mouse: &mut Mouse| {
            let glitch = mouse.read(|_| rng.chance(0.3));
            for _ in 0..5 {
                mouse.planner.see(glitch);
            }
            let square = elsewhere[rng.below(elsewhere.len())];
            mouse.planner.set_side(square, Heading::ALL[rng.below(4)], Side::Wall).unwrap();
        };
        for &next in &route {
            let Action::Drive(next_move) = mouse.ask() else { panic!("it has stopped") };
            mouse.drive(Move { squares: 1, ..next_move });
            assert_eq!(mouse.planner.place(), next);
            disturb(&mut mouse);
        }
        assert_eq!(mouse.ask(), Action::Finished);
        disturb(&mut mouse);
        assert_eq!(mouse.planner.step(), Action::Finished);
    }
}

#[test]
fn if_its_way_is_closed_it_goes_on_to_the_goal_by_another() {
    let hall = Maze::scattered(5, 5, 0.0, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&hall);
    let route = mouse.proved_route();
    mouse.drive(Move { turn: Heading::North.turn_to(route[0].heading), squares: 1 });
    mouse.planner.set_side(route[3].square, route[3].behind(), Side::Wall).unwrap();
    mouse.phases.clear();
    assert_eq!(mouse.finish(), Some(4));
    assert!(mouse.phases.iter().all(|&phase| phase == Phase::Running));
    assert_ne!(mouse.planner.place(), route[3]);
}

#[test]
fn it_may_brake_inside_the_goal_and_runs_again_if_it_leaves() {
    let corridor = Maze::scattered(1, 6, 0.0, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&corridor);
    mouse.finish();
    mouse.drive(ONE_SQUARE);
    assert_eq!(mouse.ask(), Action::Finished);
    mouse.drive(ONE_SQUARE);
    assert_eq!(mouse.ask(), Action::Drive(Move { turn: Turn::Back, squares: 4 }));
}

#[test]
fn the_sides_that_it_has_passed_are_open() {
    let corridor = Maze::scattered(1, 9, 0.0, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&corridor);
    mouse.planner.set_side(Square::new(0, 1), Heading::North, Side::Wall).unwrap();
    mouse.drive(Move { turn: Turn::None, squares: 3 });
    let sides = [0, 1, 2, 3].map(|y| mouse.planner.side(Square::new(0, y), Heading::North));
    assert_eq!(sides, [Side::Open, Side::Open, Side::Open, Side::Unseen]);
    assert_eq!(mouse.finish(), Some(4));
}

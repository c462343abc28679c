//! The planner alone, as a robot's control loop drives it.

use dungeon_core::slots;
use dungeon_host::generate::SeededRng;
use dungeon_tests::micromouse::Maze;
use dungeon_tests::planner::{
    Action, Error, Heading, Move, Phase, Place, Planner, Planner16, Planner32, Side, Square, Turn,
    Walls,
};

use super::driver::Mouse;

fn true_side(maze: &Maze, square: Square, side: usize) -> Side {
    if maze.has_wall(square, side) { Side::Wall } else { Side::Open }
}

fn any_maze(longest: usize, rng: &mut SeededRng) -> Maze {
    let [width, height] = [(); 2].map(|()| 1 + rng.below(longest) as u8);
    let maze = match rng.below(2) {
        0 => Maze::with_corridors(width.max(2), rng),
        _ => Maze::scattered(width, height, 0.5 * rng.fraction(), rng),
    };
    let goal_squares = [1, 1, 2, 4, 16][rng.below(5)];
    maze.with_any_goal(goal_squares, rng)
}

#[test]
fn its_last_run_is_a_shortest_one_to_any_goal_and_its_map_holds_only_what_it_has_seen() {
    let rng = &mut SeededRng::new(1);
    let (mut no_ways, mut unseen) = (0, 0);
    for _ in 0..600 {
        let maze = any_maze(32, rng);
        let mut mouse = Mouse::new(&maze);
        assert_eq!(mouse.finish(), maze.fewest_squares());
        no_ways += usize::from(maze.fewest_squares().is_none());
        for (square, side) in maze.squares().flat_map(|at| (0..4).map(move |side| (at, side))) {
            match mouse.planner.side(square, Heading::ALL[side]) {
                Side::Unseen => unseen += 1,
                seen => assert_eq!(seen, true_side(&maze, square, side)),
            }
        }
    }
    assert!(no_ways > 20 && unseen > 10_000, "{no_ways} {unseen}");
}

#[test]
fn its_phases_come_in_order() {
    let rng = &mut SeededRng::new(1);
    for _ in 0..300 {
        let maze = any_maze(16, rng);
        let mut mouse = Mouse::new(&maze);
        mouse.finish();
        assert!(mouse.phases.is_sorted_by_key(|&phase| phase as u8), "{:?}", mouse.phases);
    }
}

#[test]
fn the_route_is_the_way_that_it_then_runs() {
    let maze = Maze::like_a_contest(16, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&maze);
    assert_eq!(mouse.planner.route().count(), 0);
    let route: Vec<_> = mouse.proved_route().iter().map(|place| place.heading as usize).collect();
    mouse.finish();
    let run = mouse.robot.run.iter().flat_map(|&(squares, heading)| vec![heading; squares]);
    assert_eq!(route, run.collect::<Vec<_>>());
}

#[test]
fn a_robot_that_turns_alone_and_drives_one_square_at_a_time_goes_the_same_way() {
    let maze = Maze::like_a_contest(16, &mut SeededRng::new(1));
    let mut quick = Mouse::new(&maze);
    quick.finish();
    let mut slow = Mouse::new(&maze);
    loop {
        match slow.planner.step() {
            Action::Drive(Move { turn, .. }) => {
                slow.drive(Move { turn, squares: u8::from(turn == Turn::None) });
            }
            Action::Look => _ = slow.tick(),
            Action::Think => {}
            Action::Finished | Action::NoWay => break,
        }
    }
    assert!(quick.robot.has_run_whole_straights());
    assert_eq!(slow.robot.last_run(), maze.fewest_squares());
    assert_eq!(slow.robot.travelled, quick.robot.travelled);
}

#[test]
fn after_a_crash_at_any_step_it_keeps_its_map_and_runs_a_proved_route_at_once() {
    let maze = Maze::like_a_contest(7, &mut SeededRng::new(1));
    let mut phases = Vec::new();
    for steps in 0.. {
        let mut mouse = Mouse::new(&maze);
        if (0..steps).any(|_| mouse.tick() == Action::Finished) {
            break;
        }
        let (phase, map, travelled) = (mouse.planner.phase(), mouse.saved(), mouse.robot.travelled);
        mouse.crash();
        assert_eq!(mouse.saved(), map);
        assert_eq!(mouse.finish(), maze.fewest_squares());
        if matches!(phase, Phase::GoingHome | Phase::Running) {
            assert_eq!(Some(mouse.robot.travelled - travelled), maze.fewest_squares());
        }
        phases.push(phase);
    }
    phases.dedup();
    assert_eq!(phases, [Phase::ToTheGoal, Phase::Proving, Phase::GoingHome, Phase::Running]);
}

#[test]
fn a_false_wall_that_is_taken_back_no_longer_hides_the_shortest_route_or_the_only_one() {
    let rng = &mut SeededRng::new(1);
    let (mut longer, mut closed) = (0, 0);
    for _ in 0..100 {
        let maze = Maze::with_corridors(7, rng);
        let mut mouse = Mouse::new(&maze);
        let route = mouse.proved_route();
        let place = route[rng.below(route.len())];
        mouse.planner.set_side(place.square, place.behind(), Side::Wall).unwrap();
        let misled = mouse.finish();
        longer += usize::from(misled > maze.fewest_squares());
        closed += usize::from(misled.is_none());
        mouse.planner.set_side(place.square, place.behind(), Side::Unseen).unwrap();
        if misled.is_some() {
            mouse.planner.plan_again();
        }
        assert_eq!(mouse.finish(), maze.fewest_squares());
    }
    assert!(longer > 5 && closed > 5, "{longer} {closed}");
}

#[test]
fn readings_stop_a_planned_move_and_later_ones_take_their_wall_back() {
    let corridor = Maze::scattered(1, 5, 0.0, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&corridor);
    mouse.proved_route();
    for _ in 0..2 {
        mouse.planner.see(Walls { left: true, front: true, right: true });
    }
    assert_eq!(mouse.finish(), None);
    assert_eq!(mouse.robot.square, Square::HOME);
    for _ in 0..4 {
        mouse.planner.see(Walls { left: true, front: false, right: true });
    }
    assert_eq!(mouse.finish(), Some(2));
}

#[test]
fn it_turns_round_to_look_at_an_unseen_side_behind_it() {
    let corridor = Maze::scattered(1, 5, 0.0, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&corridor);
    mouse.finish();
    mouse.planner.set_side(mouse.robot.square, Heading::South, Side::Unseen).unwrap();
    mouse.planner.plan_again();
    assert_eq!(mouse.tick(), Action::Drive(Move { turn: Turn::Back, squares: 0 }));
    assert_eq!(mouse.tick(), Action::Look);
    assert_eq!(mouse.finish(), Some(2));
}

#[test]
fn any_call_may_come_between_any_two_steps() {
    let rng = &mut SeededRng::new(1);
    for _ in 0..1_000 {
        let maze = any_maze(9, rng);
        let squares: Vec<Square> = maze.squares().collect();
        let mut mouse = Mouse::new(&maze);
        for _ in 0..rng.below(12) {
            for _ in 0..rng.below(150) {
                // Its map never has a false wall here, so it must not give up.
                assert!(mouse.tick() != Action::NoWay || maze.fewest_squares().is_none());
            }
            let (square, side) = (squares[rng.below(squares.len())], rng.below(4));
            let mut set = |to| mouse.planner.set_side(square, Heading::ALL[side], to).unwrap();
            match rng.below(6) {
                0 => set(Side::Unseen),
                1 => set(true_side(&maze, square, side)),
                2 => mouse.crash(),
                3 => mouse.planner.plan_again(),
                4 if !mouse.robot.has_wall(0) => mouse.drive(Move { turn: Turn::None, squares: 1 }),
                _ => mouse.drive(Move { turn: Turn::Left, squares: 0 }),
            }
        }
        // A fast run that was disturbed reaches the goal too, but only the next has to be shortest.
        assert_eq!(mouse.finish().is_some(), maze.fewest_squares().is_some());
        mouse.planner.plan_again();
        assert_eq!(mouse.finish(), maze.fewest_squares());
    }
}

#[test]
fn a_stored_map_comes_back_whole_and_its_proved_route_is_run_at_once() {
    let maze = Maze::like_a_contest(16, &mut SeededRng::new(1));
    let mut first = Mouse::new(&maze);
    first.finish();
    let mut restarted = Mouse::new(&maze);
    restarted.load(&first.saved());
    assert_eq!(restarted.saved(), first.saved());
    assert_eq!(restarted.finish(), Some(restarted.robot.travelled));
    assert_eq!(restarted.robot.last_run(), maze.fewest_squares());
}

/// Robots keep these bytes in their flash, so their meaning must never change.
#[test]
fn a_stored_square_has_two_bits_for_each_side_and_erased_flash_is_an_empty_map() {
    let maze = Maze::scattered(3, 3, 0.0, &mut SeededRng::new(1));
    let (mut mouse, middle) = (Mouse::new(&maze), Square::new(1, 1));
    let empty = mouse.saved();
    mouse.planner.load_square(middle, 0b01_10_00_01).unwrap();
    let sides = Heading::ALL.map(|heading| mouse.planner.side(middle, heading));
    assert_eq!(sides, [Side::Open, Side::Unseen, Side::Wall, Side::Open]);
    assert_eq!(mouse.planner.save_square(middle), 0b01_10_00_01);
    for erased in [0xff, 0x00] {
        mouse.load(&[erased; 9]);
        assert_eq!(mouse.saved(), empty);
    }
}

#[test]
fn after_its_run_it_can_go_home_and_run_again() {
    let maze = Maze::like_a_contest(16, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&maze);
    mouse.finish();
    mouse.phases.clear();
    mouse.planner.plan_again();
    assert_eq!(mouse.finish(), maze.fewest_squares());
    mouse.phases.dedup();
    assert_eq!(mouse.phases, [Phase::GoingHome, Phase::Running]);
}

#[test]
fn a_new_maze_leaves_nothing_of_the_old_one() {
    let rng = &mut SeededRng::new(1);
    let mut planner = Planner32::new();
    for _ in 0..30 {
        let maze = any_maze(32, rng);
        let mut mouse = Mouse::new(&maze);
        let empty = mouse.saved();
        mouse.planner = planner;
        mouse.planner.start(maze.width, maze.height, &maze.goal).unwrap();
        assert_eq!(mouse.saved(), empty);
        assert_eq!(mouse.finish(), maze.fewest_squares());
        planner = mouse.planner;
    }
}

#[test]
fn it_refuses_what_does_not_fit_and_has_no_way_without_a_goal() {
    fn has_no_way(planner: &mut Planner16) -> bool {
        planner.see(Walls { left: true, front: false, right: false });
        (0..9).map(|_| planner.step()).last() == Some(Action::NoWay)
    }
    let (mut planner, goal) = (Planner16::new(), Square::new(3, 4));
    assert!(has_no_way(&mut planner));
    for (width, height, goal, error) in [
        (17, 16, &[goal][..], Error::MazeSize { most: 16 }),
        (16, 0, &[goal], Error::MazeSize { most: 16 }),
        (16, 16, &[], Error::GoalSize),
        (16, 16, &[goal; 17], Error::GoalSize),
        (3, 16, &[Square::HOME, goal], Error::Outside(goal)),
        (16, 4, &[goal], Error::Outside(goal)),
    ] {
        planner.start(16, 16, &[Square::new(9, 9)]).unwrap();
        assert_eq!(planner.start(width, height, goal), Err(error));
        assert!(has_no_way(&mut planner));
    }

    let mut small = Planner::<u8, 7, { slots(1, 7) }>::new();
    assert_eq!(small.start(5, 4, &[Square::HOME]), Err(Error::MazeSize { most: 4 }));
    small.start(4, 4, &[Square::HOME]).unwrap();
    assert_eq!(small.set_side(goal, Heading::South, Side::Open), Err(Error::Outside(goal)));
    for (turn, squares) in [(Turn::None, 4), (Turn::Right, 255), (Turn::Back, 255), (Turn::Left, 1)]
    {
        assert!(small.moved(Move { turn, squares }).is_err(), "{turn:?}");
    }
    assert_eq!(small.place(), Place::HOME);
}

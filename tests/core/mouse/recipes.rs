//! The recipes of docs/micromouse.md.

use dungeon_host::generate::SeededRng;
use dungeon_tests::micromouse::Maze;
use dungeon_tests::planner::{
    Action, Error, Heading, MOST_GOAL_SQUARES, Move, Phase, Planner16, Side, Square, Turn,
};

use super::driver::Mouse;

fn squares() -> impl Iterator<Item = Square> {
    (0..=255).map(|index| Square::new(index % 16, index / 16))
}

fn stop_exploring(planner: &mut Planner16) -> Result<(), Error> {
    for square in squares() {
        for heading in [Heading::North, Heading::East] {
            if planner.side(square, heading) == Side::Unseen {
                planner.set_side(square, heading, Side::Wall)?;
            }
        }
    }
    Ok(())
}

fn change_goal(planner: &mut Planner16, goal: &[Square]) -> Result<(), Error> {
    // `start` wipes the map even if it refuses the goal, so check the goal first.
    if goal.is_empty() || goal.len() > MOST_GOAL_SQUARES {
        return Err(Error::GoalSize);
    }
    if let Some(&square) = goal.iter().find(|at| at.x >= 16 || at.y >= 16) {
        return Err(Error::Outside(square));
    }
    let place = planner.place();
    let map: heapless::Vec<u8, 256> = squares().map(|at| planner.save_square(at)).collect();
    planner.start(16, 16, goal)?;
    // `start` puts the mouse at home, so tell the planner where it really is.
    planner.moved(Move { turn: Turn::None, squares: place.square.y })?;
    planner.moved(Move { turn: Turn::Right, squares: place.square.x })?;
    planner.moved(Move { turn: Heading::East.turn_to(place.heading), squares: 0 })?;
    // The map comes last, because those moves have opened sides.
    squares().zip(map).try_for_each(|(square, byte)| planner.load_square(square, byte))
}

#[test]
fn the_manual_has_these_recipes() {
    let manual = include_str!("../../../docs/micromouse.md");
    let (_, section) = manual.split_once("### Recipes").unwrap();
    let blocks: Vec<&str> = section.split("```rust\n").skip(1).collect();
    assert_eq!(blocks.len(), 2);
    for block in blocks {
        let (code, _) = block.split_once("```").unwrap();
        assert!(include_str!("recipes.rs").contains(code), "{code}");
    }
}

#[test]
fn when_the_clock_runs_low_it_runs_the_best_route_that_it_has_seen() {
    let rng = &mut SeededRng::new(1);
    let mut longer = 0;
    for _ in 0..100 {
        let maze = Maze::like_a_contest(16, rng);
        let mut mouse = Mouse::with(Planner16::new(), &maze);
        while mouse.planner.phase() == Phase::ToTheGoal {
            mouse.tick();
        }
        if (0..rng.below(300)).any(|_| mouse.tick() == Action::Finished) {
            continue;
        }
        let is_open = |at, side: usize| mouse.planner.side(at, Heading::ALL[side]) == Side::Open;
        let best = maze.with_only(is_open).fewest_squares();
        stop_exploring(&mut mouse.planner).unwrap();
        mouse.phases.clear();
        assert!(best.is_some() && mouse.finish() == best);
        assert!(
            mouse.phases.iter().all(|phase| matches!(phase, Phase::GoingHome | Phase::Running))
        );
        longer += usize::from(best > maze.fewest_squares());
    }
    assert!(longer > 10, "{longer}");
}

#[test]
fn the_goal_can_change_at_any_time_and_the_map_stays() {
    let rng = &mut SeededRng::new(1);
    for _ in 0..100 {
        let maze = Maze::with_corridors(16, rng);
        let changed = maze.clone().with_any_goal(2, rng);
        let mut mouse = Mouse::with(Planner16::new(), &maze);
        for _ in 0..rng.below(3_000) {
            mouse.tick();
        }
        let before = (mouse.saved(), mouse.planner.place());
        change_goal(&mut mouse.planner, &changed.goal).unwrap();
        assert_eq!((mouse.saved(), mouse.planner.place()), before);
        mouse.robot.maze = &changed;
        assert_eq!(mouse.finish(), changed.fewest_squares());
    }
}

#[test]
fn a_bad_goal_is_refused_and_nothing_is_lost() {
    let maze = Maze::like_a_contest(16, &mut SeededRng::new(1));
    let mut mouse = Mouse::with(Planner16::new(), &maze);
    while mouse.planner.phase() == Phase::ToTheGoal {
        mouse.tick();
    }
    let state =
        |mouse: &Mouse<Planner16>| (mouse.saved(), mouse.planner.place(), mouse.planner.phase());
    let before = state(&mouse);
    let (inside, east, north) = (Square::new(15, 15), Square::new(16, 0), Square::new(0, 16));
    for (goal, error) in [
        (&[][..], Error::GoalSize),
        (&[inside; 17], Error::GoalSize),
        (&[inside, east], Error::Outside(east)),
        (&[north], Error::Outside(north)),
    ] {
        assert_eq!(change_goal(&mut mouse.planner, goal), Err(error));
        assert_eq!(state(&mouse), before);
    }
    assert_eq!(mouse.finish(), maze.fewest_squares());
    change_goal(&mut mouse.planner, &[inside; 16]).unwrap();
}

#[test]
fn it_goes_home_first_if_the_route_to_the_new_goal_is_proved() {
    let hall = Maze::scattered(16, 16, 0.0, &mut SeededRng::new(1));
    let mut mouse = Mouse::with(Planner16::new(), &hall);
    let on_the_route = mouse.proved_route()[5].square;
    mouse.finish();
    change_goal(&mut mouse.planner, &[on_the_route]).unwrap();
    mouse.ask();
    assert_eq!(mouse.planner.phase(), Phase::GoingHome);
}

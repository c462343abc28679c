//! A robot that knows only where the exit is. It finds the walls as it goes, and plans again
//! with a fixed number of search steps in each tick of its control loop.
//!
//! Any change of a map ends its search. If a door far away kept changing, no search would ever
//! reach the robot. So the sensors write to one map, and the search runs on a copy of it. The robot
//! takes a new copy only when its way is blocked.
//!
//! Run it with `cargo run -p dungeon-core --example robot`.

use dungeon_core::{Cell, Direction, FixedDungeon, GridError, Outcome, Position, Size, slots};

/// The real walls, which the robot sees only from the next cell.
const WORLD: [&str; 7] = [
    ".....#......",
    ".###.#.####.",
    "...#.#....#.",
    "##.#.####.#.",
    "...#....#.#.",
    ".######.#.##",
    "......#.....",
];
const EXIT: Position = Position::new(0, 6, 11);

/// A door in a dead end, which tells the robot by radio whether it is shut.
const DOOR: Position = Position::new(0, 4, 11);

/// The share of a tick that planning may take.
const STEPS_PER_TICK: usize = 1;

type Map = FixedDungeon<u16, 1, 16, 16, { slots(1, 16) }>;

fn is_wall(at: Position) -> bool {
    let cell = WORLD.get(at.row).and_then(|row| row.as_bytes().get(at.column));
    at.level == 0 && cell == Some(&b'#')
}

/// Gives the number of ticks until it arrives, or `None` if there is no way to the exit.
fn drive(
    mut robot: Position,
    is_door_shut: impl Fn(u32) -> bool,
) -> Result<Option<u32>, GridError> {
    let mut seen = Map::new();
    seen.reset(Size::new(1, WORLD.len(), WORLD[0].len()), Cell::Open)?;
    seen.set(EXIT, Cell::Exit)?;
    let (mut plan, mut heading, mut ticks) = (seen.clone(), Direction::East, 0);
    while robot != EXIT {
        ticks += 1;
        // It senses. Never set the exit's cell here: `Open` would remove the exit.
        for near in Direction::ALL.into_iter().filter_map(|direction| robot.step(direction)) {
            if is_wall(near) {
                seen.set(near, Cell::Rock)?;
            }
        }
        let is_shut = is_door_shut(ticks) && robot != DOOR;
        seen.set(DOOR, if is_shut { Cell::Rock } else { Cell::Open })?;

        // It plans. A full search is still good if something pushes the robot off its route.
        for _ in 0..STEPS_PER_TICK {
            match plan.step() {
                Err(GridError::NoSearch) => plan.start_full_search(robot)?,
                Ok(Some(Outcome::Trapped)) => return Ok(None),
                stepped => _ = stepped?,
            }
        }

        // It moves as soon as the search has reached its cell, and goes straight on if it can.
        let Some(direction) = plan.moves_from(robot, heading).and_then(|mut moves| moves.next())
        else {
            continue;
        };
        let next = robot.step(direction).ok_or(GridError::Outside)?;
        if seen.get(next) == Some(Cell::Rock) {
            plan = seen.clone();
        } else {
            (robot, heading) = (next, direction);
            assert!(!is_wall(robot), "the robot has hit a wall");
            println!("tick {ticks:3}: {direction} to row {}, column {}", robot.row, robot.column);
        }
    }
    Ok(Some(ticks))
}

fn main() -> Result<(), GridError> {
    match drive(Position::new(0, 0, 0), |tick| tick / 10 % 2 == 1)? {
        Some(ticks) => println!("arrived after {ticks} ticks"),
        None => println!("there is no way to the exit"),
    }
    Ok(())
}

#[test]
fn it_arrives_from_each_corner_however_often_the_door_changes() {
    for (row, column) in [(0, 0), (0, 11), (6, 0)] {
        for period in [1, 10, u32::MAX] {
            let is_door_shut = |tick| {
                assert!(tick < 2_000, "the robot waits for ever");
                tick / period % 2 == 1
            };
            assert!(matches!(drive(Position::new(0, row, column), is_door_shut), Ok(Some(20..))));
        }
    }
}

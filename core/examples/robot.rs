//! A robot that knows only where the exit is. It finds the walls as it goes, and plans again
//! with a fixed number of search steps in each tick of its control loop.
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

/// The share of a tick that planning may take.
const STEPS_PER_TICK: usize = 3;

type Map = FixedDungeon<u16, 1, 16, 16, { slots(1, 16) }>;

fn is_wall(at: Position) -> bool {
    let cell = WORLD.get(at.row).and_then(|row| row.as_bytes().get(at.column));
    at.level == 0 && cell == Some(&b'#')
}

/// Gives the number of ticks until it arrives, or `None` if there is no way to the exit.
fn drive(mut robot: Position) -> Result<Option<u32>, GridError> {
    let mut map = Map::new();
    map.reset(Size::new(1, WORLD.len(), WORLD[0].len()), Cell::Open)?;
    map.set(EXIT, Cell::Exit)?;
    let mut ticks = 0;
    while robot != EXIT {
        ticks += 1;
        // Sense. A wall that is new to the map ends the search.
        for near in Direction::ALL.into_iter().filter_map(|direction| robot.step(direction)) {
            if is_wall(near) {
                map.set(near, Cell::Rock)?;
            }
        }
        // Plan. A full search is still good if something pushes the robot off its route.
        for _ in 0..STEPS_PER_TICK {
            match map.step() {
                Err(GridError::NoSearch) => map.start_full_search(robot)?,
                Ok(Some(Outcome::Trapped)) => return Ok(None),
                stepped => _ = stepped?,
            }
        }
        // Move, as soon as the search has reached this cell.
        if let Some(direction) = map.next_move(robot) {
            robot = robot.step(direction).ok_or(GridError::Outside)?;
            assert!(!is_wall(robot), "the robot has hit a wall");
            println!("tick {ticks:3}: {direction} to row {}, column {}", robot.row, robot.column);
        }
    }
    Ok(Some(ticks))
}

fn main() -> Result<(), GridError> {
    match drive(Position::new(0, 0, 0))? {
        Some(ticks) => println!("arrived after {ticks} ticks"),
        None => println!("there is no way to the exit"),
    }
    Ok(())
}

#[test]
fn it_arrives_from_each_corner() {
    for (row, column) in [(0, 0), (0, 11), (6, 0)] {
        assert!(matches!(drive(Position::new(0, row, column)), Ok(Some(20..))));
    }
}

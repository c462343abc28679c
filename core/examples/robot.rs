//! A robot that knows only where the exit is. It finds the walls as it goes, and plans again
//! with a fixed number of search steps in each tick of its control loop.
//!
//! The sensors write to rows of bits. The map learns of a wall only when that is in the robot's way,
//! so a door that keeps changing cannot keep ending the search.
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
    "............",
];
const EXIT: Position = Position::new(0, 6, 11);

/// A door, which tells the robot by radio whether it is shut. This one is on the only route.
const DOOR: Position = Position::new(0, 6, 10);

/// The share of a tick that planning may take.
const STEPS_PER_TICK: usize = 1;

type Map = FixedDungeon<u16, 1, 16, 16, { slots(1, 16) }>;

fn is_wall(at: Position) -> bool {
    let cell = WORLD.get(at.row).and_then(|row| row.as_bytes().get(at.column));
    at.level == 0 && cell == Some(&b'#')
}

/// What the sensors have said: a zero for each cell that is not open now.
struct Seen([u16; WORLD.len()]);

impl Seen {
    fn set(&mut self, at: Position, is_open: bool) {
        let row = &mut self.0[at.row];
        *row = *row & !(1 << at.column) | u16::from(is_open) << at.column;
    }

    fn is_open(&self, at: Position) -> bool {
        self.0[at.row] >> at.column & 1 == 1
    }
}

/// Gives the number of ticks until the robot arrives, or `None` if walls are in every way.
fn drive(
    mut robot: Position,
    door: Position,
    is_door_shut: impl Fn(u32) -> bool,
) -> Result<Option<u32>, GridError> {
    let (mut map, mut seen) = (Map::new(), Seen([u16::MAX; WORLD.len()]));
    map.reset(Size::new(1, WORLD.len(), WORLD[0].len()), Cell::Open)?;
    // The robot avoids a door that it has found shut, until it knows that there is no other way.
    let (mut heading, mut ticks, mut needs_door) = (Direction::East, 0, false);
    while robot != EXIT {
        ticks += 1;
        // Sense.
        let around = Direction::ALL.into_iter().filter_map(|direction| robot.step(direction));
        around.filter(|&near| is_wall(near)).for_each(|wall| seen.set(wall, false));
        seen.set(door, robot == door || !is_door_shut(ticks));

        // Plan. After a block, `step` has nothing to do, but the moves may still be good.
        let mut search = Ok(None);
        for _ in 0..STEPS_PER_TICK {
            search = map.step();
        }

        // Move as soon as the search has reached this cell, and go straight on if that is as short.
        let Some(direction) = map.moves_from(robot, heading).and_then(|mut moves| moves.next())
        else {
            match search {
                Ok(None) => continue,
                Ok(Some(Outcome::Trapped)) if needs_door => return Ok(None),
                Ok(Some(Outcome::Trapped)) => needs_door = true,
                _ => {}
            }
            // The trail is broken. Give the map all the walls that are known, and search again.
            for (row, open) in seen.0.into_iter().enumerate() {
                map.set_row(0, row, open & map.row(0, row).ok_or(GridError::Outside)?)?;
            }
            if needs_door {
                map.set(door, Cell::Open)?;
            }
            map.start_search_to(robot, &[EXIT])?;
            continue;
        };
        let next = robot.step(direction).ok_or(GridError::Outside)?;
        if seen.is_open(next) {
            (robot, heading) = (next, direction);
            assert!(!is_wall(robot), "the robot has hit a wall");
            println!("tick {ticks:3}: {direction} to row {}, column {}", robot.row, robot.column);
        } else if next != door || !needs_door {
            map.block(next)?;
        }
    }
    Ok(Some(ticks))
}

fn main() -> Result<(), GridError> {
    match drive(Position::new(0, 0, 0), DOOR, |tick| tick / 10 % 2 == 1)? {
        Some(ticks) => println!("arrived after {ticks} ticks"),
        None => println!("there is no way to the exit"),
    }
    Ok(())
}

#[test]
fn it_arrives_from_each_corner_wherever_the_door_is_and_however_often_that_changes() {
    let cells = (0..WORLD.len()).flat_map(|row| (0..12).map(move |at| Position::new(0, row, at)));
    for door in cells.filter(|&at| !is_wall(at)) {
        for (row, column) in [(0, 0), (0, 11), (6, 0)] {
            for (period, delay) in [(1, 0), (1, 1), (3, 0), (10, 0), (300, 300), (u32::MAX, 0)] {
                let is_door_shut = |tick| {
                    assert!(tick < 2_000, "the robot waits for ever");
                    (tick + delay) / period % 2 == 1
                };
                let ticks = drive(Position::new(0, row, column), door, is_door_shut);
                assert!(matches!(ticks, Ok(Some(11..))), "{door:?}: {ticks:?}");
            }
        }
    }
}

#[test]
fn it_goes_round_a_door_that_stays_shut_if_it_can() {
    let ticks = drive(Position::new(0, 0, 0), Position::new(0, 5, 7), |tick| {
        assert!(tick < 2_000, "the robot waits for ever");
        true
    });
    assert!(matches!(ticks, Ok(Some(_))));
}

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

/// What the sensors have said, with a word for each row. A zero is a cell that is not open now.
struct Seen([u16; WORLD.len()]);

impl Seen {
    fn set(&mut self, at: Position, is_open: bool) {
        let bit = 1 << at.column;
        if is_open {
            self.0[at.row] |= bit;
        } else {
            self.0[at.row] &= !bit;
        }
    }

    fn is_open(&self, at: Position) -> bool {
        let bit = 1 << at.column;
        (self.0[at.row] & bit) != 0
    }
}

struct Robot {
    position: Position,
    heading: Direction,
    map: Map,
    seen: Seen,
    door: Position,
    /// The robot avoids a door that it has found shut, until it knows that there is no other way.
    needs_door: bool,
}

impl Robot {
    fn new(position: Position, door: Position) -> Result<Self, GridError> {
        // What the robot has not seen yet, it takes for open.
        let mut map = Map::new();
        map.reset(Size::new(1, WORLD.len(), WORLD[0].len()), Cell::Open)?;
        let seen = Seen([u16::MAX; WORLD.len()]);
        Ok(Self { position, heading: Direction::East, map, seen, door, needs_door: false })
    }

    fn sense(&mut self, is_door_shut: bool) {
        for direction in Direction::ALL {
            if let Some(neighbour) = self.position.step(direction)
                && is_wall(neighbour)
            {
                self.seen.set(neighbour, false);
            }
        }
        // The door cannot shut on the robot.
        self.seen.set(self.door, self.position == self.door || !is_door_shut);
    }

    /// Gives what the last step has said. After a block that is `NoSearch`, although the moves may
    /// still be good.
    fn plan(&mut self) -> Result<Option<Outcome>, GridError> {
        let mut outcome = None;
        for _ in 0..STEPS_PER_TICK {
            outcome = self.map.step()?;
        }
        Ok(outcome)
    }

    /// There is a move as soon as the search has reached the robot. It goes straight on if that is
    /// as short.
    fn next_move(&self) -> Option<Direction> {
        self.map.moves_from(self.position, self.heading)?.next()
    }

    /// Says whether the robot has moved.
    fn try_to_move(&mut self, direction: Direction) -> Result<bool, GridError> {
        let next = self.position.step(direction).ok_or(GridError::Outside)?;
        if self.seen.is_open(next) {
            assert!(!is_wall(next), "the robot has hit a wall");
            self.position = next;
            self.heading = direction;
            return Ok(true);
        }
        let waits_at_door = next == self.door && self.needs_door;
        if !waits_at_door {
            self.map.block(next)?;
        }
        Ok(false)
    }

    /// A new search ends the old plan anyway, so now the map gets all the walls that are known.
    fn search_again(&mut self) -> Result<(), GridError> {
        for (row, seen_open) in self.seen.0.into_iter().enumerate() {
            let open_in_map = self.map.row(0, row).ok_or(GridError::Outside)?;
            self.map.set_row(0, row, open_in_map & seen_open)?;
        }
        if self.needs_door {
            self.map.set(self.door, Cell::Open)?;
        }
        self.map.start_search_to(self.position, &[EXIT])
    }
}

/// The control loop. Gives the ticks until the robot arrives, or `None` if walls are in every way.
fn drive(
    start: Position,
    door: Position,
    is_door_shut: impl Fn(u32) -> bool,
) -> Result<Option<u32>, GridError> {
    let mut robot = Robot::new(start, door)?;
    let mut ticks = 0;
    while robot.position != EXIT {
        ticks += 1;
        robot.sense(is_door_shut(ticks));
        let search = robot.plan();
        if let Some(direction) = robot.next_move() {
            if robot.try_to_move(direction)? {
                let Position { row, column, .. } = robot.position;
                println!("tick {ticks:3}: {direction} to row {row}, column {column}");
            }
            continue;
        }
        match search {
            // The search is still on its way to the robot.
            Ok(None) => {}
            Ok(Some(Outcome::Trapped)) if robot.needs_door => return Ok(None),
            Ok(Some(Outcome::Trapped)) => {
                robot.needs_door = true;
                robot.search_again()?;
            }
            // There is no search yet, or a wall has broken the plan.
            Ok(Some(Outcome::Escaped(_))) | Err(_) => robot.search_again()?,
        }
    }
    Ok(Some(ticks))
}

fn main() -> Result<(), GridError> {
    // The door changes every ten ticks.
    let is_door_shut = |tick| (tick / 10) % 2 == 1;
    match drive(Position::new(0, 0, 0), DOOR, is_door_shut)? {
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

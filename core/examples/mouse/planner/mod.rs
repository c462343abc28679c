//! A micromouse's planning. It needs neither `std` nor a heap, and cannot panic. To use it in
//! firmware, copy this folder, and depend on `dungeon-core` and `heapless`.
//!
//! Call `start` once, and then `step` from your control loop. It says what the mouse should do:
//!
//! | `step` gives       | the mouse                        | and then you call |
//! |--------------------|----------------------------------|-------------------|
//! | `Think`            | waits                            | `step` again      |
//! | `Look`             | reads its three sensors          | `see`             |
//! | `Drive`            | turns, and drives a straight     | `moved`           |
//! | `Finished`/`NoWay` | stops                            |                   |
//!
//! Apart from `Think`, the answer stays the same until you have made that call. You may also call
//! `see` and `moved` unasked, as a robot does that rolls while it plans. But each reading must be
//! taken at `place`.
//!
//! # The method
//!
//! Every search counts an unseen side as open. So no real route is shorter than the map's *best
//! route* from home to the goal, and that route is *proved* once the mouse has seen all of it. The
//! mouse never drives through an unseen side: it stops in front of it, and looks.
//!
//! Read `geometry` for the terms, `map` for the memory, and then `tasks`, `follow` and `plan`.

#![allow(dead_code, reason = "a mouse need not use every call")]

mod error;
mod follow;
mod geometry;
mod map;
mod plan;
mod sides;
mod tasks;

use core::iter;

use dungeon_core::{Word, slots};
use heapless::{Deque, Vec};

pub use self::error::Error;
pub use self::geometry::{Heading, Move, Place, Square, Turn};
use self::map::Map;
pub use self::map::Side;
use self::sides::Votes;
pub use self::sides::Walls;
use self::tasks::Task;

/// A planner for classic mazes, of up to 16×16 squares.
pub type Planner16 = Planner<u32, 31, { slots(1, 31) }>;

/// A planner for half-size mazes, of up to 32×32 squares.
pub type Planner32 = Planner<u64, 63, { slots(1, 63) }>;

/// This is the most exits that a search of the core takes.
pub const MOST_GOAL_SQUARES: usize = 16;

/// One search leads to all the places that the mouse wants to visit, so they cannot be more than a
/// goal's squares. With 12, the mouse travels no farther than with 16, and its steps are shorter.
const MOST_TO_VISIT: usize = 12;
const _: () = assert!(MOST_TO_VISIT <= MOST_GOAL_SQUARES);

/// What the mouse should do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The planner needs another step.
    Think,
    /// Read the sensors, and call `see`.
    Look,
    /// Make this move, and call `moved`. The mouse has seen that all of its way is open.
    Drive(Move),
    /// The fast run has reached the goal. To run again, call `plan_again`.
    Finished,
    /// The walls of the map leave no way. The mouse goes on if you take one back.
    NoWay,
}

/// Why the mouse drives. The phases come in this order, unless the map is corrected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It looks for any way to the goal.
    ToTheGoal,
    /// It visits the parts of the best route that it has not seen.
    Proving,
    GoingHome,
    /// It runs the proved route, from home to the goal. Once it has left home, it goes on to the
    /// goal whatever changes in the map, for as long as there is a way.
    Running,
}

/// A planner for mazes of up to `n` squares along each side, where `n` is at most 32.
///
/// `CELLS` is `2 * n - 1`, the word `W` has at least that many bits, and `SLOTS` is
/// `slots(1, CELLS)`. `Planner16` and `Planner32` are two examples.
pub struct Planner<W, const CELLS: usize, const SLOTS: usize> {
    task: Task,
    phase: Phase,
    place: Place,
    votes: Votes,
    goal: Vec<Square, MOST_GOAL_SQUARES>,
    /// The places that the best route enters through a side that was unseen at the last check. Only
    /// the last ones are kept, because the mouse begins to prove in the goal. A later check finds
    /// the others again.
    to_visit: Deque<Place, MOST_TO_VISIT>,
    map: Map<W, CELLS, SLOTS>,
}

impl<W: Word, const CELLS: usize, const SLOTS: usize> Planner<W, CELLS, SLOTS> {
    /// A planner with no maze. Put it in a `static`, so that it is not built on the stack. It is
    /// all zeros, and so takes no flash.
    pub const fn new() -> Self {
        Self {
            task: Task::NoWay,
            phase: Phase::ToTheGoal,
            place: Place::HOME,
            votes: Votes::NONE,
            goal: Vec::new(),
            to_visit: Deque::new(),
            map: Map::new(),
        }
    }

    /// Starts a new maze, with the mouse at home. This is the only call that takes long. After an
    /// error, there is no goal, and so no way.
    pub fn start(&mut self, width: u8, height: u8, goal: &[Square]) -> Result<(), Error> {
        self.goal.clear();
        self.phase = Phase::ToTheGoal;
        self.restart_at_home();

        let most = Map::<W, CELLS, SLOTS>::MOST_SQUARES;
        self.map.clear(width, height).map_err(|_| Error::MazeSize { most })?;
        for &square in goal {
            self.check_inside(square)?;
        }
        if goal.is_empty() {
            return Err(Error::GoalSize);
        }
        self.goal.extend_from_slice(goal).map_err(|_| Error::GoalSize)
    }

    /// Tells the planner that the mouse has made a move: the one that `step` gave, a part of it, or
    /// any other. The sides that it has passed are open from now on. A move that leaves the maze
    /// changes nothing.
    pub fn moved(&mut self, made: Move) -> Result<(), Error> {
        let place = self.place.after(made);
        self.check_inside(place.square)?;
        let has_opened_a_wall =
            self.map.open_straight(self.place.square, place.heading, made.squares);
        self.place = place;
        self.votes = Votes::NONE;

        match self.task {
            // It may roll on inside the goal, to brake.
            Task::Finished if self.is_in_goal() => {}
            Task::Finished => self.plan_again(),
            // A trail can be followed from any square that its search has reached.
            task => self.task = Task::Look { has_plan: task.has_plan() && !has_opened_a_wall },
        }
        Ok(())
    }

    /// After a crash: the mouse has been put at home, and faces north. It keeps its map.
    pub fn restart_at_home(&mut self) {
        self.place = Place::HOME;
        self.votes = Votes::NONE;
        self.plan_again();
    }

    /// Drops the plan, and keeps the map. During or after a fast run, the mouse goes home and runs
    /// again.
    pub fn plan_again(&mut self) {
        if self.phase == Phase::Running {
            self.phase = Phase::GoingHome;
        }
        self.task = Task::Look { has_plan: false };
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// While `step` gives `Drive`: each place that the mouse plans to come to in this phase. At
    /// other times there are none. Each item takes little time, however long the route is.
    pub fn route(&self) -> impl Iterator<Item = Place> {
        let first = match self.task {
            Task::Drive(next_move) => Some(self.place.after(Move { squares: 1, ..next_move })),
            _ => None,
        };
        iter::successors(first, |&place| self.map.next_on_trail(place))
    }

    fn is_in_goal(&self) -> bool {
        self.goal.contains(&self.place.square)
    }

    fn is_at_home(&self) -> bool {
        self.place.square == Square::HOME
    }

    fn check_inside(&self, square: Square) -> Result<(), Error> {
        if self.map.contains(square) { Ok(()) } else { Err(Error::Outside(square)) }
    }
}

impl<W: Word, const CELLS: usize, const SLOTS: usize> Default for Planner<W, CELLS, SLOTS> {
    fn default() -> Self {
        Self::new()
    }
}

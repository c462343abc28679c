//! The calls that fill, correct, read and store the map.

use core::iter::zip;

use dungeon_core::Word;

use super::tasks::Task;
use super::{Error, Heading, Phase, Place, Planner, Side, Square, Turn};

/// What the three sensors say. Each is `true` for a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walls {
    pub left: bool,
    pub front: bool,
    pub right: bool,
}

impl Walls {
    /// Each reading, with the turn that would face its side.
    pub fn readings(self) -> [(Turn, bool); 3] {
        [(Turn::Left, self.left), (Turn::None, self.front), (Turn::Right, self.right)]
    }
}

/// How the readings at this stop have voted on the left, the front and the right side.
pub struct Votes {
    /// Each is the readings that have said "wall", less those that have said "open".
    leads: [i8; 3],
}

impl Votes {
    pub const NONE: Self = Self { leads: [0; 3] };

    /// With a lead of one, a single wrong reading could change the map.
    const LEAD_TO_WIN: i8 = 2;

    /// Counts one reading, and gives what has won on each side, if anything has.
    fn add(&mut self, walls: Walls) -> [Option<Side>; 3] {
        for (lead, (_, is_wall)) in zip(&mut self.leads, walls.readings()) {
            *lead = lead.saturating_add(if is_wall { 1 } else { -1 });
        }
        self.leads.map(Self::winner)
    }

    fn winner(lead: i8) -> Option<Side> {
        if lead >= Self::LEAD_TO_WIN {
            Some(Side::Wall)
        } else if lead <= -Self::LEAD_TO_WIN {
            Some(Side::Open)
        } else {
            None
        }
    }
}

/// The two bits of a stored side. Both other patterns mean an unseen side, so erased flash loads
/// as an empty map.
const STORED_OPEN: u8 = 0b01;
const STORED_WALL: u8 = 0b10;

impl<W: Word, const CELLS: usize, const SLOTS: usize> Planner<W, CELLS, SLOTS> {
    /// Tells the planner of the walls around the mouse. The reading must be taken at `place`, so
    /// give none from the start of a move until you have called `moved`.
    ///
    /// A reading fills an unseen side at once. Sensors err, so the readings at one stop vote on a
    /// side that was seen: it changes when two more have been against it than for it. Once the
    /// fast run has left home, readings change no side that was seen.
    pub fn see(&mut self, walls: Walls) {
        let winners = self.votes.add(walls);
        // The fast run is on a proved route, and has no time for a new search.
        let trusts_its_map = self.phase == Phase::Running && !self.is_at_home();
        let Place { square, heading } = self.place;
        for ((turn, is_wall), winner) in zip(walls.readings(), winners) {
            let heading = heading.turned(turn);
            if self.map.is_unseen(square, heading) {
                // The plan allows for whatever an unseen side turns out to be.
                let side = if is_wall { Side::Wall } else { Side::Open };
                self.map.set_side(square, heading, side);
            } else if let Some(side) = winner
                && !trusts_its_map
            {
                self.correct(square, heading, side);
            }
        }
    }

    /// What the mouse knows about one side of a square. The outer walls are known from the start.
    pub fn side(&self, square: Square, heading: Heading) -> Side {
        self.map.side(square, heading)
    }

    /// Changes any side but an outer wall. With `Side::Unseen`, it takes a wall back, and the mouse
    /// looks there again if that could give a shorter route.
    pub fn set_side(&mut self, square: Square, heading: Heading, side: Side) -> Result<(), Error> {
        self.check_inside(square)?;
        let has_changed = self.correct(square, heading, side);
        if has_changed {
            // The earlier readings must not undo this change.
            self.votes = Votes::NONE;
        }
        Ok(())
    }

    /// A byte that you can store. From its lowest bit, it has two bits each for the north, east,
    /// south and west side.
    pub fn save_square(&self, square: Square) -> u8 {
        let mut byte = 0;
        for heading in Heading::ALL {
            let bits = match self.side(square, heading) {
                Side::Unseen => 0,
                Side::Open => STORED_OPEN,
                Side::Wall => STORED_WALL,
            };
            byte |= bits << first_bit_of(heading);
        }
        byte
    }

    /// After `start`, this puts a byte of `save_square` back. If the whole map then has a proved
    /// route, the mouse runs it at once.
    pub fn load_square(&mut self, square: Square, byte: u8) -> Result<(), Error> {
        for heading in Heading::ALL {
            let side = match (byte >> first_bit_of(heading)) & 0b11 {
                STORED_OPEN => Side::Open,
                STORED_WALL => Side::Wall,
                _ => Side::Unseen,
            };
            self.set_side(square, heading, side)?;
        }
        Ok(())
    }

    /// Says whether the side has changed. A change drops the plan, but not the phase. So a fast run
    /// goes on, or stays finished.
    fn correct(&mut self, square: Square, heading: Heading, side: Side) -> bool {
        let has_changed = self.map.set_side(square, heading, side);
        if has_changed && !matches!(self.task, Task::Finished) {
            self.task = Task::Look { has_plan: false };
        }
        has_changed
    }
}

fn first_bit_of(heading: Heading) -> u8 {
    2 * heading as u8
}

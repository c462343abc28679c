//! The calls that fill, correct, read and store the map.

use dungeon_core::Word;

use super::{Error, Heading, Planner, Side, Square, Turn};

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

/// The two bits of a stored side. Both other patterns mean an unseen side, so erased flash loads
/// as an empty map.
const STORED_OPEN: u8 = 0b01;
const STORED_WALL: u8 = 0b10;

impl<W: Word, const CELLS: usize, const SLOTS: usize> Planner<W, CELLS, SLOTS> {
    /// Tells the planner of the walls around the mouse. You may also call this when `step` has not
    /// asked for it. The newest reading counts, so that takes a false wall back.
    pub fn see(&mut self, walls: Walls) {
        for &(turn, is_wall) in &walls.readings() {
            self.see_side(turn, is_wall);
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
        if self.map.set_side(square, heading, side).is_some() {
            self.plan_again();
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

    fn see_side(&mut self, turn: Turn, is_wall: bool) {
        let heading = self.place.heading.turned(turn);
        let side = if is_wall { Side::Wall } else { Side::Open };
        let before = self.map.set_side(self.place.square, heading, side);
        // The plan allows for what an unseen side turns out to be, but not for a correction.
        if before.is_some_and(|before| before != Side::Unseen) {
            self.plan_again();
        }
    }
}

fn first_bit_of(heading: Heading) -> u8 {
    2 * heading as u8
}

//! The phase for narrow frontiers: one queue of cells, shared by both ends.
//!
//! In a corridor each step waits for the one before. Two ends give the processor two such chains
//! to overlap. An entry carries its turn, so no branch has to guess where a layer ends.

use super::{Level, SIDE};
use crate::{Outcome, Position, Size};

/// The queue length above which sweeping is faster. A frontier that grows early is in open
/// space and will go on growing; a late one may be a passing bulge in a maze.
const EARLY_LIMIT: usize = 16;
const LATE_LIMIT: usize = 80;
const EARLY_TURNS: u32 = 48;

/// A turn begins with at most `LATE_LIMIT` entries, and replaces each with at most six.
const RING: usize = (6 * LATE_LIMIT).next_power_of_two();

/// The rows of both ends' copies of the dungeon.
const ROWS: usize = 2 * SIDE * SIDE;

/// A queued cell. From the top: 17 bits of turn, then five each of level, row and column. The
/// turn's lowest bit is the end, so bits 5 to 15 index the rows of both ends. No turn is above
/// the 27,000 cells, and rock on every side keeps a step from carrying into the next field.
#[derive(Clone, Copy)]
pub(super) struct Entry(u32);

impl Entry {
    const TURN: u32 = 1 << 15;

    #[inline(always)]
    fn new(turn: u32, at: Position) -> Self {
        Self(turn * Self::TURN + ((at.level * SIDE + at.row) * SIDE + at.column) as u32)
    }

    #[inline(always)]
    pub(super) fn turn(self) -> u32 {
        self.0 / Self::TURN
    }

    #[inline(always)]
    pub(super) fn position(self) -> Position {
        Position::new(self.row() / SIDE % SIDE, self.row() % SIDE, self.0 as usize % SIDE)
    }

    #[inline(always)]
    fn row(self) -> usize {
        self.0 as usize / SIDE % ROWS
    }

    #[inline(always)]
    fn column(self) -> u32 {
        self.0 % SIDE as u32
    }
}

/// What a move adds to an entry, for each bit of `Narrow::unseen_neighbours`.
const STEPS: [u32; 8] = {
    let (next, row, level) = (2 * Entry::TURN, SIDE as u32, (SIDE * SIDE) as u32);
    [next - 1, next - row, next + 1, next + row, next - level, next + level, 0, 0]
};

/// The queue when it grew too long: the whole of one turn, and then the whole of the next.
#[derive(Clone, Copy)]
pub(super) struct Handover {
    head: usize,
    tail: usize,
}

#[derive(Clone)]
#[repr(C)]
pub(super) struct Narrow {
    /// The open cells that the start has not reached, then those that the exit has not.
    unseen: [Level; 2 * SIDE],
    ring: [Entry; RING],
}

impl Narrow {
    pub(super) const fn new() -> Self {
        Self { unseen: [[0; SIDE]; 2 * SIDE], ring: [Entry(0); RING] }
    }

    /// Gives each end a copy of the dungeon, with rock around it.
    #[inline(always)]
    pub(super) fn load(&mut self, open: &[Level; SIDE], size: Size) {
        let (from_start, from_exit) = self.unseen.split_at_mut(SIDE);
        let inside: Level =
            core::array::from_fn(|row| if (row as i32) < size.rows as i32 { !0 } else { 0 });
        let levels = size.levels % SIDE;
        for level in 0..levels {
            let rows = core::array::from_fn(|row| open[level][row] & inside[row]);
            (from_start[level], from_exit[level]) = (rows, rows);
        }
        (from_start[levels], from_exit[levels]) = ([0; SIDE], [0; SIDE]);
    }

    /// What the end that has `turn` has yet to reach of a level.
    #[inline(always)]
    pub(super) fn unseen(&self, turn: u32, level: usize) -> &Level {
        &self.unseen[turn as usize % 2 * SIDE + level % SIDE]
    }

    #[inline(always)]
    pub(super) fn entries(&self, handover: Handover) -> impl Iterator<Item = Entry> {
        (handover.head..handover.tail).map(|index| self.ring[index % RING])
    }

    #[inline(always)]
    pub(super) fn search(&mut self, start: Position, exit: Position) -> Result<Outcome, Handover> {
        self.put(0, Entry::new(0, start));
        self.put(1, Entry::new(1, exit));
        let (mut head, mut tail, mut last_turn) = (0, 2, 0);
        while head < tail {
            let entry = self.ring[head % RING];
            let turn = entry.turn();
            if turn > last_turn + 1 {
                break;
            }
            if self.row(entry.row() + ROWS / 2) >> entry.column() & 1 == 0 {
                return Ok(Outcome::Escaped(turn));
            }
            let length = tail - head;
            if length > EARLY_LIMIT
                && (turn < EARLY_TURNS || length > LATE_LIMIT)
                && turn != last_turn
            {
                return Err(Handover { head, tail });
            }
            (head, last_turn) = (head + 1, turn);
            let mut moves = self.unseen_neighbours(entry);
            while moves != 0 {
                self.put(tail, Entry(entry.0 + STEPS[moves.trailing_zeros() as usize % 8]));
                tail += 1;
                moves &= moves - 1;
            }
        }
        Ok(Outcome::Trapped)
    }

    /// Marks a cell and queues it.
    #[inline(always)]
    fn put(&mut self, index: usize, entry: Entry) {
        self.unseen.as_flattened_mut()[entry.row()] ^= 1 << entry.column();
        self.ring[index % RING] = entry;
    }

    #[inline(always)]
    fn row(&self, index: usize) -> u32 {
        self.unseen.as_flattened()[index % ROWS]
    }

    /// From bit 0: west, north, east, south, down, up.
    #[inline(always)]
    fn unseen_neighbours(&self, entry: Entry) -> u32 {
        let (row, column) = (entry.row(), entry.column());
        let cell_in = |row| self.row(row) >> column & 1;
        (self.row(row) << 1 >> column & 0b101)
            + 2 * cell_in(row + ROWS - 1)
            + 8 * cell_in(row + 1)
            + 16 * cell_in(row + ROWS - SIDE)
            + 32 * cell_in(row + SIDE)
    }
}

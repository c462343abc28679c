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

/// A turn begins with at most `LATE_LIMIT` entries, and replaces each with at most six. One
/// more place takes the write that is made for a dead end.
const RING: usize = (6 * LATE_LIMIT + 1).next_power_of_two();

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
    fn after_first(self, moves: u32) -> Self {
        Self(self.0 + FIRST_MOVE[moves as usize % 64])
    }

    #[inline(always)]
    fn row(self) -> usize {
        self.0 as usize / SIDE % ROWS
    }

    #[inline(always)]
    fn column(self) -> u32 {
        self.0 % SIDE as u32
    }

    #[inline(always)]
    fn bit(self) -> u32 {
        1 << self.column()
    }
}

/// For each set of moves from `take_neighbours`, what the first of them adds to an entry.
const FIRST_MOVE: [u32; 64] = {
    let (next, row, level) = (2 * Entry::TURN, SIDE as u32, (SIDE * SIDE) as u32);
    let steps = [next - 1, next - row, next + 1, next + row, next - level, next + level];
    let mut first = [0; 64];
    let mut moves = 1;
    while moves < 64 {
        first[moves] = steps[moves.trailing_zeros() as usize];
        moves += 1;
    }
    first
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
    /// The open cells that the start has not reached, then those that the exit has not. A level
    /// of rock at each end keeps every neighbour's index in bounds.
    unseen: [Level; 2 * SIDE + 2],
    ring: [Entry; RING],
}

impl Narrow {
    pub(super) const fn new() -> Self {
        Self { unseen: [[0; SIDE]; 2 * SIDE + 2], ring: [Entry(0); RING] }
    }

    /// Gives each end a copy of the dungeon, with rock around it.
    #[inline(always)]
    pub(super) fn load(&mut self, open: &[Level; SIDE], size: Size) {
        let (from_start, from_exit) = self.unseen[1..].split_at_mut(SIDE);
        let mut inside = [0; SIDE];
        for (row, inside) in (0_u32..).zip(&mut inside) {
            *inside = if row < size.rows as u32 { !0 } else { 0 };
        }
        let levels = size.levels % SIDE;
        for level in 0..levels {
            let mut rows = open[level];
            rows.iter_mut().zip(&inside).for_each(|(row, inside)| *row &= inside);
            (from_start[level], from_exit[level]) = (rows, rows);
        }
        (from_start[levels], from_exit[levels]) = ([0; SIDE], [0; SIDE]);
    }

    /// What the end that has `turn` has yet to reach of a level.
    #[inline(always)]
    pub(super) fn unseen(&self, turn: u32, level: usize) -> &Level {
        &self.unseen[1 + turn as usize % 2 * SIDE + level % SIDE]
    }

    #[inline(always)]
    pub(super) fn entries(&self, handover: Handover) -> impl Iterator<Item = Entry> {
        (handover.head..handover.tail).map(|index| self.ring[index % RING])
    }

    #[inline(always)]
    pub(super) fn search(&mut self, start: Position, exit: Position) -> Result<Outcome, Handover> {
        let rows = self.unseen.as_flattened_mut();
        for (turn, end) in [start, exit].into_iter().enumerate() {
            let entry = Entry::new(turn as u32, end);
            rows[SIDE + entry.row()] &= !entry.bit();
            self.ring[turn] = entry;
        }
        let (mut head, mut tail) = (0_usize, 2_usize);
        loop {
            let entry = self.ring[head % RING];
            // One comparison lets the usual lengths through.
            if (tail - head).wrapping_sub(1) >= EARLY_LIMIT {
                if head == tail {
                    return Ok(Outcome::Trapped);
                }
                let limit = if entry.turn() < EARLY_TURNS { EARLY_LIMIT } else { LATE_LIMIT };
                if tail - head > limit && entry.turn() != self.ring[(head - 1) % RING].turn() {
                    return Err(Handover { head, tail });
                }
            }
            if rows[SIDE + (entry.row() ^ (ROWS / 2))] & entry.bit() == 0 {
                return Ok(Outcome::Escaped(entry.turn()));
            }
            head += 1;
            let mut moves = take_neighbours(rows, entry);
            // The first move is written even if there is none, so a dead end costs no branch.
            self.ring[tail % RING] = entry.after_first(moves);
            tail += usize::from(moves != 0);
            moves &= moves.wrapping_sub(1);
            while moves != 0 {
                self.ring[tail % RING] = entry.after_first(moves);
                tail += 1;
                // The remainder keeps the compiler from counting the moves and unrolling.
                moves &= (moves - 1) % 64;
            }
        }
    }
}

/// Marks a cell's unseen neighbours, and gives a bit for each: from bit 0, west, north, east,
/// south, down, up.
///
/// It writes all five rows, changed or not. A single write whose address hung on the result
/// would hold up the loads of the next entry.
#[inline(always)]
fn take_neighbours(rows: &mut [u32], entry: Entry) -> u32 {
    let (row, bit) = (SIDE + entry.row(), entry.bit());
    let mut take = |row: usize, cells: u32| {
        let unseen = rows[row];
        rows[row] = unseen & !cells;
        u64::from(unseen & cells)
    };
    let far = take(row + 1, bit) + 2 * (take(row - SIDE, bit) + 2 * take(row + SIDE, bit));
    let near = take(row, (5 * bit) >> 1) + take(row - 1, bit);
    ((2 * (near + 4 * far)) >> entry.column()) as u32
}

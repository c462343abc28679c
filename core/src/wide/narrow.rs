//! The phase for narrow frontiers: one queue of cells, shared by both ends.
//!
//! In a corridor each step waits for the one before. Two ends give the processor two such chains
//! to overlap. An entry carries its turn, so no branch has to guess where a layer ends.

use super::{Level, SIDE};
use crate::{Outcome, Position, Size};

/// The queue length above which sweeping is faster. A frontier that grows early is in open
/// space and will go on growing; a late one may be only a short wide part of a maze.
const EARLY_LIMIT: u8 = 16;
const LATE_LIMIT: u8 = 36;
const EARLY_TURNS: u32 = 48;

/// A byte's wrapping makes the ring. The queue exceeds its limit by at most five entries, and the
/// rest of that turn replaces each with at most six. A dead end's write takes one more place.
const RING: usize = 1 << u8::BITS;
const _: () = assert!(6 * (LATE_LIMIT as usize + 5) + 1 < RING);

/// The rows of both ends' copies of the dungeon.
const ROWS: usize = 2 * SIDE * SIDE;

/// A queued cell. From the top: 17 bits of turn, then five each of level, row and column. The
/// turn's lowest bit is the end, so bits 5 to 15 index the rows of both ends. No turn is above
/// twice the 27,000 cells, and a move goes only to an open cell, so no field overflows.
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
    fn after_first(self, moves: u8) -> Self {
        Self(self.0 + FIRST_MOVE[usize::from(moves)])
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
        MASKS[self.column() as usize].0
    }
}

/// For each set of moves from `take_neighbours`, what the first of them adds to an entry.
const FIRST_MOVE: [u32; 256] = {
    let (next, row, level) = (2 * Entry::TURN, SIDE as u32, (SIDE * SIDE) as u32);
    let steps = [next - 1, next - row, next + 1, next + row, next - level, next + level];
    let mut first = [0; 256];
    let mut moves = 1;
    while moves < 64 {
        first[moves] = steps[moves.trailing_zeros() as usize];
        moves += 1;
    }
    first
};

/// For each column: its bit, and the two bits beside that. A load is fewer steps than the shifts.
const MASKS: [(u32, u32); SIDE] = {
    let mut masks = [(0, 0); SIDE];
    let mut column = 0;
    while column < SIDE {
        masks[column] = (1 << column, 2 << column | 1 << column >> 1);
        column += 1;
    }
    masks
};

/// The part of the ring that is in use.
#[derive(Clone, Copy)]
pub(super) struct Span {
    head: u8,
    tail: u8,
}

impl Span {
    #[inline(always)]
    fn len(self) -> u8 {
        self.tail.wrapping_sub(self.head)
    }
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

    /// What the end that has `turn` has not reached yet of a level.
    #[inline(always)]
    pub(super) fn unseen(&self, turn: u32, level: usize) -> &Level {
        &self.unseen[1 + turn as usize % 2 * SIDE + level % SIDE]
    }

    #[inline(always)]
    pub(super) fn entries(&self, queue: Span) -> impl Iterator<Item = Entry> {
        (0..queue.len()).map(move |index| self.entry(queue.head.wrapping_add(index)))
    }

    /// Gives the outcome, or else the queue when it grew too long: the whole of one turn, and
    /// then the whole of the next.
    #[inline(always)]
    pub(super) fn search(&mut self, start: Position, exit: Position) -> Result<Outcome, Span> {
        for (turn, end) in [start, exit].into_iter().enumerate() {
            let entry = Entry::new(turn as u32, end);
            self.unseen.as_flattened_mut()[SIDE + entry.row()] &= !entry.bit();
            self.ring[turn] = entry;
        }
        let mut queue = Span { head: 0, tail: 2 };
        let last_turn = loop {
            let entry = self.entry(queue.head);
            if queue.head == queue.tail {
                return Ok(Outcome::Trapped);
            } else if self.has_met(entry) {
                return Ok(Outcome::Escaped(entry.turn()));
            }
            // Only a fork makes the queue longer, so a corridor pays for no other check.
            let limit = || if entry.turn() < EARLY_TURNS { EARLY_LIMIT } else { LATE_LIMIT };
            if self.expand(entry, &mut queue) && queue.len() > limit() {
                break entry.turn();
            }
        };
        // The fork has queued later turns, so this ends before the queue is empty.
        while self.entry(queue.head).turn() == last_turn {
            let entry = self.entry(queue.head);
            if self.has_met(entry) {
                return Ok(Outcome::Escaped(last_turn));
            }
            self.expand(entry, &mut queue);
        }
        Err(queue)
    }

    #[inline(always)]
    fn entry(&self, index: u8) -> Entry {
        self.ring[usize::from(index)]
    }

    /// Whether the other end has reached this cell too.
    #[inline(always)]
    fn has_met(&self, entry: Entry) -> bool {
        self.unseen.as_flattened()[SIDE + (entry.row() ^ (ROWS / 2))] & entry.bit() == 0
    }

    /// Replaces the queue's first `entry` with its unseen neighbours, and says if it was a fork.
    #[inline(always)]
    fn expand(&mut self, entry: Entry, queue: &mut Span) -> bool {
        queue.head = queue.head.wrapping_add(1);
        let mut moves = take_neighbours(self.unseen.as_flattened_mut(), entry);
        let mut push_first = |moves: &mut u8| {
            // It writes even if there is no move, so that a dead end costs no branch.
            self.ring[usize::from(queue.tail)] = entry.after_first(*moves);
            queue.tail = queue.tail.wrapping_add(u8::from(*moves != 0));
            *moves &= moves.wrapping_sub(1);
        };
        push_first(&mut moves);
        if moves == 0 {
            return false;
        }
        while moves != 0 {
            push_first(&mut moves);
            // This keeps the compiler from counting the moves and unrolling.
            moves %= 64;
        }
        true
    }
}

/// Marks a cell's unseen neighbours, and gives a bit for each: from bit 0, west, north, east,
/// south, down, up.
///
/// It writes all five rows, changed or not. A single write whose address depended on the result
/// would delay the loads of the next entry.
#[inline(always)]
fn take_neighbours(rows: &mut [u32], entry: Entry) -> u8 {
    let (row, column) = (SIDE + entry.row(), entry.column());
    let (bit, beside) = MASKS[column as usize];
    let mut take = |row: usize, cells: u32| {
        let unseen = rows[row];
        rows[row] = unseen & !cells;
        unseen & cells
    };
    let moves = take(row, beside)
        | take(row - 1, bit)
        | take(row + 1, bit).rotate_left(2)
        | take(row - SIDE, bit).rotate_left(3)
        | take(row + SIDE, bit).rotate_left(4);
    moves.rotate_right(column.wrapping_sub(1)) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches from corner to corner of a full box, whose cells `row` gives.
    fn search(row: impl Fn(usize, usize) -> u32) -> Result<Outcome, u8> {
        let open = core::array::from_fn(|level| core::array::from_fn(|index| row(level, index)));
        let mut narrow = Narrow::new();
        narrow.load(&open, Size::new(30, 30, 30));
        narrow.search(Position::new(0, 0, 0), Position::new(29, 29, 29)).map_err(Span::len)
    }

    #[test]
    fn open_space_is_handed_over_early() {
        let length = search(|_, _| (1 << 30) - 1).unwrap_err();
        assert!((EARLY_LIMIT..LATE_LIMIT).contains(&length), "{length}");
    }

    #[test]
    fn a_late_wide_part_is_not_handed_over() {
        // A shaft up from the start, a hall of 20 by 20, and two corridors on to the exit.
        let corridors_and_hall = |level, row| match (level, row) {
            (0..29, 0) => 1,
            (29, 0..19) => (1 << 20) - 1,
            (29, 19) => (1 << 30) - 1,
            (29, _) => 1 << 29,
            _ => 0,
        };
        assert_eq!(search(corridors_and_hall), Ok(Outcome::Escaped(87)));
    }
}

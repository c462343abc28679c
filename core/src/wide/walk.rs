//! The phase for narrow frontiers: cell by cell, with one queue that both ends share.
//!
//! In a corridor each step waits for the one before. Two ends give the processor two such chains
//! to overlap, and a step is only one load and one store: each cell has a byte with its six moves,
//! which a mark replaces when the cell is taken out of the queue.

use core::ops::ControlFlow::{Break, Continue};

use pulp::bytemuck::cast_slice_mut;

use super::moves::write_moves;
use super::shape::Shape;
use super::sweep::Sweep;
use super::turns::Flow;
use crate::storage::SEGMENT;
use crate::vectors::Vectors;
use crate::{Direction, Outcome, Position};

/// The bits of a cell's byte. Those of the moves are in the order of [`Direction::ALL`].
const MOVES: u8 = 0x3f;
const MARKED: u8 = 0x40;
const FROM_EXIT: u8 = 0x80;

/// How often it checks that both ends still have a cell in the queue.
const DEAD_ENDS_PER_CHECK: usize = 32;

/// A queued cell. From the bottom: 32 bits for the cell's index, 6 for the moves that do not lead
/// back, [`MARKED`], and the turn. The turn's lowest bit is [`FROM_EXIT`], so that byte is also the
/// cell's mark. A turn is below twice the 2²¹ cells, so it fits.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    const TAG_SHIFT: u32 = 32;
    const TURN_SHIFT: u32 = Self::TAG_SHIFT + 7;

    const fn new(turn: u32, cell: usize) -> Self {
        Self(
            (turn as u64) << Self::TURN_SHIFT
                | ((MARKED | MOVES) as u64) << Self::TAG_SHIFT
                | cell as u64,
        )
    }

    #[inline(always)]
    const fn cell(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    const fn tag(self) -> u8 {
        (self.0 >> Self::TAG_SHIFT) as u8
    }

    #[inline(always)]
    const fn turn(self) -> u32 {
        (self.0 >> Self::TURN_SHIFT) as u32
    }

    /// For a cell that has this `mark` already. The other end's mark is from the turn before: if
    /// it were older, the ends would have met earlier.
    #[inline(always)]
    const fn meet(self, mark: u8) -> Flow {
        if (mark ^ self.tag()) & FROM_EXIT == 0 {
            Continue(())
        } else {
            Break(Outcome::Escaped(self.turn() - 1))
        }
    }
}

/// What a step has done to the length of the queue.
enum Step {
    /// The queue has one entry less.
    DeadEnd,
    Corridor,
    /// The queue has one to five entries more.
    Fork,
}

pub(super) struct Walk<'a> {
    shape: Shape,
    cells: &'a mut [u8],
    /// The ring's length is a power of two. `head` and `tail` only count up.
    ring: &'a mut [u64],
    head: usize,
    tail: usize,
    /// For each set of moves, what the first of them adds to an entry that allows every move.
    /// Only 64 are used, but with 256 a byte needs no bounds check.
    first_move: &'a [u64; 256],
}

impl<'a> Walk<'a> {
    /// Above this length, sweeping is faster. A sweep costs more in a larger dungeon.
    pub(super) const fn longest_queue(shape: Shape) -> usize {
        48 + shape.chunks() / 2
    }

    /// The ring cannot overflow. A step replaces one entry with at most six, so the queue exceeds
    /// its limit by at most five. Then only the rest of that turn is expanded, which replaces each
    /// entry at most once.
    const fn ring_length(shape: Shape) -> usize {
        (6 * (Self::longest_queue(shape) + 5)).next_power_of_two()
    }

    /// The last segment of a row is written whole, so the cells need that much room after them.
    pub(super) const fn words(shape: Shape) -> usize {
        let cells = shape.size.levels * shape.size.rows * shape.size.columns;
        Self::ring_length(shape) + 256 + (cells + SEGMENT).div_ceil(8)
    }

    #[inline(always)]
    pub(super) fn new(
        vectors: impl Vectors,
        shape: Shape,
        rows: &[u32],
        memory: &'a mut [u64],
    ) -> Self {
        let (ring, cells) = memory.split_at_mut(Self::ring_length(shape));
        let (first_move, cells) = cells.split_at_mut(256);
        let (first_move, cells) =
            (&mut first_move.as_chunks_mut::<256>().0[0], cast_slice_mut(cells));
        write_moves(vectors, shape, rows, cells);
        let (row, level) =
            (shape.size.columns as i64, (shape.size.columns * shape.size.rows) as i64);
        let offsets = [-row, row, -1, 1, level, -level];
        for (moves, step) in first_move[..64].iter_mut().enumerate().skip(1) {
            let direction = moves.trailing_zeros() as usize;
            // Opposite directions are next to each other.
            let way_back = 1 << (direction ^ 1) << Entry::TAG_SHIFT;
            *step = ((2 << Entry::TURN_SHIFT) - way_back + offsets[direction]) as u64;
        }
        Self { shape, cells, ring, head: 0, tail: 0, first_move }
    }

    /// The sweep's two frontiers have at most a quarter of the longest queue.
    #[inline(always)]
    pub(super) fn take_over(&mut self, sweep: &mut Sweep<'_>) {
        let (turn, size) = (sweep.turn(), self.shape.size);
        let entry = |turn, at: Position| {
            Entry::new(turn, (at.level * size.rows + at.row) * size.columns + at.column)
        };
        let (cells, ring, mut count) = (&mut *self.cells, &mut *self.ring, 0);
        for turn in [turn, turn + 1] {
            // The frontier of `turn + 2` still holds the cells of `turn - 2`.
            sweep.take(turn + 2, |at| cells[entry(turn, at).cell()] = entry(turn, at).tag());
            sweep.take(turn, |at| {
                ring[count] = entry(turn, at).0;
                count += 1;
            });
        }
        (self.head, self.tail) = (0, count);
    }

    /// Runs until the queue is too long. The queue then holds two whole turns.
    #[inline(never)] // It has no vector code, and its loop needs all the registers.
    pub(super) fn run_until_many(&mut self) -> Flow {
        // This copy stays in registers.
        let mut walk = Walk { cells: &mut *self.cells, ring: &mut *self.ring, ..*self };
        walk.run()?;
        (self.head, self.tail) = (walk.head, walk.tail);
        Continue(())
    }

    #[inline(always)]
    fn run(&mut self) -> Flow {
        let longest = Self::longest_queue(self.shape);
        'narrow: loop {
            self.follow_two_corridors()?;
            // A corridor does not change the queue's length, so it pays for no check.
            for _ in 0..DEAD_ENDS_PER_CHECK {
                if self.head == self.tail {
                    break;
                }
                loop {
                    match self.step()? {
                        Step::Fork if self.tail - self.head > longest => break 'narrow,
                        Step::Fork | Step::Corridor => {}
                        Step::DeadEnd => break,
                    }
                }
                if self.tail - self.head == 2 {
                    break;
                }
            }
            let mut ends = 0;
            for index in self.head..self.tail {
                ends |= 1 << (self.entry(index).turn() % 2);
            }
            if ends != 0b11 {
                return Break(Outcome::Trapped);
            }
        }
        // The fork has queued a later turn, so this ends before the queue is empty.
        let turn = self.entry(self.head).turn();
        let is_in_turn = self.entry(self.tail - 1).turn() > turn + 1;
        while is_in_turn && self.entry(self.head).turn() == turn {
            self.step()?;
        }
        Continue(())
    }

    /// While each end has one cell in the queue, this goes straight ahead without the queue. The
    /// next cell does not depend on a load then, so the processor can run many steps ahead.
    #[inline(always)]
    fn follow_two_corridors(&mut self) -> Flow {
        while self.tail - self.head == 2 {
            let [mut one, mut other] = [self.entry(self.head), self.entry(self.head + 1)];
            if one.turn() + 1 != other.turn() {
                break;
            }
            let [(one_moves, one_step), (other_moves, other_step)] =
                [self.ahead(one), self.ahead(other)];
            while self.cells[one.cell()] == one_moves
                && self.cells[other.cell()] == other_moves
                && one.cell() != other.cell()
            {
                (self.cells[one.cell()], self.cells[other.cell()]) = (one.tag(), other.tag());
                (one.0, other.0) = (one.0.wrapping_add(one_step), other.0.wrapping_add(other_step));
            }
            (self.ring[0], self.ring[1], self.head, self.tail) = (one.0, other.0, 0, 2);
            self.step()?;
            self.step()?;
        }
        Continue(())
    }

    /// The byte of a cell where a corridor goes straight on, and what that move adds to `entry`.
    /// An entry with no way back gets a byte that no cell has.
    #[inline(always)]
    fn ahead(&self, entry: Entry) -> (u8, u64) {
        let back = !entry.tag() & MOVES;
        let ahead = (back & 0x15) << 1 | (back & 0x2a) >> 1;
        let step =
            self.first_move[usize::from(ahead)].wrapping_add(u64::from(back) << Entry::TAG_SHIFT);
        (if back == 0 { FROM_EXIT } else { back | ahead }, step)
    }

    /// Replaces the first entry with its neighbours.
    #[inline(always)]
    fn step(&mut self) -> Flow<Step> {
        let entry = self.entry(self.head);
        self.head += 1;
        let byte = self.cells[entry.cell()];
        if byte & MARKED != 0 {
            entry.meet(byte)?;
            return Continue(Step::DeadEnd);
        }
        self.cells[entry.cell()] = entry.tag();
        let mut moves = usize::from(byte) & (entry.0 >> Entry::TAG_SHIFT) as usize;
        let from = entry.0 | u64::from(MOVES) << Entry::TAG_SHIFT;
        if moves == 0 {
            return Continue(Step::DeadEnd);
        }
        let mut push_first = || {
            let place = self.tail & (self.ring.len() - 1);
            self.ring[place] = from.wrapping_add(self.first_move[moves]);
            (self.tail, moves) = (self.tail + 1, moves & (moves - 1));
            moves != 0
        };
        if !push_first() {
            return Continue(Step::Corridor);
        }
        while push_first() {}
        Continue(Step::Fork)
    }

    #[inline(always)]
    pub(super) fn hand_over(&self, sweep: &mut Sweep<'_>) -> Flow {
        let (first, size) = (self.entry(self.head).turn(), self.shape.size);
        sweep.restart_at(first);
        for entry in (self.head..self.tail).map(|index| self.entry(index)) {
            let (byte, row) = (self.cells[entry.cell()], entry.cell() / size.columns);
            let at = Position::new(row / size.rows, row % size.rows, entry.cell() % size.columns);
            if byte & MARKED != 0 {
                entry.meet(byte)?;
                continue;
            } else if entry.turn() > first && sweep.has(first, at) {
                return Break(Outcome::Escaped(first));
            }
            sweep.add(entry.turn(), at);
            for direction in Direction::ALL.into_iter().filter(|&to| byte >> to as u8 & 1 == 1) {
                let near = Entry(entry.0.wrapping_add(self.first_move[1 << direction as u8]));
                if let Some(near) =
                    at.step(direction).filter(|_| self.cells[near.cell()] & MARKED != 0)
                {
                    // That is the frontier of two turns before.
                    sweep.add(entry.turn() + 2, near);
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn entry(&self, index: usize) -> Entry {
        Entry(self.ring[index & (self.ring.len() - 1)])
    }
}

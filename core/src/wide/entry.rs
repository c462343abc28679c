//! What the walk keeps for a cell: a byte in the dungeon, and a word while it is in the queue.
//!
//! ```text
//! a cell's byte before the walk gets there     0 0 │ six moves
//! its mark afterwards                        end 1 │ (these mean nothing)
//!
//! an entry       25 bits: turn │ 1 │ six moves that do not lead back │ 32 bits: cell
//!                         └──────────── its tag, a byte ────────────┘
//! ```
//!
//! The lowest bit of a turn says which end it belongs to, so an entry's tag is also the mark for its
//! cell. And one addition moves an entry to a neighbour: it changes the cell, the moves and the turn.
//! A turn is below twice the 2²¹ cells, so it fits.

use core::ops::ControlFlow::{Break, Continue};

use super::turns::Flow;
use crate::{Direction, Outcome, Size};

/// The moves have the [bits](Direction::bit) of their directions.
pub(super) const MOVES: u8 = 0b0011_1111;
pub(super) const MARKED: u8 = 0b0100_0000;
pub(super) const FROM_EXIT: u8 = 0b1000_0000;

const TAG_SHIFT: u32 = 32;
const TURN_SHIFT: u32 = TAG_SHIFT + FROM_EXIT.ilog2();

#[derive(Clone, Copy)]
pub(super) struct Entry(pub(super) u64);

impl Entry {
    /// `cell` counts the cells in the order of the text. The entry allows every move.
    pub(super) const fn new(turn: u32, cell: usize) -> Self {
        let turn = (turn as u64) << TURN_SHIFT;
        Self(turn | in_tag(MARKED | MOVES) | cell as u64)
    }

    #[inline(always)]
    pub(super) const fn cell(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub(super) const fn tag(self) -> u8 {
        (self.0 >> TAG_SHIFT) as u8
    }

    #[inline(always)]
    pub(super) const fn turn(self) -> u32 {
        (self.0 >> TURN_SHIFT) as u32
    }

    /// The moves of a cell's `byte` that do not lead back.
    #[inline(always)]
    pub(super) const fn moves_onwards(self, byte: u8) -> usize {
        byte as usize & (self.0 >> TAG_SHIFT) as usize
    }

    #[inline(always)]
    pub(super) const fn with_all_moves(self) -> Self {
        Self(self.0 | in_tag(MOVES))
    }

    #[inline(always)]
    pub(super) const fn moved(self, change: u64) -> Self {
        Self(self.0.wrapping_add(change))
    }

    /// What a move adds to an entry that allows every move.
    #[inline(always)]
    pub(super) const fn change_for(direction: Direction, size: Size) -> u64 {
        let cells_per_row = size.columns as i64;
        let cells_per_level = (size.columns * size.rows) as i64;
        let cells = match direction {
            Direction::North => -cells_per_row,
            Direction::South => cells_per_row,
            Direction::West => -1,
            Direction::East => 1,
            Direction::Up => cells_per_level,
            Direction::Down => -cells_per_level,
        };
        let two_turns: u64 = 2 << TURN_SHIFT;
        let way_back = in_tag(direction.opposite().bit());
        (two_turns - way_back).wrapping_add_signed(cells)
    }

    /// For a cell that has this `mark` already. If the other end has left it, the ends have met. That
    /// was in the turn before: if the mark were older, they would have met earlier.
    #[inline(always)]
    pub(super) const fn meet(self, mark: u8) -> Flow {
        let is_own_mark = (mark & FROM_EXIT) == (self.tag() & FROM_EXIT);
        if is_own_mark { Continue(()) } else { Break(Outcome::Escaped(self.turn() - 1)) }
    }
}

/// These bits of a byte, at the place of an entry's tag.
#[inline(always)]
pub(super) const fn in_tag(bits: u8) -> u64 {
    (bits as u64) << TAG_SHIFT
}

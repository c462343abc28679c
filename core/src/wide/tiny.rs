//! The shortcut for tiny dungeons, where setting up a search would cost more than the search.
//!
//! A level is one `u64`, with a byte for each row. So a shift by 1 is a move along the row, and a
//! shift by 8 is a move to the next row. The flood always works on all the levels that there can be,
//! so that it has no branch but its end. Without it, tiny cases take a fifth longer.

use super::turns::BothEnds;
use crate::{Outcome, Position, Size};

const LEVELS: usize = 6;

/// A copy of the dungeon, which means something only if that fits `CAPACITY`.
#[derive(Clone)]
pub(super) struct Tiny {
    /// There are eight levels of eight rows, so that any row of a larger dungeon finds a place too.
    rows: [[u8; 8]; 8],
}

impl Tiny {
    /// The eighth column stays rock, so that no move leaks from one row into the next.
    pub(super) const CAPACITY: Size = Size::new(LEVELS, 8, 7);

    pub(super) const fn new() -> Self {
        Self { rows: [[0; 8]; 8] }
    }

    #[inline(always)]
    pub(super) fn put_row(&mut self, first: Position, open: u32) {
        self.rows[first.level % 8][first.row % 8] = open as u8;
    }

    #[inline(always)]
    pub(super) fn search(&self, size: Size, BothEnds { start, exit }: BothEnds) -> Outcome {
        // The other rows and levels still hold earlier cases.
        let rows_in_use = u64::MAX >> (64 - 8 * size.rows);
        let mut unseen = [0; LEVELS];
        let mut exit_cell = [0; LEVELS];
        // This has a level of rock at each end.
        let mut frontier = [0; LEVELS + 2];
        for level in 0..LEVELS {
            let open = u64::from_le_bytes(self.rows[level]) & rows_in_use;
            unseen[level] = only_if(level < size.levels, open);
            exit_cell[level] = only_if(level == exit.level, bit_of(exit));
            frontier[level + 1] = only_if(level == start.level, bit_of(start));
        }

        let mut minutes = 0;
        loop {
            minutes += 1;
            let before = frontier;
            let mut any_new = 0;
            let mut at_exit = 0;
            for level in 0..LEVELS {
                let cells = before[level + 1];
                let in_level = (cells << 1) | (cells >> 1) | (cells << 8) | (cells >> 8);
                let from_other_levels = before[level] | before[level + 2];
                let new_cells = (in_level | from_other_levels) & unseen[level];
                unseen[level] ^= new_cells;
                frontier[level + 1] = new_cells;
                any_new |= new_cells;
                at_exit |= new_cells & exit_cell[level];
            }
            if at_exit != 0 {
                return Outcome::Escaped(minutes);
            }
            if any_new == 0 {
                return Outcome::Trapped;
            }
        }
    }
}

#[inline(always)]
fn only_if(condition: bool, cells: u64) -> u64 {
    if condition { cells } else { 0 }
}

#[inline(always)]
fn bit_of(cell: Position) -> u64 {
    1 << ((8 * cell.row + cell.column) % 64)
}

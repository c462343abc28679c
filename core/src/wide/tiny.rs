//! The shortcut for tiny dungeons, where setting up a search would cost more than the search.
//! A level is one word, a byte for each row, and the flood has no branch but its end.

use core::hint::select_unpredictable;

use crate::{Outcome, Position, Size};

const LEVELS: usize = 6;

/// A copy of the dungeon, which means something only if that fits `CAPACITY`.
#[derive(Clone)]
pub(super) struct Tiny([[u8; 8]; 8]);

impl Tiny {
    /// The eighth column stays rock, so that no move leaks from one row into the next.
    pub(super) const CAPACITY: Size = Size::new(LEVELS, 8, 7);

    pub(super) const fn new() -> Self {
        Self([[0; 8]; 8])
    }

    #[inline(always)]
    pub(super) fn put_row(&mut self, first: Position, open: u32) {
        self.0[first.level % 8][first.row % 8] = open as u8;
    }

    #[inline(always)]
    pub(super) fn search(&self, size: Size, start: Position, exit: Position) -> Outcome {
        let only_if = |condition, cells: u64| select_unpredictable(condition, cells, 0);
        let bit = |at: Position| 1 << ((8 * at.row + at.column) % 64);
        let rows = u64::MAX >> (64 - 8 * size.rows);
        let (mut unseen, mut goal) = ([0; LEVELS], [0; LEVELS]);
        // The frontier has a level of rock at each end.
        let mut frontier = [0; LEVELS + 2];
        for level in 0..LEVELS {
            unseen[level] = only_if(level < size.levels, u64::from_le_bytes(self.0[level]) & rows);
            frontier[level + 1] = only_if(level == start.level, bit(start));
            goal[level] = only_if(level == exit.level, bit(exit));
        }
        let mut minutes = 0;
        loop {
            minutes += 1;
            let (last, mut any, mut at_exit) = (frontier, 0, 0);
            for level in 0..LEVELS {
                let cells = last[level + 1];
                let beside = cells << 1 | cells >> 1 | cells << 8 | cells >> 8;
                let fresh = (beside | last[level] | last[level + 2]) & unseen[level];
                unseen[level] ^= fresh;
                frontier[level + 1] = fresh;
                any |= fresh;
                at_exit |= fresh & goal[level];
            }
            if at_exit != 0 {
                return Outcome::Escaped(minutes);
            } else if any == 0 {
                return Outcome::Trapped;
            }
        }
    }
}

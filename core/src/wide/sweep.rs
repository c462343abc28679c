//! The phase for wide frontiers: a whole layer at a time, in loops that compile to vectors.
//!
//! A layer has one colour, so two levels of it fit in the words of one, as in `layout`. Such a
//! pair of levels is a *slab*. Turn `t` has the same end and the same colour as turn `t + 4`, so
//! everything here comes in fours.

use super::narrow::{Narrow, Span};
use super::{Level, SIDE};
use crate::queue::Bits;
use crate::{Outcome, Size};

const SLABS: usize = SIDE / 2 - 1;

#[derive(Clone)]
#[repr(C)]
pub(super) struct Sweep {
    /// With a slab of rock at each end. Slabs that a turn skips keep cells from four turns back,
    /// which is harmless: those have no unseen neighbours, and have met nothing.
    frontiers: [[Level; SLABS + 2]; 4],
    unseen: [[Level; SLABS]; 4],
}

impl Sweep {
    pub(super) const fn new() -> Self {
        Self { frontiers: [[[0; SIDE]; SLABS + 2]; 4], unseen: [[[0; SIDE]; SLABS]; 4] }
    }

    /// Continues where `narrow` stopped. No route is shorter than `least` minutes.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        narrow: &Narrow,
        queue: Span,
        size: Size,
        least: u32,
    ) -> Outcome {
        let slabs = size.levels.div_ceil(2).min(SLABS);
        for frontier in &mut self.frontiers {
            frontier[1..slabs + 2].fill([0; SIDE]);
        }
        // For each of the four: its colour, and a bit for each slab that holds its newest cells.
        let (mut colours, mut active) = ([0; 4], [0_u32; 4]);
        let mut turn = u32::MAX;
        for entry in narrow.entries(queue) {
            let (now, at) = (entry.turn() as usize % 4, entry.position());
            self.frontiers[now][at.level / 2 + 1][at.row] |= 1 << at.column;
            active[now] |= 1 << (at.level / 2);
            colours[now] = (at.level + at.row + at.column) % 2;
            colours[now ^ 2] = colours[now] ^ 1;
            turn = turn.min(entry.turn());
        }
        for (index, unseen) in self.unseen.iter_mut().enumerate() {
            let lower = &LOWER[colours[index]];
            for (slab, unseen) in unseen[..slabs].iter_mut().enumerate() {
                let level = |level| narrow.unseen(index as u32, level);
                let (below, above) = (level(2 * slab), level(2 * slab + 1));
                *unseen = core::array::from_fn(|row| select(lower[row], below[row], above[row]));
            }
        }

        loop {
            let now = turn as usize % 4;
            let (other, next) = ((now + 1) % 4, now ^ 2);
            if active[now] == 0 || active[other] == 0 {
                return Outcome::Trapped;
            }
            let may_meet = turn >= least && colours[now] == colours[other];
            if may_meet && self.meet(now, other, active[now] & active[other]) {
                return Outcome::Escaped(turn);
            }
            let near = (active[now] << 1 | active[now] | active[now] >> 1) & ((1 << slabs) - 1);
            active[next] = self.advance(now, near, &LOWER[colours[next]]);
            turn += 1;
        }
    }

    /// Whether two frontiers share a cell in one of `slabs`.
    #[inline(always)]
    fn meet(&self, one: usize, other: usize, slabs: u32) -> bool {
        let mut shared = [0; SIDE];
        for slab in each_of(slabs) {
            let (one, other) = (&self.frontiers[one][slab + 1], &self.frontiers[other][slab + 1]);
            for row in 0..SIDE {
                shared[row] |= one[row] & other[row];
            }
        }
        shared.iter().fold(0, |any, cells| any | cells) != 0
    }

    /// Makes the frontier that follows `now` in `slabs`, and says which of them got cells.
    #[inline(always)]
    fn advance(&mut self, now: usize, slabs: u32, lower: &Level) -> u32 {
        let (first, second) = self.frontiers.split_at_mut(2);
        let (first, second) = (&mut first[now % 2], &mut second[now % 2]);
        let (from, to) = if now < 2 { (first, second) } else { (second, first) };
        let mut active = 0;
        for slab in each_of(slabs) {
            let around = from[slab..slab + 3].as_flattened();
            let unseen = &mut self.unseen[now ^ 2][slab];
            let fresh: Level = core::array::from_fn(|row| {
                let here = around[SIDE + row];
                let beside =
                    here << 1 | here >> 1 | around[SIDE + row - 1] | around[SIDE + row + 1];
                let over_or_under = here | select(lower[row], around[row], around[2 * SIDE + row]);
                (beside | over_or_under) & unseen[row]
            });
            *unseen = core::array::from_fn(|row| unseen[row] ^ fresh[row]);
            to[slab + 1] = fresh;
            active |= u32::from(fresh.iter().fold(0, |any, cells| any | cells) != 0) << slab;
        }
        active
    }
}

/// For each colour and row, the columns in which a slab holds its lower level.
const LOWER: [Level; 2] = {
    let mut lower = [[u32::EVEN_COLUMNS; SIDE]; 2];
    let mut row = 0;
    while row < SIDE {
        lower[1 - row % 2][row] = !u32::EVEN_COLUMNS;
        row += 1;
    }
    lower
};

#[inline(always)]
fn select(mask: u32, where_set: u32, where_clear: u32) -> u32 {
    where_set & mask | where_clear & !mask
}

#[inline(always)]
fn each_of(mut slabs: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let slab = slabs.trailing_zeros() as usize;
        slabs &= slabs.wrapping_sub(1);
        (slab < SLABS).then_some(slab)
    })
}

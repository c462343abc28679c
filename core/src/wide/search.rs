//! One search from both ends, which changes between its two phases as the frontiers change.
//!
//! A change of phase passes on only the four newest turns. The search cannot get past those to any
//! older cell, so the cost of a change depends only on the size of the frontiers.

use super::direct::has_direct_route;
use super::shape::Shape;
use super::sweep::Sweep;
use super::turns::{BothEnds, Flow};
use super::walk::Walk;
use crate::Outcome;
use crate::vectors::Vectors;

/// The words of memory that a search needs, apart from the rows. A longer side never needs fewer.
pub(super) const fn scratch_words(shape: Shape) -> usize {
    Sweep::words(shape) + Walk::words(shape)
}

/// A search always ends with an outcome. The return type is only there for `?`.
#[inline(always)]
pub(super) fn search(
    vectors: impl Vectors,
    shape: Shape,
    rows: &[u32],
    scratch: &mut [u64],
    ends: BothEnds,
) -> Flow<core::convert::Infallible> {
    if has_direct_route(shape, rows, scratch, ends) {
        return Flow::Break(Outcome::Escaped(ends.straight_distance()));
    }
    let (for_sweep, for_walk) = scratch.split_at_mut(Sweep::words(shape));
    // The walk begins far below its limit, so that the phases do not change too often.
    let few_cells = Walk::longest_queue(shape) / 4;
    let mut sweep = Sweep::new(shape, rows, for_sweep, ends);
    // A walk takes long to set up. So first sweep for a part of that time, which is often enough.
    let part_of_the_set_up = 24 * shape.chunks() + 150;
    let work = if looks_like_corridors(shape, rows) { 1 } else { part_of_the_set_up };
    sweep.run_until_few(shape, few_cells, work)?;
    let mut walk = Walk::new(vectors, shape, rows, for_walk);
    loop {
        walk.take_over(&mut sweep);
        walk.run_until_many()?;
        walk.hand_over(&mut sweep)?;
        sweep.run_until_few(shape, few_cells, 8 * few_cells)?;
    }
}

/// Whether a large level in the middle has no open square of two by two cells. It is only a guess,
/// and a wrong one costs only time. Without it, a large snake takes a fifth longer.
#[inline(always)]
fn looks_like_corridors(shape: Shape, rows: &[u32]) -> bool {
    let middle_level = 1 + shape.size.levels / 2;
    let length = shape.segments_per_level();
    let segments = &rows[middle_level * length..][..length];
    let one_row_later = &segments[shape.segments_per_row..];
    let mut squares = 0;
    for (segment, to_the_south) in segments.iter().zip(one_row_later) {
        let open_in_both = segment & to_the_south;
        squares |= open_in_both & (open_in_both >> 1);
    }
    let is_large = shape.size.rows * shape.size.columns >= 400;
    is_large && squares == 0
}

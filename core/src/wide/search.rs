//! One search from both ends, which changes between its two phases as the frontiers change.
//!
//! A change of phase passes on only the four newest turns. The search cannot get past those to any
//! older cell, so the cost of a change depends only on the size of the frontiers.

use super::direct::has_direct_route;
use super::shape::Shape;
use super::sweep::Sweep;
use super::turns::Flow;
use super::walk::Walk;
use crate::vectors::Vectors;
use crate::{Outcome, Position};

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
    ends: [Position; 2],
) -> Flow<core::convert::Infallible> {
    if has_direct_route(shape, rows, scratch, ends) {
        return Flow::Break(Outcome::Escaped(ends[0].straight_distance(ends[1]) as u32));
    }
    let (for_sweep, for_walk) = scratch.split_at_mut(Sweep::words(shape));
    let few_cells = Walk::longest_queue(shape) / 4;
    let mut sweep = Sweep::new(shape, rows, for_sweep, ends);
    // A walk takes long to set up. So first sweep for a part of that time, which is often enough.
    let work = if looks_like_corridors(shape, rows) { 1 } else { 24 * shape.chunks() + 150 };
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
/// and a wrong one costs only time.
#[inline(always)]
fn looks_like_corridors(shape: Shape, rows: &[u32]) -> bool {
    let length = shape.segments_per_level();
    let level = &rows[(1 + shape.size.levels / 2) * length..][..length];
    let pairs = level.iter().zip(&level[shape.segments_per_row..]).map(|(row, next)| row & next);
    let squares = pairs.fold(0, |squares, pairs| squares | pairs & pairs >> 1);
    shape.size.rows * shape.size.columns >= 400 && squares == 0
}

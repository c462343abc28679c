//! A shortcut for open space. If some route only ever moves towards the exit, it is a shortest
//! one. One pass over the rows between the two ends finds that out, and rock soon stops it.
//! Without it, full cases with no rock take twice as long.
//!
//! ```text
//! for each level, and each row in it, from one end towards the other:
//!     entered = its open cells that were reached in the row before or in the level before
//!     reached = entered, and the open cells east of those up to the next rock
//! ```

use super::shape::Shape;
use super::turns::BothEnds;
use crate::Position;
use crate::storage::{MOST_SEGMENTS, SEGMENT};

/// `scratch` needs two words for each row.
#[inline(always)]
pub(super) fn has_direct_route(
    shape: Shape,
    rows: &[u32],
    scratch: &mut [u64],
    ends: BothEnds,
) -> bool {
    // A route can be walked from either end, and `spread_east` needs the one in the west.
    let is_start_west = ends.start.column <= ends.exit.column;
    let from = if is_start_west { ends.start } else { ends.exit };
    let to = if is_start_west { ends.exit } else { ends.start };
    let to_next_level = step_towards(from.level, to.level, shape.segments_per_level());
    let to_next_row = step_towards(from.row, to.row, shape.segments_per_row);
    let up_to_the_end = u128::MAX >> (127 - to.column);

    // For each row, this has the cells that were reached in the level before.
    let (wide_words, _) = scratch.as_chunks_mut::<2>();
    let level_before = &mut wide_words[..=from.row.abs_diff(to.row)];
    level_before.fill([0; 2]);
    level_before[0] = pulp::cast(1_u128 << from.column);

    let mut first_segment = shape.segment_of(Position { column: 0, ..from });
    let mut reached = 0;
    for _ in 0..=from.level.abs_diff(to.level) {
        let mut segment = first_segment;
        let mut reached_in_level = 0;
        reached = 0;
        for same_row in &mut *level_before {
            let open = row_at(shape, &rows[segment..][..MOST_SEGMENTS]) & up_to_the_end;
            let entered = (reached | pulp::cast::<_, u128>(*same_row)) & open;
            reached = spread_east(entered, open);
            *same_row = pulp::cast(reached);
            reached_in_level |= reached;
            segment = segment.wrapping_add_signed(to_next_row);
        }
        if reached_in_level == 0 {
            return false;
        }
        first_segment = first_segment.wrapping_add_signed(to_next_level);
    }
    (reached >> to.column) != 0
}

#[inline(always)]
fn step_towards(from: usize, to: usize, step: usize) -> isize {
    if from <= to { step.cast_signed() } else { -step.cast_signed() }
}

/// In an addition, the carry runs from each entered cell through the ones of `open` to the next
/// rock, and changes each bit on its way.
#[inline(always)]
fn spread_east(entered: u128, open: u128) -> u128 {
    let changed = open.wrapping_add(entered) ^ open;
    (changed | entered) & open
}

/// The row that `segments` begin with.
#[inline(always)]
fn row_at(shape: Shape, segments: &[u32]) -> u128 {
    let mut row = 0;
    for (index, &segment) in segments.iter().enumerate() {
        if index < shape.segments_per_row {
            row |= u128::from(segment) << (SEGMENT * index);
        }
    }
    row
}

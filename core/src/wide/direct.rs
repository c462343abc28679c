//! A shortcut for open space. If some route only ever moves towards the exit, it is a shortest
//! one. One pass over the rows between the two ends finds that out, and rock soon stops it.

use super::shape::Shape;
use crate::Position;
use crate::storage::{MOST_SEGMENTS, SEGMENT};

/// `scratch` needs two words for each row.
#[inline(always)]
pub(super) fn has_direct_route(
    shape: Shape,
    rows: &[u32],
    scratch: &mut [u64],
    ends: [Position; 2],
) -> bool {
    // The pass goes east, because that is where the carry of an addition goes.
    let [from, to] = if ends[0].column <= ends[1].column { ends } else { [ends[1], ends[0]] };
    let towards =
        |from: usize, to: usize, step: usize| if from <= to { step } else { step.wrapping_neg() };
    let level_step = towards(from.level, to.level, shape.segments_per_level());
    let row_step = towards(from.row, to.row, shape.segments_per_row);
    let up_to_exit = u128::MAX >> (127 - to.column);

    // Each row has the cells that were reached in the level before.
    let reached = &mut scratch.as_chunks_mut::<2>().0[..=from.row.abs_diff(to.row)];
    reached.fill([0; 2]);
    reached[0] = pulp::cast(1_u128 << from.column);
    let (mut first, mut last) = (shape.segment_of(Position { column: 0, ..from }), 0);
    for _ in 0..=from.level.abs_diff(to.level) {
        let (mut segment, mut any) = (first, 0);
        last = 0;
        for before in &mut *reached {
            let open = row(&rows[segment..][..MOST_SEGMENTS], shape) & up_to_exit;
            let entered = (last | pulp::cast::<_, u128>(*before)) & open;
            // The carry runs from each entered cell to the next rock.
            last = (open.wrapping_add(entered) ^ open | entered) & open;
            (*before, any) = (pulp::cast(last), any | last);
            segment = segment.wrapping_add(row_step);
        }
        if any == 0 {
            return false;
        }
        first = first.wrapping_add(level_step);
    }
    last >> to.column != 0
}

/// The bits after the row's own segments are zero.
#[inline(always)]
fn row(segments: &[u32], shape: Shape) -> u128 {
    let own = |index: usize| if index < shape.segments_per_row { segments[index] } else { 0 };
    (0..MOST_SEGMENTS).fold(0, |row, index| row | u128::from(own(index)) << (SEGMENT * index))
}

//! Turns the rows into one byte for each cell, which says where the walk can go from there.

use super::shape::Shape;
use crate::Position;
use crate::storage::SEGMENT;
use crate::vectors::Vectors;

/// Gives each cell the bit of each direction in which its neighbour is open.
#[inline(always)]
pub(super) fn write_moves(vectors: impl Vectors, shape: Shape, rows: &[u32], cells: &mut [u8]) {
    let per_row = shape.segments_per_row;
    let per_level = shape.segments_per_level();
    let used_per_row = shape.size.columns.div_ceil(SEGMENT);
    for level in 0..shape.size.levels {
        // These are this level, and the ones below and above it.
        let segments = &rows[level * per_level..][..3 * per_level];
        for row in 0..shape.size.rows {
            for part in 0..used_per_row {
                let here = per_level + row * per_row + part;
                if segments[here] == 0 {
                    // It is all rock, whose bytes the walk never reads.
                    continue;
                }
                // The first and the last cell may have a neighbour in another segment of the row.
                let is_last = part + 1 == used_per_row;
                let before_first = if part == 0 { 0 } else { segments[here - 1] >> (SEGMENT - 1) };
                let after_last = if is_last { 0 } else { segments[here + 1] << (SEGMENT - 1) };

                // Each of these has a one for each cell whose neighbour on that side is open.
                let north = segments[here - per_row];
                let south = segments[here + per_row];
                let west = (segments[here] << 1) | before_first;
                let east = (segments[here] >> 1) | after_last;
                let up = segments[here + per_level];
                let down = segments[here - per_level];

                let bytes = vectors.transpose([north, south, west, east, up, down]);
                let first = shape.index_of(Position::new(level, row, part * SEGMENT));
                cells[first..][..SEGMENT].copy_from_slice(&bytes);
            }
        }
    }
}

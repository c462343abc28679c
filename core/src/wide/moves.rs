//! Turns the rows into one byte for each cell, which says where the walk can go from there.

use super::shape::Shape;
use crate::storage::SEGMENT;
use crate::vectors::Vectors;

/// Gives each cell a bit for each open neighbour, in the order of `Direction::ALL`.
#[inline(always)]
pub(super) fn write_moves(vectors: impl Vectors, shape: Shape, rows: &[u32], cells: &mut [u8]) {
    let (size, row_step, level_step) =
        (shape.size, shape.segments_per_row, shape.segments_per_level());
    let parts = size.columns.div_ceil(SEGMENT);
    for level in 0..size.levels {
        let around = &rows[level * level_step..][..3 * level_step];
        for row in 0..size.rows {
            for part in 0..parts {
                let here = level_step + row * row_step + part;
                if around[here] == 0 {
                    continue; // No byte of rock is ever read.
                }
                let before = if part > 0 { around[here - 1] >> 31 } else { 0 };
                let after = if part + 1 < parts { around[here + 1] << 31 } else { 0 };
                let neighbours = [
                    around[here - row_step],
                    around[here + row_step],
                    around[here] << 1 | before,
                    around[here] >> 1 | after,
                    around[here + level_step],
                    around[here - level_step],
                ];
                let first = (level * size.rows + row) * size.columns + part * SEGMENT;
                cells[first..][..SEGMENT].copy_from_slice(&vectors.transpose(neighbours));
            }
        }
    }
}

//! The cells of one colour, packed side by side for the sweep.
//!
//! In a row, every second cell has one colour. So a segment of 32 cells takes 16 bits in each colour,
//! and bit `k` is column `2k` or `2k + 1`. Four such halves make a lane, and eight lanes a chunk.
//! The bytes are little-endian on every processor, so that the sweep can find the next row by
//! skipping some bytes.

use core::array::from_fn;

use pulp::bytemuck::cast_slice_mut;

use super::shape::{CHUNK, Shape};
use crate::storage::SEGMENT;

pub(super) const CELLS_PER_HALF: usize = SEGMENT / 2;
pub(super) const HALVES_PER_LANE: usize = 4;
pub(super) const LANES: usize = CHUNK / HALVES_PER_LANE;

/// One colour of a chunk.
pub(super) type Lanes = [u64; LANES];

/// Gives each colour every second cell of `rows`. `colours` is indexed by the colour.
#[inline(always)]
pub(super) fn split_colours(shape: Shape, rows: &[u32], colours: &mut [&mut [Lanes]; 2]) {
    // A row has 1, 2 or 4 segments, so that bit of a segment's number says whether its row is odd.
    let is_row_odd: [u32; CHUNK] =
        from_fn(|segment| u32::from((segment & shape.segments_per_row) != 0));
    let (chunks, _) = rows.as_chunks::<CHUNK>();
    for level in 0..shape.size.levels {
        let first_chunk = (level + 1) * shape.chunks_per_level;
        for chunk in first_chunk..first_chunk + shape.chunks_per_level {
            let segments = chunks[chunk];
            for (colour, cells) in colours.iter_mut().enumerate() {
                let first_column_of_even_row = ((level + colour) % 2) as u32;
                let halves: &mut [u16] = cast_slice_mut(&mut cells[chunk]);
                for index in 0..CHUNK {
                    let first_column = first_column_of_even_row ^ is_row_odd[index];
                    halves[index] = even_bits(segments[index] >> first_column).to_le();
                }
            }
        }
    }
}

/// Packs bits 0, 2, 4 and so on together. Each line closes the gaps between groups of twice the size.
#[inline(always)]
const fn even_bits(mut bits: u32) -> u16 {
    bits &= 0x5555_5555;
    bits = (bits | (bits >> 1)) & 0x3333_3333;
    bits = (bits | (bits >> 2)) & 0x0f0f_0f0f;
    bits = (bits | (bits >> 4)) & 0x00ff_00ff;
    (bits | (bits >> 8)) as u16
}

/// Ones in the rows of a chunk whose cells of one colour are in the odd columns. The result is
/// indexed by `(level + colour) % 2`, and then by the lane modulo 4, after which the pattern repeats.
#[inline(always)]
pub(super) const fn rows_in_odd_columns(shape: Shape) -> &'static [[u64; 4]; 2] {
    const ODD_ROWS_OF_16_BITS: u64 = 0xffff_0000_ffff_0000;
    const ODD_ROWS_OF_32_BITS: u64 = 0xffff_ffff_0000_0000;
    match shape.segments_per_row {
        1 => &[[ODD_ROWS_OF_16_BITS; 4], [!ODD_ROWS_OF_16_BITS; 4]],
        2 => &[[ODD_ROWS_OF_32_BITS; 4], [!ODD_ROWS_OF_32_BITS; 4]],
        _ => &[[0, u64::MAX, 0, u64::MAX], [u64::MAX, 0, u64::MAX, 0]],
    }
}

/// Reads lanes that may begin at any byte.
#[inline(always)]
pub(super) fn load(bytes: &[u8; size_of::<Lanes>()]) -> Lanes {
    let lanes: Lanes = pulp::cast(*bytes);
    from_fn(|lane| u64::from_le(lanes[lane]))
}

#[inline(always)]
pub(super) fn is_empty(lanes: Lanes) -> bool {
    // Unlike `all`, this has no branch, and so becomes vector code.
    lanes.iter().fold(0, |any, lane| any | lane) == 0
}

//! Where a dungeon's rows are in the wide engine's memory.
//!
//! A row is one, two or four *segments* of 32 cells, with a one for each open cell. A *chunk* is
//! 32 segments, and a level is a whole number of chunks. Rock fills the rest of each row, at least
//! one row after each level, and one level at each end, so no move needs an edge test.

use crate::storage::SEGMENT;
use crate::{Position, Size};

/// The number of segments in a chunk.
pub(super) const CHUNK: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) size: Size,
    pub(super) segments_per_row: usize,
    pub(super) chunks_per_level: usize,
}

impl Shape {
    #[inline(always)]
    pub(super) const fn of(size: Size) -> Self {
        // The sweep shifts 64 bits at a time. Shorter rows share those, and need two columns of
        // rock, so that nothing is shifted from one row into the next.
        let segments_per_row = match size.columns {
            ..=30 => 1,
            31..=62 => 2,
            _ => 4,
        };
        let chunks_per_level = ((size.rows + 1) * segments_per_row).div_ceil(CHUNK);
        Self { size, segments_per_row, chunks_per_level }
    }

    /// The number of chunks, without the two levels of rock.
    #[inline(always)]
    pub(super) const fn chunks(self) -> usize {
        self.size.levels * self.chunks_per_level
    }

    /// The number of chunks with them.
    #[inline(always)]
    pub(super) const fn padded_chunks(self) -> usize {
        (self.size.levels + 2) * self.chunks_per_level
    }

    #[inline(always)]
    pub(super) const fn segments_per_level(self) -> usize {
        self.chunks_per_level * CHUNK
    }

    /// The segment that holds a cell, counted from the first level of rock.
    #[inline(always)]
    pub(super) const fn segment_of(self, at: Position) -> usize {
        (at.level + 1) * self.segments_per_level()
            + at.row * self.segments_per_row
            + at.column / SEGMENT
    }

    /// The first cell of a segment: the inverse of [`segment_of`](Self::segment_of).
    #[inline(always)]
    pub(super) const fn first_cell(self, segment: usize) -> Position {
        let level = segment / self.segments_per_level() - 1;
        let in_level = segment % self.segments_per_level();
        let row = in_level / self.segments_per_row;
        let in_row = in_level % self.segments_per_row;
        Position::new(level, row, in_row * SEGMENT)
    }

    /// The number of a cell in the order of the text, with no rock around the dungeon.
    #[inline(always)]
    pub(super) const fn index_of(self, cell: Position) -> usize {
        let rows_before = cell.level * self.size.rows + cell.row;
        rows_before * self.size.columns + cell.column
    }

    /// The inverse of [`index_of`](Self::index_of).
    #[inline(always)]
    pub(super) const fn cell_at(self, index: usize) -> Position {
        let rows_before = index / self.size.columns;
        let column = index % self.size.columns;
        Position::new(rows_before / self.size.rows, rows_before % self.size.rows, column)
    }
}

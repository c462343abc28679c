//! Which row of a case comes next, and what its blank lines say about its header.
//!
//! A header with levels and rows swapped asks for the right number of rows, and would give a wrong
//! answer in silence. Only the blank lines show it. The header `3 2 C` means three blocks of two
//! rows, so two blocks of three rows are an error.

use crate::Size;

#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub(super) size: Size,
    pub(super) level: usize,
    pub(super) row: usize,
    /// How many rows came before the last blank line. It is `None` once a block of rows has shown
    /// that the header is not swapped.
    rows_in_swapped_blocks: Option<usize>,
}

impl Progress {
    #[inline]
    pub(super) const fn new(size: Size) -> Self {
        let swap_would_show = size.levels != size.rows && size.levels > 1 && size.rows > 1;
        let rows_in_swapped_blocks = if swap_would_show { Some(0) } else { None };
        Self { size, level: 0, row: 0, rows_in_swapped_blocks }
    }

    #[inline(always)]
    pub(super) fn rows_read(&self) -> usize {
        self.level * self.size.rows + self.row
    }

    #[inline(always)]
    pub(super) fn is_complete(&self) -> bool {
        self.level == self.size.levels
    }

    /// Counts rows that are all in the current level.
    #[inline(always)]
    pub(super) fn count_rows(&mut self, count: usize) {
        self.row += count;
        if self.row == self.size.rows {
            self.level += 1;
            self.row = 0;
        }
    }

    #[inline(always)]
    pub(super) fn count_blank_line(&mut self) {
        let Some(rows_before) = self.rows_in_swapped_blocks else { return };
        let rows_in_block = self.rows_read() - rows_before;
        let may_be_swapped = rows_in_block == 0 || rows_in_block == self.size.levels;
        self.rows_in_swapped_blocks = may_be_swapped.then_some(self.rows_read());
    }

    /// Whether every block of a complete case has had as many rows as the header has levels.
    #[inline(always)]
    pub(super) fn is_swapped(&self) -> bool {
        let rows_before_last_block = self.rows_read() - self.size.levels;
        self.rows_in_swapped_blocks == Some(rows_before_last_block)
    }
}

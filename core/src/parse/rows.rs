//! The rows of one case, and the checks on the case as a whole.

use super::text::{Place, cell_of};
use super::{Cause, ParseError};
use crate::storage::{Ends, SEGMENT};
use crate::{Cell, Position, Size, Storage};

/// Which row comes next, and what the blank lines between the rows so far suggest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub(super) size: Size,
    pub(super) level: usize,
    pub(super) row: usize,
    /// How many rows came before the last blank line, so long as each block has had `levels`
    /// rows. That is how blocks come if levels and rows are swapped in the header.
    swapped_rows: Option<usize>,
}

impl Progress {
    #[inline(always)]
    fn rows_read(&self) -> usize {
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
            (self.level, self.row) = (self.level + 1, 0);
        }
    }

    #[inline(always)]
    pub(super) fn count_blank_line(&mut self) {
        let now = self.rows_read();
        let before = self.swapped_rows.unwrap_or(usize::MAX);
        let block = now.wrapping_sub(before);
        let fits = self.swapped_rows.is_some() & ((block == 0) | (block == self.size.levels));
        self.swapped_rows = fits.then_some(now);
    }

    /// Whether the blank lines of a complete case do not match its header.
    #[inline(always)]
    fn is_swapped(&self) -> bool {
        self.swapped_rows == Some(self.rows_read() - self.size.levels)
    }
}

/// What has been read of the current row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    NotBegun,
    /// The cells have nothing between them. A blank ends the row, if it is full.
    Joined,
    /// A blank came early, after this many cells. Only the line's end ends the row.
    Spaced(usize),
    /// The row begins with digits. That is the next header, unless a non-digit joins them.
    Digits {
        first: u8,
        value: u16,
    },
}

#[derive(Clone, Debug)]
pub(super) struct RowReader {
    pub(super) progress: Progress,
    /// The storage gets these last, so it cannot answer from a case that is not whole.
    pub(super) ends: Ends,
    header_place: Place,
    row: Row,
    pub(super) row_place: Place,
    /// The number of characters in the current row, without its blanks.
    length: usize,
    /// The open cells of the current segment.
    open: u32,
}

impl RowReader {
    #[inline]
    pub(super) const fn new(size: Size, header_place: Place) -> Self {
        let Size { levels, rows, .. } = size;
        let swap_would_show = (levels != rows) & (levels > 1) & (rows > 1);
        let swapped_rows = if swap_would_show { Some(0) } else { None };
        Self {
            progress: Progress { size, level: 0, row: 0, swapped_rows },
            ends: Ends::NONE,
            header_place,
            row: Row::NotBegun,
            row_place: header_place,
            length: 0,
            open: 0,
        }
    }

    /// The number that has come in place of a row.
    pub(super) fn number(&self) -> Option<(i32, Place)> {
        let Row::Digits { value, .. } = self.row else { return None };
        Some((value.into(), self.row_place))
    }

    /// Whether no row has ended.
    pub(super) fn is_empty(&self) -> bool {
        self.progress.level == 0 && self.progress.row == 0
    }

    pub(super) fn missing_rows(&self, at: Place) -> ParseError {
        let Size { levels, rows, .. } = self.progress.size;
        at.error(Cause::MissingRows { found: self.progress.rows_read(), expected: levels * rows })
    }

    /// Makes the checks that need the whole case, and gives the storage its start and its exit.
    #[inline]
    pub(super) fn finish_case(&self, storage: &mut impl Storage) -> Result<(), ParseError> {
        let Size { levels, rows, .. } = self.progress.size;
        let cause = if self.progress.is_swapped() {
            Cause::SwappedSides { levels, rows }
        } else if self.ends.start.is_none() {
            Cause::NoStart
        } else if self.ends.exit.is_none() {
            Cause::NoExit
        } else {
            storage.finish(self.ends);
            return Ok(());
        };
        Err(self.header_place.error(cause))
    }

    /// Takes the `.` and `#` that `input` begins with, up to the segment's end, and counts them.
    #[inline(always)]
    pub(super) fn take_plain_cells(
        &mut self,
        input: &[u8],
        at: Place,
        storage: &mut impl Storage,
    ) -> usize {
        let in_row = self.progress.size.columns.saturating_sub(self.length);
        let room = in_row.min(SEGMENT - self.length % SEGMENT);
        let (open, count) = plain_cells(input.get(..room).unwrap_or(input));
        match self.row {
            Row::NotBegun if count > 0 => (self.row, self.row_place) = (Row::Joined, at),
            Row::Joined if count > 0 => {}
            _ => return 0,
        }
        self.add_cells(open, count, storage);
        count
    }

    /// Adds `count` cells that fit the current segment, and stores the segment if that fills it.
    #[inline]
    fn add_cells(&mut self, open: u32, count: usize, storage: &mut impl Storage) {
        let Progress { size, level, row, .. } = self.progress;
        let offset = self.length % SEGMENT;
        let first = Position::new(level, row, self.length - offset);
        (self.open, self.length) = (self.open | open << offset, self.length + count);
        if offset + count == SEGMENT || self.length == size.columns {
            storage.put_segment(first, core::mem::take(&mut self.open));
        }
    }

    #[inline(always)]
    pub(super) fn read(
        &mut self,
        found: char,
        at: Place,
        storage: &mut impl Storage,
    ) -> Result<(), ParseError> {
        let columns = self.progress.size.columns;
        match (self.row, found, cell_of(found)) {
            (Row::Digits { first, value }, ..) => return self.read_digits(first, value, found),
            (Row::NotBegun, _, Some(cell)) => {
                (self.row, self.row_place) = (Row::Joined, at);
                return self.read_cell(cell, at, storage);
            }
            (_, _, Some(cell)) => return self.read_cell(cell, at, storage),
            // Before the first row, the header's own last line may count: that changes nothing.
            (Row::NotBegun, '\n', _) if at.line != self.row_place.line => {
                self.progress.count_blank_line();
            }
            (Row::NotBegun, ' ' | '\n', _) | (Row::Spaced(_), ' ', _) => {}
            (Row::NotBegun, '0'..='9', _) => self.begin_digits(found, at),
            (Row::Joined, ' ', _) if self.length < columns => self.row = Row::Spaced(self.length),
            (_, ' ' | '\n', _) => return self.end_row(),
            // On input that is all one line, a short row continues into the next header.
            (Row::Spaced(_), '0'..='9', _) => {
                let error = self.end_row().err();
                self.begin_digits(found, at);
                return Err(error.unwrap_or(at.error(Cause::NotACell { found })));
            }
            _ => return Err(at.error(Cause::NotACell { found })),
        }
        Ok(())
    }

    #[inline(always)]
    fn read_cell(
        &mut self,
        cell: Cell,
        at: Place,
        storage: &mut impl Storage,
    ) -> Result<(), ParseError> {
        let Progress { size, level, row, .. } = self.progress;
        let column = self.length;
        if column >= size.columns {
            // A cell too many is only counted, for the error at the row's end.
            self.length = column.saturating_add(1);
            return Ok(());
        }
        if matches!(cell, Cell::Start | Cell::Exit) {
            let is_start = cell == Cell::Start;
            if !self.ends.claim(is_start, Position::new(level, row, column)) {
                let cause = if is_start { Cause::SecondStart } else { Cause::SecondExit };
                return Err(at.error(cause));
            }
        }
        self.add_cells(u32::from(cell != Cell::Rock), 1, storage);
        Ok(())
    }

    fn begin_digits(&mut self, digit: char, at: Place) {
        let row = Row::Digits { first: digit as u8, value: u16::from(digit as u8 - b'0') };
        (self.row, self.row_place, self.length) = (row, at, 1);
    }

    fn read_digits(&mut self, first: u8, value: u16, found: char) -> Result<(), ParseError> {
        self.length += 1;
        self.row = match found.to_digit(10) {
            // The fourth digit is an error, so the value stays below 10,000.
            Some(digit) => Row::Digits { first, value: value * 10 + digit as u16 },
            None if matches!(found, ' ' | ',' | '\n') => {
                return Err(self.missing_rows(self.row_place));
            }
            None => Row::NotBegun,
        };
        // More digits than a side has are a row of digits.
        if self.row == Row::NotBegun || self.length > 3 {
            return Err(self.row_place.error(Cause::NotACell { found: first.into() }));
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ParseError> {
        let expected = self.progress.size.columns;
        let found = match self.row {
            // This is not one row with spaces in it, but a short row with more rows after it.
            Row::Spaced(joined @ 2..) if self.length > expected => joined,
            _ => self.length,
        };
        if found != expected {
            return Err(self.row_place.error(Cause::RowLength { found, expected }));
        }
        (self.row, self.length) = (Row::NotBegun, 0);
        self.progress.count_rows(1);
        Ok(())
    }
}

/// A one for each `.` among the `.` and `#` that a segment begins with, and how many those are.
#[inline]
fn plain_cells(segment: &[u8]) -> (u32, usize) {
    let (mut open, mut count, mut column) = (0, 0, 1_u32);
    for &byte in segment {
        match byte {
            b'.' => open |= column,
            b'#' => {}
            _ => break,
        }
        (count, column) = (count + 1, column << 1);
    }
    (open, count)
}

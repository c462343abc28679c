//! The rows of one case, and the checks on the case as a whole.

use super::header::Header;
use super::text::{Place, cell_of};
use super::{Cause, ParseError};
use crate::storage::SEGMENT;
use crate::{Cell, Position, Size, Storage};

/// Which row comes next, and what the blank lines between the rows so far suggest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub(super) size: Size,
    pub(super) level: usize,
    pub(super) row: usize,
    /// The line of the last row.
    last_line: u32,
    /// While blank lines have come after every `levels` rows and nowhere else, as they do if
    /// levels and rows are swapped: the number of rows after which the next are due.
    swapped_gap: Option<usize>,
}

impl Progress {
    #[inline]
    fn rows_read(&self) -> usize {
        self.level * self.size.rows + self.row
    }

    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.level == self.size.levels
    }

    /// Counts a row that stood on `line`.
    #[inline(always)]
    pub(super) fn count_row(&mut self, line: u32) {
        if let Some(gap) = self.swapped_gap {
            let rows_read = self.rows_read();
            let after_blank = rows_read > 0 && line - self.last_line > 1;
            self.swapped_gap = match (after_blank, rows_read == gap) {
                (false, false) => Some(gap),
                (true, true) => Some(gap + self.size.levels),
                _ => None,
            };
            self.last_line = line;
        }
        self.row += 1;
        if self.row == self.size.rows {
            (self.level, self.row) = (self.level + 1, 0);
        }
    }
}

/// What has come of the current row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    NotBegun,
    /// Cells with nothing between them. A blank ends the row, if it is full.
    Joined,
    /// A blank came early, after this many cells. Only the line's end ends the row.
    Spaced(usize),
    /// Digits, beginning with this one: the next header, unless a non-digit joins them.
    Digits(char),
}

#[derive(Clone, Debug)]
pub(super) struct RowReader {
    pub(super) progress: Progress,
    header_place: Place,
    row: Row,
    row_place: Place,
    /// The characters of the current row, without its blanks.
    length: usize,
    /// The open cells of the current segment.
    open: u32,
}

impl RowReader {
    #[inline]
    pub(super) fn new(header: &Header) -> Self {
        let size = header.size();
        let swap_would_show = size.levels != size.rows && size.levels > 1 && size.rows > 1;
        let swapped_gap = swap_would_show.then_some(size.levels);
        Self {
            progress: Progress { size, level: 0, row: 0, last_line: 0, swapped_gap },
            header_place: header.place(),
            row: Row::NotBegun,
            row_place: header.place(),
            length: 0,
            open: 0,
        }
    }

    #[cfg(feature = "wide")]
    #[inline]
    pub(super) fn is_between_rows(&self) -> bool {
        self.row == Row::NotBegun
    }

    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.progress.is_complete()
    }

    pub(super) fn missing_rows(&self, at: Place) -> ParseError {
        let Size { levels, rows, .. } = self.progress.size;
        at.error(Cause::MissingRows { found: self.progress.rows_read(), expected: levels * rows })
    }

    /// The checks that need the whole case.
    #[inline]
    pub(super) fn check_case(&self, storage: &mut impl Storage) -> Result<(), ParseError> {
        let Size { levels, rows, .. } = self.progress.size;
        let cause = if self.progress.swapped_gap.is_some() {
            Cause::SwappedSides { levels, rows }
        } else if storage.ends().start.is_none() {
            Cause::NoStart
        } else if storage.ends().exit.is_none() {
            Cause::NoExit
        } else {
            return Ok(());
        };
        Err(self.header_place.error(cause))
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
            (Row::Digits(first), ..) => return self.read_digits(first, found),
            (Row::NotBegun, _, Some(cell)) => {
                (self.row, self.row_place, self.length) = (Row::Joined, at, 0);
                return self.read_cell(cell, at, storage);
            }
            (_, _, Some(cell)) => return self.read_cell(cell, at, storage),
            (Row::NotBegun, ' ' | '\n', _) | (Row::Spaced(_), ' ', _) => {}
            (Row::NotBegun, '0'..='9', _) => {
                (self.row, self.row_place, self.length) = (Row::Digits(found), at, 1);
            }
            (Row::Joined, ' ', _) if self.length < columns => self.row = Row::Spaced(self.length),
            (_, ' ' | '\n', _) => return self.end_row(),
            // On input that is all one line, a short row runs on into the next header.
            (Row::Spaced(_), '0'..='9', _) if self.length != columns => return self.end_row(),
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
        self.length = column.saturating_add(1);
        if column >= size.columns {
            return Ok(()); // Only counted, for the error at the row's end.
        }
        if let Cell::Start | Cell::Exit = cell {
            let ends = storage.ends();
            let (end, cause) = match cell {
                Cell::Start => (&mut ends.start, Cause::SecondStart),
                _ => (&mut ends.exit, Cause::SecondExit),
            };
            if end.replace(Position::new(level, row, column)).is_some() {
                return Err(at.error(cause));
            }
        }
        let offset = column % SEGMENT;
        self.open |= u32::from(cell != Cell::Rock) << offset;
        if offset == SEGMENT - 1 || self.length == size.columns {
            let first = Position::new(level, row, column - offset);
            storage.put_segment(first, core::mem::take(&mut self.open));
        }
        Ok(())
    }

    fn read_digits(&mut self, first: char, found: char) -> Result<(), ParseError> {
        self.length += 1;
        match found {
            // More digits than a side has are a row of digits.
            '0'..='9' if self.length <= 3 => Ok(()),
            ' ' | ',' | '\n' => Err(self.missing_rows(self.row_place)),
            _ => Err(self.row_place.error(Cause::NotACell { found: first })),
        }
    }

    fn end_row(&mut self) -> Result<(), ParseError> {
        let expected = self.progress.size.columns;
        let found = match self.row {
            // Not one row with spaced cells after all, but a short row and more rows behind it.
            Row::Spaced(joined @ 2..) if self.length > expected => joined,
            _ => self.length,
        };
        if found != expected {
            return Err(self.row_place.error(Cause::RowLength { found, expected }));
        }
        self.row = Row::NotBegun;
        self.progress.count_row(self.row_place.line);
        Ok(())
    }
}

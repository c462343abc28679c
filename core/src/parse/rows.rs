//! The rows of one case, and the checks on the case as a whole.

use super::header::Side;
use super::letters::{OPEN, ROCK};
use super::progress::Progress;
use super::text::{Place, is_separator};
use super::{Cause, ParseError};
use crate::storage::{Ends, SEGMENT};
use crate::{Cell, Position, Size, Storage};

/// A longer word of digits is taken for a row in another format, and not for the next header.
const MOST_DIGITS_IN_A_SIDE: usize = 3;

/// What has been read of the current row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    NotBegun,
    /// The cells have nothing between them, as in `S.E`. A blank ends the row, if it is full.
    Joined,
    /// A blank has come before the row was full, as in `S . E`. Only the line's end ends the row.
    Spaced {
        cells_before_blank: usize,
    },
    /// Digits have come in place of a row. They may be the beginning of the next header.
    Digits {
        first_digit: u8,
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
    /// Where the current row begins, or else the last one.
    pub(super) row_place: Place,
    /// The number of characters in the current row, without its blanks.
    length: usize,
    /// A one for each open cell of the current segment.
    segment: u32,
}

impl RowReader {
    #[inline]
    pub(super) const fn new(size: Size, header_place: Place) -> Self {
        Self {
            progress: Progress::new(size),
            ends: Ends::NONE,
            header_place,
            row: Row::NotBegun,
            row_place: header_place,
            length: 0,
            segment: 0,
        }
    }

    #[inline(always)]
    pub(super) fn read(
        &mut self,
        found: char,
        at: Place,
        storage: &mut impl Storage,
    ) -> Result<(), ParseError> {
        if let Row::Digits { first_digit, value } = self.row {
            return self.read_after_digits(first_digit, value, found);
        }
        if let Some(cell) = Cell::from_letter(found) {
            return self.read_cell(cell, at, storage);
        }
        match found {
            ' ' => self.read_blank(),
            '\n' => self.read_line_end(at),
            '0'..='9' => self.read_first_digit(found, at),
            _ => Err(at.error(Cause::NotACell { found })),
        }
    }

    /// Takes the `.` and `#` that `input` begins with, up to the segment's end, and counts them.
    #[inline(always)]
    pub(super) fn take_plain_cells(
        &mut self,
        input: &[u8],
        at: Place,
        storage: &mut impl Storage,
    ) -> usize {
        let room_in_row = self.progress.size.columns.saturating_sub(self.length);
        let room_in_segment = SEGMENT - self.length % SEGMENT;
        let room = room_in_row.min(room_in_segment);
        let Run { open, count } = Run::at_start_of(input.get(..room).unwrap_or(input));
        match self.row {
            Row::NotBegun if count > 0 => self.begin_row(Row::Joined, at),
            Row::Joined if count > 0 => {}
            _ => return 0,
        }
        self.add_cells(open, count, storage);
        count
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

    /// The number that has come in place of a row.
    pub(super) fn number(&self) -> Option<Side> {
        let Row::Digits { value, .. } = self.row else { return None };
        Some(Side { value: value.into(), place: self.row_place })
    }

    /// Whether no row has ended.
    pub(super) fn is_empty(&self) -> bool {
        self.progress.level == 0 && self.progress.row == 0
    }

    pub(super) fn missing_rows(&self, at: Place) -> ParseError {
        let Size { levels, rows, .. } = self.progress.size;
        at.error(Cause::MissingRows { found: self.progress.rows_read(), expected: levels * rows })
    }

    #[inline(always)]
    fn begin_row(&mut self, row: Row, at: Place) {
        self.row = row;
        self.row_place = at;
    }

    #[inline(always)]
    fn read_cell(
        &mut self,
        cell: Cell,
        at: Place,
        storage: &mut impl Storage,
    ) -> Result<(), ParseError> {
        if self.row == Row::NotBegun {
            self.begin_row(Row::Joined, at);
        }
        let Progress { size, level, row, .. } = self.progress;
        let column = self.length;
        if column >= size.columns {
            // A cell too many is only counted, for the error at the row's end.
            self.length = column.saturating_add(1);
            return Ok(());
        }
        if matches!(cell, Cell::Start | Cell::Exit) {
            let is_start = cell == Cell::Start;
            let is_first = self.ends.claim(is_start, Position::new(level, row, column));
            if !is_first {
                let cause = if is_start { Cause::SecondStart } else { Cause::SecondExit };
                return Err(at.error(cause));
            }
        }
        self.add_cells(u32::from(cell != Cell::Rock), 1, storage);
        Ok(())
    }

    /// Adds `count` cells that fit the current segment, and stores the segment if that fills it.
    #[inline]
    fn add_cells(&mut self, open: u32, count: usize, storage: &mut impl Storage) {
        let Progress { size, level, row, .. } = self.progress;
        let cells_in_segment = self.length % SEGMENT;
        let first_of_segment = Position::new(level, row, self.length - cells_in_segment);
        self.segment |= open << cells_in_segment;
        self.length += count;
        if cells_in_segment + count == SEGMENT || self.length == size.columns {
            storage.put_segment(first_of_segment, core::mem::take(&mut self.segment));
        }
    }

    #[inline(always)]
    fn read_blank(&mut self) -> Result<(), ParseError> {
        if self.row != Row::Joined {
            return Ok(());
        }
        if self.length < self.progress.size.columns {
            self.row = Row::Spaced { cells_before_blank: self.length };
            return Ok(());
        }
        self.end_row()
    }

    #[inline(always)]
    fn read_line_end(&mut self, at: Place) -> Result<(), ParseError> {
        if self.row != Row::NotBegun {
            return self.end_row();
        }
        // The last line of a header may pass for a blank one. Before the first row, that does no harm.
        let is_blank_line = at.line != self.row_place.line;
        if is_blank_line {
            self.progress.count_blank_line();
        }
        Ok(())
    }

    #[inline(always)]
    fn read_first_digit(&mut self, found: char, at: Place) -> Result<(), ParseError> {
        let not_a_cell = at.error(Cause::NotACell { found });
        let result = match self.row {
            Row::NotBegun => Ok(()),
            // On input that is all one line, a short row runs on into the next header. The row's
            // length is then the better cause to name.
            Row::Spaced { .. } => self.end_row().and(Err(not_a_cell)),
            Row::Joined | Row::Digits { .. } => return Err(not_a_cell),
        };
        let first_digit = found as u8;
        self.begin_row(Row::Digits { first_digit, value: u16::from(first_digit - b'0') }, at);
        self.length = 1;
        result
    }

    /// Digits in place of a row are always an error. What follows them only decides which.
    fn read_after_digits(
        &mut self,
        first_digit: u8,
        value: u16,
        found: char,
    ) -> Result<(), ParseError> {
        if is_separator(found) {
            return Err(self.missing_rows(self.row_place));
        }
        self.length += 1;
        self.row = match found.to_digit(10) {
            // The fourth digit is an error, so the value stays below 10,000.
            Some(digit) => Row::Digits { first_digit, value: value * 10 + digit as u16 },
            None => Row::NotBegun,
        };
        let may_be_side = self.row != Row::NotBegun && self.length <= MOST_DIGITS_IN_A_SIDE;
        if !may_be_side {
            return Err(self.row_place.error(Cause::NotACell { found: first_digit.into() }));
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ParseError> {
        let expected = self.progress.size.columns;
        let found = match self.row {
            // This is not one row with blanks in it, but a short row with more rows after it.
            Row::Spaced { cells_before_blank }
                if cells_before_blank > 1 && self.length > expected =>
            {
                cells_before_blank
            }
            _ => self.length,
        };
        if found != expected {
            return Err(self.row_place.error(Cause::RowLength { found, expected }));
        }
        self.row = Row::NotBegun;
        self.length = 0;
        self.progress.count_rows(1);
        Ok(())
    }
}

/// Some `.` and `#` that follow each other.
struct Run {
    /// A one for each `.`.
    open: u32,
    count: usize,
}

impl Run {
    /// `bytes` is no longer than a segment.
    #[inline]
    fn at_start_of(bytes: &[u8]) -> Self {
        let mut run = Self { open: 0, count: 0 };
        let mut column_bit = 1;
        for &byte in bytes {
            match byte {
                OPEN => run.open |= column_bit,
                ROCK => {}
                _ => break,
            }
            run.count += 1;
            column_bit <<= 1;
        }
        run
    }
}

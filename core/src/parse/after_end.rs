//! Finds a case in the text after the end of a batch.
//!
//! It looks for the two things that a title must not have, with the same two readers: `numbers`
//! finds three numbers in a row, and `signs` finds a header with a typo. The only difference is that
//! answers and dates often stand here, so three numbers count only if a row follows them.

use super::numbers::NumberReader;
use super::signs::Signs;
use super::text::{Place, is_separator};
use super::utf8::NOT_UTF8;
use crate::Cell;

/// Lets the `dungeon` program use the parser's own rule. This is not part of the API.
#[derive(Debug)]
pub struct CaseFinder {
    numbers: NumberReader,
    /// How many cells have followed three numbers.
    cells: i32,
    signs_of_line: Signs,
    /// Those of `header_line` and of the rows after it, as if they were all one line.
    signs: Signs,
    /// The last line that has more than cells. Rows with no such line before them are no case.
    header_line: Option<u32>,
}

impl CaseFinder {
    /// It has read nothing.
    pub const NEW: Self = Self {
        numbers: NumberReader::NEW,
        cells: 0,
        signs_of_line: Signs::NONE,
        signs: Signs::NONE,
        header_line: None,
    };

    /// Takes what [`skip_character`](crate::Parser::skip_character) gives. Gives the line and the
    /// column of a header, once a row has shown that it is one.
    pub fn read(&mut self, found: char, line: u32, column: u32) -> Option<(u32, u32)> {
        // These are what a file in UTF-16 adds when it is joined to one in UTF-8.
        if matches!(found, '\0' | NOT_UTF8) {
            return None;
        }
        let header = self.header_if_followed_by(found);
        let is_cell = Cell::from_letter(found).is_some();
        if is_cell && self.numbers.has_three() {
            self.cells = self.cells.saturating_add(1);
        } else {
            self.read_numbers(found, Place { line, column });
        }

        self.signs_of_line.read(found);
        if is_cell || is_separator(found) {
            self.signs.read(found);
        } else {
            self.signs = self.signs_of_line.clone();
            self.header_line = Some(line);
        }
        if found == '\n' {
            self.signs_of_line = Signs::NONE;
        }
        header
    }

    /// The same at the end of the text, which ends a row too.
    pub fn finish(&self) -> Option<(u32, u32)> {
        self.header_if_followed_by('\n')
    }

    /// Of more than three numbers in a row, the last three count.
    fn read_numbers(&mut self, found: char, at: Place) {
        if found.is_ascii_digit() && self.numbers.has_three() {
            self.numbers.keep_last_two();
            self.cells = 0;
        }
        if !self.numbers.take(found, at) {
            self.numbers.restart();
            self.cells = 0;
        }
    }

    fn header_if_followed_by(&self, next: char) -> Option<(u32, u32)> {
        if self.has_row_ended_by(next) {
            let Place { line, column } = self.numbers.header.levels.place;
            return Some((line, column));
        }
        if self.signs.show_a_case(next) {
            return Some((self.header_line?, 1));
        }
        None
    }

    fn has_row_ended_by(&self, next: char) -> bool {
        let columns = self.numbers.header.columns.value;
        let is_ended = match next {
            '\n' | '0'..='9' => true,
            // The length tells a row from the `#` of `1 2 3 # a comment`.
            ' ' => self.cells == columns,
            _ => false,
        };
        columns > 0 && self.cells > 0 && is_ended
    }
}

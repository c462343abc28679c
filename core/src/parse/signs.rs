//! The one rule that says whether skipped text hides a case.
//!
//! Titles are skipped, and so is all that follows the end of a batch. But no case may be lost in
//! them. The rule looks at *rows*, which are words of only cells that follow each other, and at the
//! line of text before them, which may be their header.
//!
//! After a whole header, one row is enough. That is three numbers with nothing else between them.
//!
//! A header may also have a typo. Its rows must then have a start and an exit. That alone is too
//! little, because `es` is a word in several languages. So the text must also show three of these
//! four signs:
//!
//! | text                 | two numbers | little other text | capitals | rows end the line |
//! |----------------------|-------------|-------------------|----------|-------------------|
//! | `1 l 2 se`           | yes         | yes               |          | yes               |
//! | `l l 2 SE`           |             | yes               | yes      | yes               |
//! | `Input: 1 l 2 SE`    | yes         |                   | yes      | yes               |
//! | `Ejemplo 1 de 2 es`  | yes         |                   |          | yes               |
//! | `1.1 Es gibt`        | yes         | yes               |          |                   |
//!
//! The last two are no cases.

use super::text::is_separator;
use crate::Cell;

/// A header has three numbers, and each may have become a letter.
const MOST_OTHER_TEXT: u8 = 3;
const SIGNS_OF_A_CASE: u8 = 3;

/// The header of a case that has been found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    WholeHeader,
    HeaderWithTypo,
}

/// What the text has shown so far. The counts stop at 255.
#[derive(Clone, Debug)]
pub(super) struct Signs {
    word: Word,
    /// The current line.
    line: Counts,
    /// The line in which the current rows have begun, or else the line before, up to those rows.
    before_rows: Counts,
    /// How many numbers have followed each other, over any lines, and the value of the last.
    numbers_in_a_row: u8,
    last_number: u8,
    /// A bit for each number, with the last one in bit 0. It is set if no blank came before it.
    numbers_in_words: u8,
    /// The number of cells in the current rows.
    cells: u8,
    start: Letter,
    exit: Letter,
    /// Whether a character such as `…` has been replaced.
    pub(super) has_pasted_characters: bool,
}

#[derive(Clone, Copy, Debug)]
struct Counts {
    numbers: u8,
    /// The characters that are neither digits nor blanks nor commas.
    text: u8,
}

impl Counts {
    const ZERO: Self = Self { numbers: 0, text: 0 };
}

/// What the characters since the last blank end with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    NotBegun,
    Cells,
    Digits,
    Other,
}

/// How the start or the exit is written in the current rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Letter {
    Missing,
    Small,
    Capital,
}

impl Signs {
    pub(super) const NONE: Self = Self {
        word: Word::NotBegun,
        line: Counts::ZERO,
        before_rows: Counts::ZERO,
        numbers_in_a_row: 0,
        last_number: 0,
        numbers_in_words: 0,
        cells: 0,
        start: Letter::Missing,
        exit: Letter::Missing,
        has_pasted_characters: false,
    };

    /// Whether the text is a case, if `end` follows its rows.
    pub(super) fn show_a_case(&self, end: char) -> Option<Found> {
        if self.has_whole_header() && self.has_whole_row(end) {
            Some(Found::WholeHeader)
        } else if matches!(end, ' ' | '\n') && self.has_enough_signs(end) {
            Some(Found::HeaderWithTypo)
        } else {
            None
        }
    }

    fn has_whole_header(&self) -> bool {
        self.numbers_in_a_row >= 3 && self.last_number > 0
    }

    /// The length matters only before other text, as in `1 2 3 # a comment`.
    fn has_whole_row(&self, end: char) -> bool {
        match end {
            '\n' | '0'..='9' => self.cells > 0,
            ' ' => self.cells == self.last_number,
            _ => false,
        }
    }

    fn has_enough_signs(&self, end: char) -> bool {
        let has_both_ends = self.start != Letter::Missing && self.exit != Letter::Missing;
        let signs = u8::from(self.before_rows.numbers >= 2)
            + u8::from(self.before_rows.text <= MOST_OTHER_TEXT)
            + u8::from(self.start == Letter::Capital && self.exit == Letter::Capital)
            + u8::from(end == '\n');
        has_both_ends && signs >= SIGNS_OF_A_CASE
    }

    pub(super) fn read(&mut self, found: char) {
        if is_separator(found) {
            self.word = Word::NotBegun;
            if found == '\n' {
                self.line = Counts::ZERO;
            }
        } else if found.is_ascii_digit() {
            self.read_digit(found as u8 - b'0');
        } else {
            self.read_text(found);
        }
    }

    fn read_digit(&mut self, digit: u8) {
        if self.word != Word::Digits {
            self.line.numbers = self.line.numbers.saturating_add(1);
            self.numbers_in_words <<= 1;
            self.numbers_in_words |= u8::from(self.word != Word::NotBegun);
            let numbers_before = if self.cells == 0 { self.numbers_in_a_row } else { 0 };
            self.numbers_in_a_row = numbers_before.saturating_add(1);
            self.last_number = 0;
        }
        self.last_number = self.last_number.saturating_mul(10).saturating_add(digit);
        self.forget_rows(Word::Digits);
    }

    fn read_text(&mut self, found: char) {
        self.line.text = self.line.text.saturating_add(1);
        let cell = Cell::from_letter(found).filter(|_| self.word != Word::Other);
        // In `2024 12 31.`, the numbers are no header.
        if cell.is_none() || self.word == Word::Digits {
            self.numbers_in_a_row = 0;
        }
        match cell {
            Some(cell) => self.read_cell(cell, found),
            None => self.forget_rows(Word::Other),
        }
    }

    fn read_cell(&mut self, cell: Cell, found: char) {
        self.word = Word::Cells;
        self.cells = self.cells.saturating_add(1);
        let letter = if found == cell.letter() { Letter::Capital } else { Letter::Small };
        match cell {
            Cell::Start => self.start = letter,
            Cell::Exit => self.exit = letter,
            Cell::Rock | Cell::Open => {}
        }
    }

    /// The cells so far were no rows, because `word` follows them or is part of them.
    fn forget_rows(&mut self, word: Word) {
        self.word = word;
        self.before_rows = self.line;
        self.cells = 0;
        self.start = Letter::Missing;
        self.exit = Letter::Missing;
    }

    pub(super) fn is_third_last_number_in_a_word(&self) -> bool {
        (self.numbers_in_words & 0b100) != 0
    }

    /// Whether a line of only cells is an ornament, such as `……`, and no row.
    pub(super) fn show_an_ornament(&self) -> bool {
        self.has_pasted_characters && self.start == Letter::Missing && self.exit == Letter::Missing
    }
}

//! The one rule that tells skipped text from a case whose header has a typo, such as `1 l 2 SE`.
//!
//! Titles are skipped, and so is all that follows the end of a batch, but a case must not be. Text
//! may be a case if it has *rows*: words of only cells that follow each other, with a start and an
//! exit among them. That alone is too little, because `es` is a word in several languages. So the
//! line must also show three of these four signs:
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

/// What the current line has shown so far. The counts stop at 255.
#[derive(Clone, Debug)]
pub(super) struct Signs {
    word: Word,
    numbers: u8,
    /// A bit for each number, with the last one in bit 0. It is set if no blank came before it.
    numbers_in_words: u8,
    /// The characters that are neither digits nor blanks nor commas.
    text: u8,
    /// How many of those came before the current rows.
    text_before_rows: u8,
    start: Letter,
    exit: Letter,
    /// Whether a character such as `…` has been replaced.
    pub(super) has_pasted_characters: bool,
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
        numbers: 0,
        numbers_in_words: 0,
        text: 0,
        text_before_rows: 0,
        start: Letter::Missing,
        exit: Letter::Missing,
        has_pasted_characters: false,
    };

    pub(super) fn read(&mut self, found: char) {
        if is_separator(found) {
            self.word = Word::NotBegun;
            return;
        }
        if found.is_ascii_digit() {
            if self.word != Word::Digits {
                self.numbers = self.numbers.saturating_add(1);
                self.numbers_in_words <<= 1;
                self.numbers_in_words |= u8::from(self.word != Word::NotBegun);
            }
            self.forget_rows(Word::Digits);
            return;
        }
        self.text = self.text.saturating_add(1);
        match Cell::from_letter(found) {
            Some(cell) if self.word != Word::Other => self.read_cell(cell, found),
            _ => self.forget_rows(Word::Other),
        }
    }

    fn read_cell(&mut self, cell: Cell, found: char) {
        self.word = Word::Cells;
        let letter = if found.is_ascii_uppercase() { Letter::Capital } else { Letter::Small };
        match cell {
            Cell::Start => self.start = letter,
            Cell::Exit => self.exit = letter,
            Cell::Rock | Cell::Open => {}
        }
    }

    /// The cells so far were no rows, because `word` follows them or is part of them.
    fn forget_rows(&mut self, word: Word) {
        self.word = word;
        self.text_before_rows = self.text;
        self.start = Letter::Missing;
        self.exit = Letter::Missing;
    }

    /// Whether the line is a case. Only a blank or a line end can show that, by ending a row.
    pub(super) fn show_a_case(&self, last: char) -> bool {
        let has_rows = self.start != Letter::Missing && self.exit != Letter::Missing;
        let signs = u8::from(self.numbers >= 2)
            + u8::from(self.text_before_rows <= MOST_OTHER_TEXT)
            + u8::from(self.start == Letter::Capital && self.exit == Letter::Capital)
            + u8::from(last == '\n');
        matches!(last, ' ' | '\n') && has_rows && signs >= SIGNS_OF_A_CASE
    }

    pub(super) fn is_third_last_number_in_a_word(&self) -> bool {
        (self.numbers_in_words & 0b100) != 0
    }

    /// Whether a line of only cells is an ornament, such as `……`, and no row.
    pub(super) fn show_an_ornament(&self) -> bool {
        self.has_pasted_characters && self.start == Letter::Missing && self.exit == Letter::Missing
    }
}

//! Finds the place of a case in the text after the end of a batch. `signs` says what a case is.

use super::signs::{Found, Signs};
use super::text::is_separator;
use super::utf8::NOT_UTF8;
use crate::Cell;

/// A line and a column.
type Place = (u32, u32);

/// Lets the `dungeon` program use the parser's own rule. This is not part of the API.
#[derive(Debug)]
pub struct CaseFinder {
    signs: Signs,
    is_in_number: bool,
    /// Where the last three numbers begin.
    numbers: [Place; 3],
    /// The last line that has more than cells. Rows with no such line before them are no case.
    header_line: Option<u32>,
}

impl CaseFinder {
    /// It has read nothing.
    pub const NEW: Self =
        Self { signs: Signs::NONE, is_in_number: false, numbers: [(1, 1); 3], header_line: None };

    /// Takes a character from [`skip_character`](crate::Parser::skip_character). Gives the place
    /// of a header, once a row has shown that it is one.
    pub fn read(&mut self, found: char, at: Place) -> Option<Place> {
        // These are what a file in UTF-16 adds when it is joined to one in UTF-8.
        if matches!(found, '\0' | NOT_UTF8) {
            return None;
        }
        let header = self.header_if_followed_by(found);
        self.signs.read(found);

        if found.is_ascii_digit() && !self.is_in_number {
            let [_, second, third] = self.numbers;
            self.numbers = [second, third, at];
        }
        self.is_in_number = found.is_ascii_digit();
        if !is_separator(found) && Cell::from_letter(found).is_none() {
            let (line, _) = at;
            self.header_line = Some(line);
        }
        header
    }

    /// The same at the end of the text, which ends a row too.
    pub fn finish(&self) -> Option<Place> {
        self.header_if_followed_by('\n')
    }

    fn header_if_followed_by(&self, next: char) -> Option<Place> {
        let [first_number, ..] = self.numbers;
        match self.signs.show_a_case(next)? {
            Found::WholeHeader => Some(first_number),
            Found::HeaderWithTypo => Some((self.header_line?, 1)),
        }
    }
}

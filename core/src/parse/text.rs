//! Bytes to characters, each with its line and column.
//!
//! Every kind of line end comes out as `'\n'` and every kind of blank as `' '`, so the rest of
//! the parser knows only those two.

use super::utf8::{NOT_UTF8, Utf8};
use super::{Cause, ParseError};
use crate::storage::SEGMENT;

/// A word that is far longer than any row is refused as it comes, since it may never end.
pub(super) const LONGEST_WORD: u16 = 10_000;

const BYTE_ORDER_MARK: char = '\u{feff}';
const VERTICAL_TAB: u8 = 0x0b;
const FORM_FEED: u8 = 0x0c;
/// It ends a text file from DOS.
const CTRL_Z: u8 = 0x1a;

/// A line and a column, in characters from 1. Both stop at `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) line: u32,
    pub(super) column: u32,
}

impl Place {
    pub(super) const FIRST: Self = Self { line: 1, column: 1 };

    pub(super) const fn error(self, cause: Cause) -> ParseError {
        ParseError { line: self.line, column: self.column, cause }
    }
}

pub(super) struct Character {
    pub(super) found: char,
    pub(super) at: Place,
}

/// What a character of the input stands for. With pasted characters, `…` is three times `.`.
pub(super) struct Plain {
    pub(super) character: char,
    pub(super) times: u8,
}

impl Plain {
    pub(super) const NOTHING: Self = Self { character: ' ', times: 0 };

    #[inline(always)]
    pub(super) const fn once(character: char) -> Self {
        Self { character, times: 1 }
    }
}

/// Whether `character` may stand between two numbers of a header.
#[inline(always)]
pub(super) const fn is_separator(character: char) -> bool {
    matches!(character, ' ' | ',' | '\n')
}

#[derive(Clone, Debug)]
pub(super) struct Decoder {
    /// The place of the next character.
    pub(super) place: Place,
    utf8: Utf8,
    /// An LF after a CR is a part of the same line end.
    pub(super) is_after_cr: bool,
    /// The number of characters since the last blank or line end.
    word_length: u16,
}

impl Decoder {
    pub(super) const fn new() -> Self {
        Self { place: Place::FIRST, utf8: Utf8::NEW, is_after_cr: false, word_length: 0 }
    }

    /// Takes the next character off `input`, and several blanks as one. Fails if a word is too long.
    #[inline(always)]
    pub(super) fn next(&mut self, input: &mut &[u8]) -> Result<Option<Character>, ParseError> {
        let Some(character) = self.next_character(input) else { return Ok(None) };
        let ends_word = matches!(character.found, ' ' | '\n');
        self.word_length = if ends_word { 0 } else { self.word_length.saturating_add(1) };
        // With `==`, the rest of the word gives no more errors.
        if self.word_length == LONGEST_WORD + 1 {
            return Err(character.at.error(Cause::EndlessWord));
        }
        if character.found == ' ' {
            let more_blanks = input.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            self.skip_columns(more_blanks, input);
        }
        Ok(Some(character))
    }

    /// Takes exactly one character off `input`. Gives `None` if that needs more bytes.
    #[inline(always)]
    pub(super) fn next_character(&mut self, input: &mut &[u8]) -> Option<Character> {
        let found = loop {
            let (&byte, rest) = input.split_first()?;
            if self.utf8.is_broken_by(byte) {
                // The byte stays in `input`, because it is the beginning of the next character.
                self.utf8.forget();
                break NOT_UTF8;
            }
            *input = rest;
            let was_after_cr = self.is_after_cr;
            self.is_after_cr = byte == b'\r';
            match byte {
                b' '..=0x7f => break char::from(byte),
                b'\n' if was_after_cr => {}
                b'\n' | b'\r' => return Some(self.end_line()),
                b'\t' | VERTICAL_TAB | FORM_FEED | CTRL_Z => break ' ',
                0..b' ' => break char::from(byte),
                0x80.. => match self.utf8.add(byte) {
                    None => {}
                    // It is a blank that takes no column.
                    Some(BYTE_ORDER_MARK) => return Some(Character { found: ' ', at: self.place }),
                    Some(character) if is_wide_or_fixed_space(character) => break ' ',
                    Some(character) => break character,
                },
            }
        };
        let at = self.place;
        self.place.column = at.column.saturating_add(1);
        Some(Character { found, at })
    }

    #[inline]
    pub(super) const fn is_at_line_start(&self) -> bool {
        self.place.column == 1 && !self.utf8.is_inside_character()
    }

    pub(super) const fn is_between_words(&self) -> bool {
        self.word_length == 0
    }

    /// After a gap in the input, the next byte continues neither a character nor a CRLF.
    pub(super) const fn forget_last_bytes(&mut self) {
        self.utf8.forget();
        self.is_after_cr = false;
    }

    /// Whether a segment of ASCII cells could be skipped here with no error.
    #[inline(always)]
    pub(super) const fn can_skip_cells(&self) -> bool {
        !self.utf8.is_inside_character() && self.word_length < LONGEST_WORD - SEGMENT as u16
    }

    /// Takes `count` cells off `input`, which have been read elsewhere.
    #[inline(always)]
    pub(super) fn skip_cells(&mut self, count: usize, input: &mut &[u8]) {
        self.skip_columns(count, input);
        self.word_length += count as u16;
        if count > 0 {
            self.is_after_cr = false;
        }
    }

    #[inline(always)]
    fn skip_columns(&mut self, count: usize, input: &mut &[u8]) {
        *input = input.get(count..).unwrap_or_default();
        self.place.column = add_up_to_max(self.place.column, count);
    }

    #[inline(always)]
    fn end_line(&mut self) -> Character {
        let at = self.place;
        self.place = Place { line: at.line.saturating_add(1), column: 1 };
        Character { found: '\n', at }
    }
}

/// These are the spaces that web pages and East Asian keyboards give.
#[inline(always)]
const fn is_wide_or_fixed_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}')
}

#[inline]
pub(super) fn add_up_to_max(count: u32, more: usize) -> u32 {
    let more = u32::try_from(more).unwrap_or(u32::MAX);
    count.saturating_add(more)
}

//! Bytes to characters, each with its line and column.
//!
//! Every kind of line end comes out as `'\n'` and every kind of blank as `' '`, so the rest of
//! the parser knows only those two.

use super::{Cause, ParseError};
use crate::Cell;
use crate::storage::SEGMENT;

/// What a byte that is not UTF-8 comes out as.
pub(super) const NOT_UTF8: char = char::REPLACEMENT_CHARACTER;

pub(super) const LONGEST_WORD: u16 = 10_000;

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

#[inline]
pub(super) const fn cell_of(character: char) -> Option<Cell> {
    match character {
        '#' => Some(Cell::Rock),
        '.' => Some(Cell::Open),
        'S' | 's' => Some(Cell::Start),
        'E' | 'e' => Some(Cell::Exit),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub(super) struct Decoder {
    /// The place of the next character.
    pub(super) place: Place,
    /// The bits so far of a character of several bytes, its length, and the bytes that are missing.
    partial: u32,
    length: u8,
    missing: u8,
    pub(super) after_cr: bool,
    /// The number of characters since the last blank or line end.
    word: u16,
}

impl Decoder {
    pub(super) const fn new() -> Self {
        Self { place: Place::FIRST, partial: 0, length: 0, missing: 0, after_cr: false, word: 0 }
    }

    #[inline]
    pub(super) const fn is_at_line_start(&self) -> bool {
        self.place.column == 1 && self.missing == 0
    }

    pub(super) const fn is_between_words(&self) -> bool {
        self.word == 0
    }

    /// After a gap, the next byte continues neither a character nor a CRLF.
    pub(super) const fn forget_last_bytes(&mut self) {
        self.missing = 0;
        self.after_cr = false;
    }

    /// Whether a segment of ASCII cells could be skipped here with no error.
    #[inline(always)]
    pub(super) const fn can_skip_cells(&self) -> bool {
        self.missing == 0 && self.word < LONGEST_WORD - SEGMENT as u16
    }

    /// Takes `count` cells off `input`, which have been read elsewhere.
    #[inline(always)]
    pub(super) fn skip_cells(&mut self, count: usize, input: &mut &[u8]) {
        *input = input.get(count..).unwrap_or_default();
        self.place.column = count_on(self.place.column, count);
        self.word += count as u16;
        self.after_cr &= count == 0;
    }

    /// Takes the next character off `input`. A word that is far longer than any row is refused
    /// as it comes, since it may never end.
    #[inline(always)]
    pub(super) fn next(&mut self, input: &mut &[u8]) -> Result<Option<(char, Place)>, ParseError> {
        let Some((character, place)) = self.next_character(input) else { return Ok(None) };
        self.word = if matches!(character, ' ' | '\n') { 0 } else { self.word.saturating_add(1) };
        if self.word == LONGEST_WORD + 1 {
            return Err(place.error(Cause::EndlessWord));
        }
        if character == ' ' {
            // Many blanks mean the same as one.
            let more = input.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            *input = input.get(more..).unwrap_or_default();
            self.place.column = count_on(self.place.column, more);
        }
        Ok(Some((character, place)))
    }

    #[inline(always)]
    pub(super) fn next_character(&mut self, input: &mut &[u8]) -> Option<(char, Place)> {
        let character = loop {
            let (&byte, rest) = input.split_first()?;
            if self.missing > 0 && !is_continuation(byte) {
                // The byte stays in `input`: it is not part of the broken character.
                self.missing = 0;
                break NOT_UTF8;
            }
            *input = rest;
            let after_cr = core::mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b' '..=0x7f => break char::from(byte),
                b'\n' if after_cr => {}
                b'\n' | b'\r' => {
                    let end = self.place;
                    self.place = Place { line: end.line.saturating_add(1), column: 1 };
                    return Some(('\n', end));
                }
                // These are tab, vertical tab, form feed, and the Ctrl-Z that ends a DOS file.
                b'\t' | 0x0b | 0x0c | 0x1a => break ' ',
                0..0x20 => break char::from(byte),
                _ => match self.decode(byte) {
                    None => {}
                    // A byte order mark takes no column.
                    Some('\u{feff}') => return Some((' ', self.place)),
                    Some('\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}') => {
                        break ' ';
                    }
                    Some(character) => break character,
                },
            }
        };
        let place = self.place;
        self.place.column = place.column.saturating_add(1);
        Some((character, place))
    }

    /// Takes a byte outside ASCII, and gives the character that it completes.
    fn decode(&mut self, byte: u8) -> Option<char> {
        (self.missing, self.partial) = match byte {
            _ if self.missing > 0 => (self.missing - 1, self.partial * 64 + u32::from(byte & 0x3f)),
            0xc2..=0xdf => (1, u32::from(byte & 0x1f)),
            0xe0..=0xef => (2, u32::from(byte & 0x0f)),
            0xf0..=0xf4 => (3, u32::from(byte & 0x07)),
            _ => return Some(NOT_UTF8),
        };
        self.length = if is_continuation(byte) { self.length } else { self.missing + 1 };
        // An overlong form must not be accepted as a cell or a digit.
        let complete =
            || char::from_u32(self.partial).filter(|c| c.len_utf8() as u8 == self.length);
        (self.missing == 0).then(|| complete().unwrap_or(NOT_UTF8))
    }
}

/// Lines and columns stop at `u32::MAX`.
#[inline]
pub(super) fn count_on(count: u32, more: usize) -> u32 {
    count.saturating_add(more.try_into().unwrap_or(u32::MAX))
}

const fn is_continuation(byte: u8) -> bool {
    matches!(byte, 0x80..=0xbf)
}

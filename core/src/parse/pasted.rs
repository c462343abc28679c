//! An option: the characters that web pages, word processors and East Asian keyboards put in place
//! of plain ones.

use super::text::Plain;
use crate::Cell;

/// The full-width forms are in the order of ASCII, this far above it.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

pub(super) fn plain_form_of(found: char) -> Plain {
    match found {
        '！'..='～' => Plain::once(without_full_width(found)),
        '、' => Plain::once(','),
        '。' | '｡' => Plain::once('.'),
        '‥' => Plain { character: '.', times: 2 },
        '…' | '⋯' => Plain { character: '.', times: 3 },
        // These have no width, so the user cannot see them.
        '\u{200b}'..='\u{200f}' | '\u{2060}' => Plain::NOTHING,
        _ => Plain::once(found),
    }
}

/// A character that is no part of a case stays as it is, so that an error shows what was typed.
fn without_full_width(wide: char) -> char {
    let ascii = char::from((u32::from(wide) - FULL_WIDTH_OFFSET) as u8);
    let is_in_header = ascii.is_ascii_digit() || ascii == ',';
    let is_in_row = Cell::from_letter(ascii).is_some();
    if is_in_header || is_in_row { ascii } else { wide }
}

//! Characters that web pages, word processors and East Asian keyboards put in place of plain ones.
//! Only the host reads them, and clean lines never come here.

use super::text::Place;
use super::{ParseError, Parser};
use crate::Storage;

impl Parser {
    /// What a character means between two cases. Cells are not replaced, so `……` stays a title.
    #[inline(always)]
    pub(super) fn plain_in_header(&self, found: char, at: Place) -> Option<char> {
        match found {
            _ if !self.pasted => Some(found),
            // A byte order mark comes as a blank that takes no column. It must not cut a side in
            // two, but it does separate `0 0 0` from the next file.
            ' ' if at == self.decoder.place() && self.header_reader.is_in_side() => None,
            _ => plain(found),
        }
    }

    #[cold]
    pub(super) fn read_pasted_in_row(
        &mut self,
        found: char,
        at: Place,
        storage: &mut impl Storage,
    ) -> Result<(), ParseError> {
        let (cell, count) = match found {
            '…' | '⋯' => (Some('.'), 3),
            '‥' => (Some('.'), 2),
            '．' | '。' | '｡' => (Some('.'), 1),
            '＃' | 'Ｓ' | 'Ｅ' | 'ｓ' | 'ｅ' => (narrow(found), 1),
            _ => (plain(found), 1),
        };
        cell.map_or(Ok(()), |cell| {
            (0..count).try_for_each(|_| self.row_reader.read(cell, at, storage))
        })
    }
}

/// `None` for a character with no width.
fn plain(found: char) -> Option<char> {
    match found {
        '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '０'..='９' | '，' => narrow(found),
        '、' => Some(','),
        _ => Some(found),
    }
}

/// The ASCII character for a full-width one.
fn narrow(full_width: char) -> Option<char> {
    char::from_u32(u32::from(full_width) - (u32::from('！') - u32::from('!')))
}

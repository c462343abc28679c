//! Characters that web pages, word processors and East Asian keyboards put in place of plain ones.

use super::header::Context;
use super::text::Place;
use super::{Parser, Part};

impl Parser {
    /// Also accepts `…` for `...`, full-width cells, digits and commas, and zero-width spaces.
    pub fn accept_pasted_characters(&mut self) {
        self.replace = Some(Self::replace_pasted);
    }

    /// Gives the plain character, and how many times it stands there.
    /// A line of `……` before a batch's first header stays a title.
    fn replace_pasted(&self, found: char, at: Place) -> (char, u8) {
        // The low bytes of the full-width characters begin at 1, where those of ASCII begin at `!`.
        let narrow = || char::from(found as u8 + b' ');
        let is_before_batch = self.part == Part::Header
            && !matches!(self.header_reader.context, Context::AfterCase | Context::Recovering);
        match (found, self.part) {
            ('\u{200b}'..='\u{200f}' | '\u{2060}', _) => (found, 0),
            ('０'..='９' | '，', _) => (narrow(), 1),
            ('、', _) => (',', 1),
            // A byte order mark comes as a blank that takes no column. It must not cut a side in
            // two, but it does separate `0 0 0` from the next file.
            (' ', Part::Header) if at == self.decoder.place && self.header_reader.is_in_side() => {
                (found, 0)
            }
            _ if is_before_batch => (found, 1),
            ('…' | '⋯', _) => ('.', 3),
            ('‥', _) => ('.', 2),
            ('．' | '。' | '｡', _) => ('.', 1),
            ('＃' | 'Ｓ' | 'Ｅ' | 'ｓ' | 'ｅ', _) => (narrow(), 1),
            _ => (found, 1),
        }
    }
}

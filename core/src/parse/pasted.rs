//! An option: the characters that web pages, word processors and East Asian keyboards put in place
//! of plain ones.

use super::Parser;
use super::parser::Part;
use super::text::Place;

/// The full-width forms are in the order of ASCII, this far above it.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// What a character of the input stands for. `…` is three times `.`.
pub(super) struct Plain {
    pub(super) character: char,
    pub(super) times: u8,
}

impl Plain {
    const NOTHING: Self = Self { character: ' ', times: 0 };

    #[inline(always)]
    pub(super) const fn once(character: char) -> Self {
        Self { character, times: 1 }
    }
}

impl Parser {
    /// Also accepts `…` for `...`, full-width cells, digits and commas, and zero-width spaces.
    pub fn accept_pasted_characters(&mut self) {
        self.replace_pasted = Some(Self::plain_form_of);
    }

    fn plain_form_of(&self, found: char, at: Place) -> Plain {
        match found {
            '０'..='９' | '，' | '＃' | 'Ｓ' | 'Ｅ' | 'ｓ' | 'ｅ' => {
                let ascii = u32::from(found) - FULL_WIDTH_OFFSET;
                Plain::once(char::from(ascii as u8))
            }
            '、' => Plain::once(','),
            '．' | '。' | '｡' => Plain::once('.'),
            '‥' => Plain { character: '.', times: 2 },
            '…' | '⋯' => Plain { character: '.', times: 3 },
            // These have no width, so the user cannot see them.
            '\u{200b}'..='\u{200f}' | '\u{2060}' => Plain::NOTHING,
            ' ' if self.is_mark_inside_side(at) => Plain::NOTHING,
            _ => Plain::once(found),
        }
    }

    /// A byte order mark comes as a blank that takes no column. It must not cut a side in two. After
    /// a zero it stays a blank, because it may stand between `0 0 0` and the next file.
    fn is_mark_inside_side(&self, at: Place) -> bool {
        let is_mark = at == self.decoder.place;
        is_mark && self.part == Part::Header && self.header_reader.numbers.is_in_positive_number()
    }
}

//! Remembers where the first text of the input stands.
//!
//! Titles are skipped, and so is what follows the end of a batch. A maze of another format may be
//! skipped whole in that way, so the `dungeon` program refuses an input that has text but no case.

use super::Parser;
use super::text::Place;

/// The first character outside a case that is no blank, and no part of a code fence or of `0 0 0`.
#[derive(Clone, Debug)]
pub(super) struct FirstText(Option<Place>);

impl FirstText {
    pub(super) const NONE: Self = Self(None);

    #[inline]
    pub(super) fn read(&mut self, found: char, at: Place) {
        if self.0.is_none() && !matches!(found, ' ' | '\n' | '`') {
            self.0 = Some(at);
        }
    }

    /// What began on `line` has turned out to be `0 0 0`, which cannot share a line with a title.
    #[inline]
    pub(super) fn forget_terminator(&mut self, line: u32) {
        self.0.take_if(|first| first.line == line);
    }
}

impl Parser {
    /// The line and the column of the first text, in an input that has had no case. This is not
    /// part of the API.
    #[doc(hidden)]
    pub fn first_text(&self) -> Option<(u32, u32)> {
        self.first_text.0.map(|Place { line, column }| (line, column))
    }
}

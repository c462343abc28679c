//! Everything between two cases: the header, and the lines that may come before it.
//!
//! Each line is first taken for numbers. At the first character that cannot be part of those, it
//! turns out to be something else. The `Context` says whether that is allowed.
//!
//! ```text
//!          ┌── a cell, as its first character ──▶ Cells ──▶ its end is an error
//!          │                                        │ other text
//! Numbers ─┼── other text, before a batch ──────▶ Title ──▶ its end leads to Numbers
//!          ├── other text, after an error ──────▶ Dropped ─▶ its end leads to Numbers
//!          └── other text, after a case ────────▶ an error
//! ```
//!
//! The context begins as `FirstBatch`, and changes in these ways:
//!
//! | from                   | when                                | to           | where      |
//! |------------------------|-------------------------------------|--------------|------------|
//! | `FirstBatch`           | a title begins                      | `AfterTitle` | here       |
//! | any but after an error | a line ends with one or two numbers | `InHeader`   | here       |
//! | any                    | a header and all its rows have come | `AfterCase`  | `parser`   |
//! | any                    | the header is `0 0 0`               | `LaterBatch` | `parser`   |
//! | `AfterCase`            | a title says "output"               | `LaterBatch` | `title`    |
//! | `AfterCase`            | a title says only "input"           | `FirstBatch` | `title`    |
//! | any                    | the input is bad                    | `Recovering` | `recovery` |
//! | any                    | bytes are lost                      | `AfterLoss`  | `recovery` |
//! | any                    | the caller skips a character        | `Recovering` | `parser`   |
//!
//! "After an error" means `Recovering` and `AfterLoss`. The input must not end in `AfterTitle` or
//! `InHeader`.

use super::header::Side;
use super::numbers::NumberReader;
use super::signs::Signs;
use super::text::Place;
use super::{Cause, ParseError};
use crate::Cell;

/// What came before, which decides what other than a header may come now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Context {
    /// Nothing came before. Titles are skipped.
    FirstBatch,
    /// Only titles came, so the input must not end here.
    AfterTitle,
    /// A `0 0 0` came. Titles are skipped.
    LaterBatch,
    /// A case came. Only a header may follow.
    AfterCase,
    /// A line with part of the header came. Only the rest may follow.
    InHeader,
    /// Bad input came. Every word is skipped but three numbers in a row.
    Recovering,
    /// Bytes were lost. All is skipped but a line of exactly three numbers.
    AfterLoss,
}

/// What the current line looks like so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Numbers,
    /// The line has only cells, and this is the first of them.
    Cells(char),
    /// A title's numbers are still counted, because three in a row may be a case's header.
    Title,
    /// The rest of the line is skipped, or only the rest of a word in `Context::Recovering`.
    Dropped,
}

#[derive(Clone, Debug)]
pub(super) struct HeaderReader {
    pub(super) context: Context,
    pub(super) line: Line,
    pub(super) numbers: NumberReader,
    pub(super) signs: Signs,
}

impl HeaderReader {
    #[inline]
    pub(super) const fn new(context: Context) -> Self {
        Self { context, line: Line::Numbers, numbers: NumberReader::NEW, signs: Signs::NONE }
    }

    /// Reads one character, and says whether that completes the header.
    #[inline(always)]
    pub(super) fn read(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        match self.line {
            Line::Numbers => return self.read_numbers(found, at),
            Line::Cells(first) => self.read_cells(first, found, at)?,
            Line::Title => self.read_title(found, at)?,
            Line::Dropped => self.drop_character(found),
        }
        Ok(false)
    }

    /// Whether no part of a header has come, and a whole one may.
    #[cfg(feature = "wide")]
    #[inline(always)]
    pub(super) fn has_not_begun(&self) -> bool {
        self.line == Line::Numbers && self.numbers.is_empty()
    }

    /// Goes on as if no case had come yet.
    pub(super) fn allow_titles_again(&mut self) {
        *self = Self::new(Context::FirstBatch);
    }

    /// Whether a case came before, and the line does not begin with three numbers. A line that does
    /// is a header, whatever follows them.
    pub(super) fn may_become_title_after_case(&self) -> bool {
        self.context == Context::AfterCase && !self.numbers.is_in_third()
    }

    /// Only the option for titles lets a line get this far.
    pub(super) fn is_in_title_after_case(&self) -> bool {
        self.context == Context::AfterCase && self.line == Line::Title
    }

    /// What is wrong if the input ends here, after a line end.
    pub(super) fn error_at_end(&self, end: Place) -> Option<ParseError> {
        let cause = match self.context {
            Context::AfterTitle => Cause::NoHeader,
            Context::InHeader => Cause::HeaderCutShort { axis: self.numbers.axis() },
            _ => return None,
        };
        Some(end.error(cause))
    }

    /// Reads what follows as this kind of line, and counts its numbers from the beginning.
    pub(super) fn continue_as(&mut self, line: Line) {
        self.line = line;
        self.numbers.restart();
    }

    #[inline(always)]
    fn read_numbers(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        if self.numbers.take(found, at) {
            return Ok(self.is_completed_by(found));
        }
        self.leave_numbers(found, at)
    }

    /// Says whether the header is whole, after `found` has been taken as a part of it.
    #[inline]
    pub(super) fn is_completed_by(&mut self, found: char) -> bool {
        let ends_line = found == '\n';
        if self.numbers.has_three() {
            return match self.context {
                Context::AfterLoss => ends_line,
                // Numbers of the bad case may stand before the line of the real header.
                Context::Recovering => ends_line || !self.numbers.header.is_on_several_lines(),
                _ => true,
            };
        }
        if ends_line && !self.numbers.is_empty() {
            match self.context {
                Context::AfterLoss => self.continue_as(Line::Numbers),
                Context::Recovering => {}
                _ => self.context = Context::InHeader,
            }
        }
        false
    }

    /// The line began like a header, but `found` cannot be part of one.
    fn leave_numbers(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        if matches!(self.context, Context::Recovering | Context::AfterLoss) {
            self.leave_numbers_after_error(found, at);
            return Ok(false);
        }
        let is_in_third_number = self.numbers.is_in_third();
        if is_in_third_number && self.numbers.header.is_terminator() {
            // Anything may follow the terminator, as in `0 0 0. The end`.
            return Ok(true);
        }
        let is_after_case = self.context == Context::AfterCase;
        let is_first_character = self.numbers.is_empty();
        // Before a batch, one or two numbers may still be the beginning of a title.
        let must_be_header = self.context == Context::InHeader
            || is_in_third_number
            || (is_after_case && !is_first_character);
        if must_be_header {
            return Err(at.error(Cause::NotANumber { axis: self.numbers.axis(), found }));
        }

        if is_first_character && Cell::from_letter(found).is_some() {
            self.line = Line::Cells(found);
            // An error for this line names the place where its header should have been.
            self.numbers.header.levels.place = at;
        } else if !is_after_case {
            self.read_title(found, at)?;
        } else if found != '`' {
            // Only the marks that close a block of code are allowed, for pasted input with no `0 0 0`.
            return Err(at.error(Cause::NotAHeader { found }));
        }
        Ok(false)
    }

    fn leave_numbers_after_error(&mut self, found: char, at: Place) {
        match found.to_digit(10) {
            // A fourth number begins, so the first one belonged to the bad case.
            Some(digit) if self.context == Context::Recovering => {
                self.numbers.keep_last_two();
                self.numbers.begin_number(Side { value: digit as i32, place: at });
            }
            _ => self.drop_character(found),
        }
    }

    fn drop_character(&mut self, found: char) {
        let drops_only_a_word = self.context == Context::Recovering;
        let has_ended = found == '\n' || (found == ' ' && drops_only_a_word);
        self.continue_as(if has_ended { Line::Numbers } else { Line::Dropped });
    }

    fn read_cells(&mut self, first: char, found: char, at: Place) -> Result<(), ParseError> {
        if Cell::from_letter(found).is_some() {
            return Ok(());
        }
        let cause = if self.context == Context::AfterCase {
            let ends_word = matches!(found, ' ' | '\n');
            if ends_word { Cause::SurplusRow } else { Cause::NotAHeader { found: first } }
        } else if found == ' ' {
            return Ok(());
        } else if found == '\n' && !self.signs.show_an_ornament() {
            Cause::RowBeforeHeader
        } else {
            return self.read_title(found, at);
        };
        Err(self.numbers.header.levels.place.error(cause))
    }

    /// Skips one character of a title. Fails if the line turns out to hide a case.
    pub(super) fn read_title(&mut self, found: char, at: Place) -> Result<(), ParseError> {
        if self.context == Context::FirstBatch {
            self.context = Context::AfterTitle;
        }
        self.line = Line::Title;
        if found == '\0' {
            return Err(at.error(Cause::Binary));
        }
        if self.signs.show_a_case(found) {
            let line_start = Place { line: at.line, column: 1 };
            return Err(line_start.error(Cause::BrokenHeader));
        }
        if found == '\n' {
            self.continue_as(Line::Numbers);
        } else if !self.numbers.take(found, at) {
            self.continue_as(Line::Title);
        } else if self.numbers.is_in_third() {
            return Err(self.numbers.header.levels.place.error(Cause::NumbersInTitle));
        }
        Ok(())
    }
}

//! After an error: keeps what has come of the next header, so that its case is not lost.
//!
//! The parser often notices a bad case only when it has read into the next header:
//!
//! | input                 | the error shows at        | what is kept |
//! |-----------------------|---------------------------|--------------|
//! | `1 2 2 SE 1 1 3`      | the `1` in place of a row | that `1` |
//! | `9` `1 1 3`, 2 lines  | the `3` in place of a row | that `3`, and `1 1` from the header `9 1 1` |
//! | `text 1 1 3`          | the `3`                   | all three numbers of the title |

use super::between::{Context, HeaderReader, Line};
use super::parser::Part;
use super::{Cause, ParseError, Parser};
use crate::Cell;

impl Parser {
    /// Prepares to go on at the next header, and gives `error` back.
    #[cold] // Errors are rare, and the compiler makes rare code a little smaller: here by 32 bytes.
    pub(super) fn recover(&mut self, error: ParseError) -> ParseError {
        trace!("refused: {}", error);
        let failed_part = self.part;
        self.part = Part::Header;
        let reader = &mut self.header_reader;
        if error.cause == Cause::BytesLost {
            reader.context = Context::AfterLoss;
            reader.continue_as(Line::Dropped);
            return error;
        }
        reader.context = Context::Recovering;
        if reader.line == Line::Title && reader.numbers.is_in_third() {
            keep_numbers_of_title(reader);
        } else {
            self.keep_numbers_of_case(failed_part, error.cause);
        }
        error
    }

    #[inline(always)]
    fn keep_numbers_of_case(&mut self, failed_part: Part, cause: Cause) {
        let reader = &mut self.header_reader;
        let number = if failed_part == Part::Rows { self.row_reader.number() } else { None };
        let is_between_words = number.is_some() || self.decoder.is_between_words();
        reader.continue_as(if is_between_words { Line::Numbers } else { Line::Dropped });

        // Only a number that has ended gives this cause. Any other may have more digits.
        let has_whole_number = number.is_some() && matches!(cause, Cause::MissingRows { .. });
        let has_no_rows =
            failed_part == Part::Storage || (has_whole_number && self.row_reader.is_empty());
        if has_no_rows && is_between_words && reader.numbers.header.is_on_several_lines() {
            // The header was cut short, and has taken its last numbers from the line of the next.
            reader.numbers.keep_last_two();
        }
        if let Some(side) = number {
            reader.numbers.begin_number(side);
        }
        if has_whole_number {
            reader.numbers.end_number();
            let after_number = if self.decoder.is_at_line_start() { '\n' } else { ' ' };
            if reader.is_completed_by(after_number) {
                self.part = Part::HeaderAfterError;
            }
        }
    }

    /// After an error, three numbers on several lines are not yet a header, because a fourth may
    /// follow. A cell as the next byte shows that they are one.
    #[inline(always)]
    pub(super) fn is_header_ended_by_row(&self, input: &[u8]) -> bool {
        self.part == Part::Header
            && self.header_reader.numbers.has_three()
            && self.header_reader.context == Context::Recovering
            && self.decoder.can_skip_cells()
            && input.first().is_some_and(|&byte| Cell::from_letter(byte.into()).is_some())
    }
}

fn keep_numbers_of_title(reader: &mut HeaderReader) {
    reader.line = Line::Numbers;
    // In `l1 1 2`, the first number may have been 11, so it cannot be trusted.
    if reader.signs.is_third_last_number_in_a_word() {
        reader.numbers.drop_first();
    }
}

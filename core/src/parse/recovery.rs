//! After an error: keeps what has come of the next header, so that its case is not lost.

use super::header::{Context, Line};
use super::text::cell_of;
use super::{Cause, ParseError, Parser, Part};

impl Parser {
    #[cold]
    pub(super) fn recover(&mut self, error: ParseError) -> ParseError {
        trace!("refused: {}", error);
        let (part, reader) = (self.part, &mut self.header_reader);
        self.part = Part::Header;
        if error.cause == Cause::BytesLost {
            reader.restart(Context::AfterLoss, Line::Dropped);
            return error;
        }
        let number = self.row_reader.number().filter(|_| part == Part::Rows);
        let is_between_words = number.is_some() || self.decoder.is_between_words();
        let line = if is_between_words { Line::Numbers } else { Line::Dropped };
        reader.restart(Context::Recovering, line);
        // A header that was cut short has taken its last numbers from the line of the next one.
        let has_no_rows = part == Part::Storage || number.is_some() && self.row_reader.is_empty();
        if has_no_rows && is_between_words && reader.header.is_on_several_lines() {
            reader.keep_last_two_numbers();
        }
        if let Some((side, at)) = number {
            reader.begin_number(side, at);
            // Only a whole number gives this error.
            let end = if self.decoder.is_at_line_start() { '\n' } else { ' ' };
            if matches!(error.cause, Cause::MissingRows { .. }) && reader.end_number(end) {
                self.part = Part::HeaderAfterError;
            }
        }
        error
    }

    /// After an error, only what follows three numbers on several lines shows that they are a header.
    #[inline(always)]
    pub(super) fn is_header_ended_by_row(&self, input: &[u8]) -> bool {
        self.part == Part::Header
            && self.header_reader.has_three_numbers()
            && self.header_reader.context == Context::Recovering
            && self.decoder.can_skip_cells()
            && input.first().is_some_and(|&byte| cell_of(byte.into()).is_some())
    }
}

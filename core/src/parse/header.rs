//! Everything between two cases: the three numbers, and the lines that may come before them.

use super::text::{Place, cell_of};
use super::{Axis, Cause, ParseError};
use crate::Size;

/// Three numbers, not yet checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    /// A number that is too large is kept as `±i32::MAX`.
    pub(super) sides: [i32; 3],
    pub(super) places: [Place; 3],
}

impl Header {
    #[inline]
    pub(super) fn is_terminator(&self) -> bool {
        matches!(self.sides, [0, 0, 0])
    }

    pub(super) fn is_on_several_lines(&self) -> bool {
        self.places[0].line != self.places[2].line
    }

    #[inline]
    pub(super) fn size_within(&self, limit: Size) -> Result<Size, ParseError> {
        let side = |axis, found, at: Place, limit| match usize::try_from(found) {
            Ok(side) if (1..=limit).contains(&side) => Ok(side),
            _ => Err(at.error(Cause::BadSide { axis, found, limit })),
        };
        Ok(Size::new(
            side(Axis::Levels, self.sides[0], self.places[0], limit.levels)?,
            side(Axis::Rows, self.sides[1], self.places[1], limit.rows)?,
            side(Axis::Columns, self.sides[2], self.places[2], limit.columns)?,
        ))
    }
}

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

/// What has been read of the current number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Number {
    None,
    Minus,
    /// Digits have come. This is the sign of the number.
    Digits(i8),
}

#[derive(Clone, Debug)]
pub(super) struct HeaderReader {
    pub(super) context: Context,
    pub(super) line: Line,
    number: Number,
    /// How many numbers have ended.
    count: usize,
    pub(super) header: Header,
}

impl HeaderReader {
    #[inline]
    pub(super) const fn new(context: Context) -> Self {
        let header = Header { sides: [0; 3], places: [Place::FIRST; 3] };
        Self { context, line: Line::Numbers, number: Number::None, count: 0, header }
    }

    /// Whether no part of a header has come, and a whole one may.
    #[inline(always)]
    pub(super) fn has_not_begun(&self) -> bool {
        self.line == Line::Numbers && self.number == Number::None && self.count == 0
    }

    /// Whether the digits so far of the current number are above zero.
    pub(super) fn is_in_side(&self) -> bool {
        matches!(self.number, Number::Digits(_)) && self.header.sides.get(self.count) > Some(&0)
    }

    /// What is wrong if the input ends here, after a line end.
    pub(super) fn error_at_end(&self, end: Place) -> Option<ParseError> {
        match self.context {
            Context::AfterTitle => Some(end.error(Cause::NoHeader)),
            Context::InHeader => Some(end.error(Cause::HeaderCutShort { axis: self.axis() })),
            _ => None,
        }
    }

    /// Reads one character, and says whether that completes the header.
    #[inline(always)]
    pub(super) fn read(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        match self.line {
            Line::Numbers => match self.continue_numbers(found, at) {
                true => Ok(self.is_completed_by(found)),
                false => self.leave_numbers(found, at),
            },
            Line::Cells(first) => self.read_cells(first, found, at).map(|()| false),
            Line::Title => self.read_title(found, at).map(|()| false),
            Line::Dropped => {
                self.drop_until_end(found);
                Ok(false)
            }
        }
    }

    /// The side that the current number gives.
    fn axis(&self) -> Axis {
        [Axis::Levels, Axis::Rows].get(self.count).copied().unwrap_or(Axis::Columns)
    }

    /// Forgets how many numbers have come, but not their values.
    pub(super) fn restart(&mut self, context: Context, line: Line) {
        self.context = context;
        self.begin_line(line);
    }

    fn begin_line(&mut self, line: Line) {
        (self.line, self.number, self.count) = (line, Number::None, 0);
    }

    fn drop_until_end(&mut self, found: char) {
        let has_ended = found == '\n' || found == ' ' && self.context == Context::Recovering;
        self.begin_line(if has_ended { Line::Numbers } else { Line::Dropped });
    }

    /// The header's first number was none of its sides.
    pub(super) fn keep_last_two_numbers(&mut self) {
        let Header { sides, places } = &mut self.header;
        [sides[0], sides[1]] = [sides[1], sides[2]];
        [places[0], places[1]] = [places[1], places[2]];
        self.count = 2;
    }

    /// Continues as if it had read the digits of `value` at `at`.
    #[inline(never)] // One copy in flash serves both callers.
    pub(super) fn begin_number(&mut self, value: i32, at: Place) {
        let Header { sides, places } = &mut self.header;
        if let (Some(side), Some(place)) = (sides.get_mut(self.count), places.get_mut(self.count)) {
            (self.number, *side, *place) = (Number::Digits(1), value, at);
        }
    }

    /// Reads the blank or line end after a number, and says whether that completes the header.
    pub(super) fn end_number(&mut self, found: char) -> bool {
        (self.number, self.count) = (Number::None, self.count + 1);
        self.is_completed_by(found)
    }

    #[inline(always)]
    pub(super) fn has_three_numbers(&self) -> bool {
        self.count == 3
    }

    pub(super) fn is_in_third_number(&self) -> bool {
        self.count == 2 && matches!(self.number, Number::Digits(_))
    }

    /// Takes `found` if it can be part of a list of up to three numbers.
    #[inline(always)]
    fn continue_numbers(&mut self, found: char, at: Place) -> bool {
        if matches!(found, ' ' | ',' | '\n') && self.number != Number::Minus {
            self.count += usize::from(self.number != Number::None);
            self.number = Number::None;
            return true;
        }
        let Header { sides, places } = &mut self.header;
        let (Some(side), Some(place)) = (sides.get_mut(self.count), places.get_mut(self.count))
        else {
            return false;
        };
        let Some(digit) = found.to_digit(10) else {
            let is_sign = found == '-' && self.number == Number::None;
            if is_sign {
                (self.number, *side, *place) = (Number::Minus, 0, at);
            }
            return is_sign;
        };
        let sign = match self.number {
            Number::None => {
                (*side, *place) = (0, at);
                1
            }
            Number::Minus => -1,
            Number::Digits(sign) => sign,
        };
        self.number = Number::Digits(sign);
        *side = match side.unsigned_abs() {
            value @ ..100_000_000 => (value * 10 + digit) as i32,
            _ => i32::MAX,
        } * i32::from(sign);
        true
    }

    #[inline]
    fn is_completed_by(&mut self, found: char) -> bool {
        if self.has_three_numbers() {
            return match self.context {
                _ if found == '\n' => true,
                Context::AfterLoss => false,
                // Numbers of the bad case may stand before the line of the real header.
                Context::Recovering => !self.header.is_on_several_lines(),
                _ => true,
            };
        }
        if found == '\n' && self.count > 0 {
            match self.context {
                Context::AfterLoss => self.begin_line(Line::Numbers),
                Context::Recovering => {}
                _ => self.context = Context::InHeader,
            }
        }
        false
    }

    /// The line began like a header, but `found` cannot be part of one.
    fn leave_numbers(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        let is_first = self.has_not_begun();
        let header_has_begun = self.context == Context::InHeader
            || self.is_in_third_number()
            || (self.context == Context::AfterCase && !is_first);
        let next_side = found.to_digit(10).filter(|_| self.context == Context::Recovering);
        if let Some(digit) = next_side {
            self.keep_last_two_numbers();
            self.begin_number(digit as i32, at);
        } else if matches!(self.context, Context::Recovering | Context::AfterLoss) {
            self.drop_until_end(found);
        } else if self.is_in_third_number() && self.header.is_terminator() {
            return Ok(true);
        } else if header_has_begun {
            return Err(at.error(Cause::NotANumber { axis: self.axis(), found }));
        } else if is_first && cell_of(found).is_some() {
            self.line = Line::Cells(found);
            self.header.places[0] = at;
        } else if self.context != Context::AfterCase {
            self.read_title(found, at)?;
        } else if found != '`' {
            // A closing code fence is allowed: pasted input may have no `0 0 0`.
            return Err(at.error(Cause::NotAHeader { found }));
        }
        Ok(false)
    }

    fn read_cells(&mut self, first: char, found: char, at: Place) -> Result<(), ParseError> {
        let cause = match (found, self.context) {
            _ if cell_of(found).is_some() => return Ok(()),
            (' ' | '\n', Context::AfterCase) => Cause::SurplusRow,
            (_, Context::AfterCase) => Cause::NotAHeader { found: first },
            (' ', _) => return Ok(()),
            ('\n', _) => Cause::RowBeforeHeader,
            _ => return self.read_title(found, at),
        };
        Err(self.header.places[0].error(cause))
    }

    pub(super) fn read_title(&mut self, found: char, at: Place) -> Result<(), ParseError> {
        if self.context == Context::FirstBatch {
            self.context = Context::AfterTitle;
        }
        self.line = Line::Title;
        match found {
            '\0' => return Err(at.error(Cause::Binary)),
            '\n' => self.begin_line(Line::Numbers),
            _ if !self.continue_numbers(found, at) => self.begin_line(Line::Title),
            _ if self.is_in_third_number() => {
                return Err(self.header.places[0].error(Cause::NumbersInTitle));
            }
            _ => {}
        }
        Ok(())
    }
}

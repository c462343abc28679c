//! Reads up to three numbers, with blanks, commas or line ends between them.

use super::Axis;
use super::header::{Header, Side};
use super::text::{Place, is_separator};

/// Below this, a number has room for one more digit in an `i32`.
const ROOM_FOR_A_DIGIT: u32 = 100_000_000;

/// What has been read of the current number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Current {
    Nothing,
    Minus,
    Digits,
    MinusAndDigits,
}

#[derive(Clone, Debug)]
pub(super) struct NumberReader {
    /// A side keeps its old value until its new number begins.
    pub(super) header: Header,
    current: Current,
    /// How many numbers have ended.
    ended: usize,
}

impl NumberReader {
    pub(super) const NEW: Self =
        Self { header: Header::TERMINATOR, current: Current::Nothing, ended: 0 };

    /// Takes `found` if it can be part of such a list, and says whether it has.
    #[inline(always)]
    pub(super) fn take(&mut self, found: char, at: Place) -> bool {
        let current = self.current;
        if is_separator(found) && current != Current::Minus {
            if current != Current::Nothing {
                self.end_number();
            }
            return true;
        }
        let Some(side) = self.current_side() else { return false };
        let digit = found.to_digit(10);
        let is_sign = found == '-' && current == Current::Nothing;
        if digit.is_none() && !is_sign {
            return false;
        }
        if current == Current::Nothing {
            *side = Side { value: 0, place: at };
        }
        let Some(digit) = digit else {
            self.current = Current::Minus;
            return true;
        };
        let magnitude = with_digit(side.value.unsigned_abs(), digit);
        if matches!(current, Current::Minus | Current::MinusAndDigits) {
            side.value = -magnitude;
            self.current = Current::MinusAndDigits;
        } else {
            side.value = magnitude;
            self.current = Current::Digits;
        }
        true
    }

    /// Goes on as if it had just read the digits of `side`.
    pub(super) fn begin_number(&mut self, side: Side) {
        if let Some(current_side) = self.current_side() {
            *current_side = side;
            self.current = Current::Digits;
        }
    }

    #[inline(always)]
    pub(super) fn end_number(&mut self) {
        self.current = Current::Nothing;
        self.ended += 1;
    }

    /// Forgets how many numbers have come, but not their values.
    pub(super) fn restart(&mut self) {
        self.current = Current::Nothing;
        self.ended = 0;
    }

    /// Drops the first of three numbers, so that the next one is the third.
    pub(super) fn keep_last_two(&mut self) {
        self.header.levels = self.header.rows;
        self.header.rows = self.header.columns;
        self.ended = 2;
    }

    /// The same while the third number is still being read. That becomes the second.
    pub(super) fn drop_first(&mut self) {
        self.keep_last_two();
        self.ended = 1;
    }

    /// The side that the current number gives, or else the next one.
    pub(super) fn axis(&self) -> Axis {
        match self.ended {
            0 => Axis::Levels,
            1 => Axis::Rows,
            _ => Axis::Columns,
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.current == Current::Nothing && self.ended == 0
    }

    #[inline(always)]
    pub(super) fn has_three(&self) -> bool {
        self.ended == 3
    }

    pub(super) fn is_in_third(&self) -> bool {
        self.ended == 2 && matches!(self.current, Current::Digits | Current::MinusAndDigits)
    }

    /// Whether digits have come that are more than zero so far.
    pub(super) fn is_in_positive_number(&self) -> bool {
        let side = match self.axis() {
            Axis::Levels => self.header.levels,
            Axis::Rows => self.header.rows,
            Axis::Columns => self.header.columns,
        };
        self.current == Current::Digits && side.value > 0
    }

    /// Gives `None` after the third number.
    #[inline(always)]
    fn current_side(&mut self) -> Option<&mut Side> {
        match self.ended {
            0 => Some(&mut self.header.levels),
            1 => Some(&mut self.header.rows),
            2 => Some(&mut self.header.columns),
            _ => None,
        }
    }
}

/// The number with one more digit at its end. It stops growing at `i32::MAX`.
#[inline(always)]
fn with_digit(so_far: u32, digit: u32) -> i32 {
    if so_far < ROOM_FOR_A_DIGIT { (so_far * 10 + digit) as i32 } else { i32::MAX }
}

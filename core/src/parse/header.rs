//! A header's three numbers, and the check that they are a size.

use super::text::Place;
use super::{Axis, Cause, ParseError};
use crate::Size;

/// One number of a header, not yet checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// A number that is too large is kept as `±i32::MAX`.
    pub(super) value: i32,
    pub(super) place: Place,
}

impl Side {
    const ZERO: Self = Self { value: 0, place: Place::FIRST };

    #[inline]
    fn within(&self, limit: usize, axis: Axis) -> Result<usize, ParseError> {
        match usize::try_from(self.value) {
            Ok(side) if (1..=limit).contains(&side) => Ok(side),
            _ => Err(self.place.error(Cause::BadSide { axis, found: self.value, limit })),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) levels: Side,
    pub(super) rows: Side,
    pub(super) columns: Side,
}

impl Header {
    pub(super) const TERMINATOR: Self =
        Self { levels: Side::ZERO, rows: Side::ZERO, columns: Side::ZERO };

    #[inline]
    pub(super) fn is_terminator(&self) -> bool {
        self.levels.value == 0 && self.rows.value == 0 && self.columns.value == 0
    }

    pub(super) fn is_on_several_lines(&self) -> bool {
        self.levels.place.line != self.columns.place.line
    }

    #[inline]
    pub(super) fn size_within(&self, limit: Size) -> Result<Size, ParseError> {
        let levels = self.levels.within(limit.levels, Axis::Levels)?;
        let rows = self.rows.within(limit.rows, Axis::Rows)?;
        let columns = self.columns.within(limit.columns, Axis::Columns)?;
        Ok(Size::new(levels, rows, columns))
    }
}

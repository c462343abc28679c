//! What the parser needs of the place where it puts a case.

use crate::{GridError, Position, Size};

/// A dungeon that the [`Parser`](crate::Parser) can fill. Only this crate can implement it, or
/// write cells through it:
///
/// ```compile_fail,E0624
/// fn empty(storage: &mut impl dungeon_core::Storage) {
///     storage.begin(dungeon_core::Size::new(0, 0, 0));
/// }
/// ```
#[expect(private_bounds, reason = "the private trait seals this one")]
pub trait Storage: Fill {}

/// The cells of a row are handed over in segments of this many columns.
pub(crate) const SEGMENT: usize = u32::BITS as usize;

/// The most segments that a row can have. The widest word holds this many.
#[cfg(feature = "wide")]
pub(crate) const MOST_SEGMENTS: usize = u128::BITS as usize / SEGMENT;

/// The parser's side of a [`Storage`].
pub(crate) trait Fill {
    const LIMIT: Size;

    /// Starts a case with no start and no exit. `size` fits `LIMIT`.
    fn begin(&mut self, size: Size);

    /// Sets the segment that begins at `first`: a one in `open` for each cell that is not rock.
    fn put_segment(&mut self, first: Position, open: u32);

    /// Sets a whole row. Rows come in order, and the segments after a row's end are zero.
    #[cfg(feature = "wide")]
    #[inline(always)]
    fn put_row(&mut self, first: Position, open: [u32; MOST_SEGMENTS]) {
        for (column, open) in (0..Self::LIMIT.columns).step_by(SEGMENT).zip(open) {
            self.put_segment(Position { column, ..first }, open);
        }
    }

    /// Whether the storage has begun a case of this size, and not finished it. The parser gives
    /// cells to no other. A storage that checks each segment may always answer `true`.
    fn is_filling(&self, _: Size) -> bool {
        true
    }

    /// Ends a case that has passed every check. Only now can it be solved.
    fn finish(&mut self, ends: Ends);
}

/// Where the start and the exit are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    pub(crate) start: Option<Position>,
    pub(crate) exit: Option<Position>,
}

impl Ends {
    pub(crate) const NONE: Self = Self { start: None, exit: None };

    /// Puts the start, or else the exit, at `position`, unless it is elsewhere already.
    #[inline(always)]
    pub(crate) fn claim(&mut self, is_start: bool, position: Position) -> bool {
        let end = core::hint::select_unpredictable(is_start, &mut self.start, &mut self.exit);
        *end.get_or_insert(position) == position
    }

    #[inline]
    pub(crate) fn both(&self) -> Result<[Position; 2], GridError> {
        Ok([self.start.ok_or(GridError::NoStart)?, self.exit.ok_or(GridError::NoExit)?])
    }
}

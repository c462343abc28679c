//! What the parser needs of the place where it puts a case.

use crate::{Position, Size};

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

/// The parser hands over a row in *segments* of this many columns, with a bit for each.
pub(crate) const SEGMENT: usize = u32::BITS as usize;

/// The most segments that a row can have. The widest word holds this many.
#[cfg(feature = "wide")]
pub(crate) const MOST_SEGMENTS: usize = u128::BITS as usize / SEGMENT;

/// The parser's side of a [`Storage`].
pub(crate) trait Fill {
    /// The largest size that it holds.
    const LIMIT: Size;

    /// Starts a case with no start and no exit. `size` fits `LIMIT`.
    fn begin(&mut self, size: Size);

    /// Sets the segment that begins at `first`: a one in `open` for each cell that is not rock.
    fn put_segment(&mut self, first: Position, open: u32);

    /// Sets a whole row. Rows come in order, and the segments after a row's end are zero.
    #[cfg(feature = "wide")]
    #[inline(always)]
    fn put_row(&mut self, first: Position, open: [u32; MOST_SEGMENTS]) {
        let first_columns = (0..Self::LIMIT.columns).step_by(SEGMENT);
        for (column, segment) in first_columns.zip(open) {
            self.put_segment(Position { column, ..first }, segment);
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

/// Where the start and the exit are, if the dungeon has them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    pub(crate) start: Option<Position>,
    pub(crate) exit: Option<Position>,
}

impl Ends {
    pub(crate) const NONE: Self = Self { start: None, exit: None };

    /// Puts the start, or else the exit, at `position`. Says `false` if it is elsewhere already.
    #[inline(always)]
    pub(crate) fn claim(&mut self, is_start: bool, position: Position) -> bool {
        // A PC cannot guess which of the two comes first, so a branch makes tiny cases 4% slower.
        let end = core::hint::select_unpredictable(is_start, &mut self.start, &mut self.exit);
        let place = *end.get_or_insert(position);
        place == position
    }

    pub(crate) fn remove_if(&mut self, is_gone: impl Fn(Position) -> bool) {
        self.start.take_if(|start| is_gone(*start));
        self.exit.take_if(|exit| is_gone(*exit));
    }
}

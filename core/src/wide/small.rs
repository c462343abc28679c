//! The wide engine's storage for sides of up to 30.

use core::fmt;

use super::search::{scratch_words, search};
use super::shape::{CHUNK, Shape};
use super::tiny::Tiny;
use super::turns::{BothEnds, Flow};
use crate::storage::{Ends, Fill};
use crate::vectors::{Job, Vectors, dispatch};
use crate::{GridError, Outcome, Position, Size, Storage};

/// At this capacity, a row is one segment and a level is one chunk.
const LARGEST: Shape = Shape::of(WideDungeon::CAPACITY);
const _: () = assert!(LARGEST.segments_per_row == 1 && LARGEST.chunks_per_level == 1);

/// A dungeon of up to 30×30×30 for hosts. It solves many times faster than a
/// [`Dungeon`](crate::Dungeon), and is filled only by the [`Parser`](crate::Parser).
///
/// ```
/// use dungeon_core::{Event, Outcome, Parser, WideDungeon};
///
/// let mut dungeon = WideDungeon::new();
/// let mut parser = Parser::new(WideDungeon::CAPACITY);
/// let mut text = &b"1 1 3\nS.E\n"[..];
/// while parser.push(&mut text, &mut dungeon)? != Some(Event::Case) {}
/// assert_eq!(dungeon.solve()?, Outcome::Escaped(2));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
///
/// It needs the feature `wide`.
#[derive(Clone)]
// The rows and the scratch then begin at cache lines, where vectors load best. That gains 6%.
#[repr(C, align(64))]
pub struct WideDungeon {
    rows: [[u32; CHUNK]; LARGEST.padded_chunks()],
    scratch: [u64; scratch_words(LARGEST)],
    tiny: Tiny,
    size: Size,
    ends: Ends,
    portable: bool,
}

impl WideDungeon {
    /// The largest size that this type holds.
    pub const CAPACITY: Size = Size::new(30, 30, 30);

    /// A dungeon with no cells.
    pub const fn new() -> Self {
        Self {
            rows: [[0; CHUNK]; LARGEST.padded_chunks()],
            scratch: [0; scratch_words(LARGEST)],
            tiny: Tiny::new(),
            size: Size::new(0, 0, 0),
            ends: Ends::NONE,
            portable: false,
        }
    }

    /// Lets tests run the code for processors without AVX2. This is not part of the API.
    #[doc(hidden)]
    pub fn use_portable_instructions(&mut self) {
        self.portable = true;
    }

    /// The current size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Finds the fewest minutes from the start to the exit.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`] or [`GridError::NoExit`], if the parser has not filled it.
    #[inline]
    pub fn solve(&mut self) -> Result<Outcome, GridError> {
        dispatch(self.portable, self)
    }
}

impl Job for &mut WideDungeon {
    type Output = Result<Outcome, GridError>;

    #[inline(always)]
    fn run(self, vectors: impl Vectors) -> Self::Output {
        let ends = BothEnds::of(&self.ends)?;
        if self.size.fits(Tiny::CAPACITY) {
            return Ok(self.tiny.search(self.size, ends));
        }
        // This shape is mostly constants, so this copy of the search is compiled for them.
        let shape = Shape { size: self.size, ..LARGEST };
        let rows = self.rows.as_flattened();
        let Flow::Break(outcome) = search(vectors, shape, rows, &mut self.scratch, ends);
        Ok(outcome)
    }
}

impl Storage for WideDungeon {}

impl Fill for WideDungeon {
    const LIMIT: Size = Self::CAPACITY;

    #[inline]
    fn begin(&mut self, size: Size) {
        self.size = size;
        self.ends = Ends::NONE;
        // A tiny dungeon is solved from its copy, so its rows need no rock around them.
        if !size.fits(Tiny::CAPACITY) {
            self.rows[..size.levels + 2].fill([0; CHUNK]);
        }
    }

    #[inline(always)]
    fn put_segment(&mut self, first: Position, open: u32) {
        // Neither `%` changes anything. They take the place of two bounds checks, which saves 6% of
        // the instructions for a case with no rock.
        let chunk = (first.level + 1) % LARGEST.padded_chunks();
        self.rows[chunk][first.row % CHUNK] = open;
        self.tiny.put_row(first, open);
    }

    #[inline(always)]
    fn is_filling(&self, size: Size) -> bool {
        self.size == size && self.ends.start.is_none()
    }

    #[inline(always)]
    fn finish(&mut self, ends: Ends) {
        self.ends = ends;
    }
}

impl Default for WideDungeon {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for WideDungeon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WideDungeon({})", self.size)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for WideDungeon {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "WideDungeon({})", self.size);
    }
}

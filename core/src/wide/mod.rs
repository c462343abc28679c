//! The wide engine: minutes only, as fast as a host can.
//!
//! It searches from both ends, which take *turns*: turn `2d` is the layer at distance `d` from
//! the start, and turn `2d + 1` is that layer from the exit. If turns `t` and `t + 1` are the
//! first to share a cell, the answer is `t`. If a turn is empty, its end has no way out.
//!
//! `narrow` goes cell by cell while the frontiers are small, and `sweep` takes over if they grow.
//! A dungeon that fits in a few registers needs neither, and goes to `tiny`.

#![expect(
    clippy::indexing_slicing,
    reason = "indices are masked or bounded by the capacity, and `get` would prevent vector code"
)]

mod narrow;
mod sweep;
mod tiny;

use core::fmt;

use crate::simd::{Job, Vectors, dispatch};
use crate::storage::{Ends, Fill};
use crate::{GridError, Outcome, Position, Size, Storage};
use narrow::Narrow;
use sweep::Sweep;
use tiny::Tiny;

/// The room on each axis. It is two more than the capacity, so that a move over any edge lands
/// on rock, even if its index wraps around.
const SIDE: usize = 32;

/// One word for each row, with a one for each open cell.
type Level = [u32; SIDE];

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
#[derive(Clone)]
#[repr(C, align(64))]
pub struct WideDungeon {
    /// Rows and levels beyond `size` hold cells of earlier cases.
    open: [Level; SIDE],
    sweep: Sweep,
    narrow: Narrow,
    tiny: Tiny,
    size: Size,
    ends: Ends,
    portable: bool,
}

impl WideDungeon {
    /// The largest size that this type holds.
    pub const CAPACITY: Size = Size::new(SIDE - 2, SIDE - 2, SIDE - 2);

    /// A dungeon with no cells.
    pub const fn new() -> Self {
        Self {
            open: [[0; SIDE]; SIDE],
            sweep: Sweep::new(),
            narrow: Narrow::new(),
            tiny: Tiny::new(),
            size: Size::new(0, 0, 0),
            ends: Ends::NONE,
            portable: false,
        }
    }

    /// Lets tests run the code for processors without AVX2. Not part of the API.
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
        let portable = self.portable;
        dispatch(self, portable)
    }
}

impl Job for &mut WideDungeon {
    type Output = Result<Outcome, GridError>;

    #[inline(always)]
    fn run(self, _: impl Vectors) -> Self::Output {
        let (start, exit) = self.ends.both()?;
        if self.size.fits(Tiny::CAPACITY) {
            return Ok(self.tiny.search(self.size, start, exit));
        }
        self.narrow.load(&self.open, self.size);
        Ok(match self.narrow.search(start, exit) {
            Ok(outcome) => outcome,
            Err(queue) => {
                let straight = start.straight_distance(exit);
                self.sweep.search(&self.narrow, queue, self.size, straight as u32)
            }
        })
    }
}

impl Storage for WideDungeon {}

impl Fill for WideDungeon {
    const LIMIT: Size = Self::CAPACITY;

    #[inline]
    fn begin(&mut self, size: Size) {
        self.size = size;
        self.ends = Ends::NONE;
    }

    #[inline(always)]
    fn put_segment(&mut self, first: Position, open: u32) {
        self.open[first.level % SIDE][first.row % SIDE] = open;
        self.tiny.put_row(first, open);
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

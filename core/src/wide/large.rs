//! The wide engine's storage for sides of up to 128.

use core::fmt;

use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::search::{scratch_words, search};
use super::shape::{CHUNK, Shape};
use crate::simd::{Job, Vectors, dispatch};
use crate::storage::{Ends, Fill, MOST_SEGMENTS};
use crate::{GridError, Outcome, Position, Size, Storage};

const CAPACITY: Size = Size::new(128, 128, 128);
const ROW_WORDS: usize = Shape::of(CAPACITY).padded_chunks() * CHUNK / 2;
const CACHE_LINE_WORDS: usize = 8;

/// Like [`WideDungeon`](crate::WideDungeon), in memory that the caller gives. A case touches only
/// as much of that as its size needs. It is for the `dungeon` program, and not part of the API.
#[doc(hidden)]
pub struct LargeWideDungeon<M> {
    /// The rows, and then the scratch memory.
    memory: M,
    shape: Shape,
    ends: Ends,
    portable: bool,
}

impl<M: AsMut<[u64]>> LargeWideDungeon<M> {
    /// `allocate` gets the number of words, and has to give at least that many.
    pub fn new(allocate: impl FnOnce(usize) -> M) -> Self {
        let memory = allocate(ROW_WORDS + scratch_words(Shape::of(CAPACITY)) + CACHE_LINE_WORDS);
        Self { memory, shape: Shape::of(Size::new(0, 0, 0)), ends: Ends::NONE, portable: false }
    }

    pub fn use_portable_instructions(&mut self) {
        self.portable = true;
    }

    pub const fn size(&self) -> Size {
        self.shape.size
    }

    pub fn solve(&mut self) -> Result<Outcome, GridError> {
        let portable = self.portable;
        dispatch(self, portable)
    }
}

impl<M: AsMut<[u64]>> Job for &mut LargeWideDungeon<M> {
    type Output = Result<Outcome, GridError>;

    #[inline(always)]
    fn run(self, vectors: impl Vectors) -> Self::Output {
        let (start, exit) = self.ends.both()?;
        let (rows, scratch) = self.memory.as_mut().split_at_mut(ROW_WORDS);
        let unaligned =
            (scratch.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % CACHE_LINE_WORDS;
        Ok(search(vectors, self.shape, cast_slice(rows), &mut scratch[unaligned..], [start, exit]))
    }
}

impl<M: AsMut<[u64]>> Storage for LargeWideDungeon<M> {}

impl<M: AsMut<[u64]>> Fill for LargeWideDungeon<M> {
    const LIMIT: Size = CAPACITY;

    fn begin(&mut self, size: Size) {
        (self.shape, self.ends) = (Shape::of(size), Ends::NONE);
        self.memory.as_mut()[..self.shape.padded_chunks() * CHUNK / 2].fill(0);
    }

    #[inline(always)]
    fn put_segment(&mut self, first: Position, open: u32) {
        cast_slice_mut(self.memory.as_mut())[self.shape.segment_of(first)] = open;
    }

    /// After a shorter row, the zeros go to rows that are still all rock.
    #[inline(always)]
    fn put_row(&mut self, first: Position, open: [u32; MOST_SEGMENTS]) {
        let segments: &mut [u32] = cast_slice_mut(self.memory.as_mut());
        segments[self.shape.segment_of(first)..][..MOST_SEGMENTS].copy_from_slice(&open);
    }

    fn is_filling(&self, size: Size) -> bool {
        self.shape.size == size && self.ends.start.is_none()
    }

    fn finish(&mut self, ends: Ends) {
        self.ends = ends;
    }
}

impl<M> fmt::Debug for LargeWideDungeon<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LargeWideDungeon({})", self.shape.size)
    }
}

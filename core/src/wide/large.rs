//! The wide engine's storage for sides of up to 128.

use core::fmt;

use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::search::{scratch_words, search};
use super::shape::{CHUNK, Shape};
use super::turns::Flow;
use crate::storage::{Ends, Fill, MOST_SEGMENTS};
use crate::vectors::{Job, Vectors, dispatch};
use crate::{GridError, Outcome, Position, Size, Storage};

const CAPACITY: Size = Size::new(128, 128, 128);
const ROW_WORDS: usize = Shape::of(CAPACITY).padded_chunks() * CHUNK / 2;
const CACHE_LINE_WORDS: usize = 8;
const WORDS: usize = ROW_WORDS + scratch_words(Shape::of(CAPACITY)) + CACHE_LINE_WORDS;

/// Like [`WideDungeon`](crate::WideDungeon), for up to 128×128×128, in memory that the caller
/// gives: `LargeWideDungeon::new(|words| vec![0; words])`. A case touches only as much of that
/// memory as its size needs.
#[derive(Clone)]
pub struct LargeWideDungeon<M> {
    /// The rows, and then the scratch memory.
    memory: M,
    shape: Shape,
    ends: Ends,
    portable: bool,
}

impl<M: AsMut<[u64]>> LargeWideDungeon<M> {
    /// The largest size that this type holds.
    pub const CAPACITY: Size = CAPACITY;

    /// A dungeon with no cells. `allocate` gets the number of words that are needed.
    /// They may hold anything. If it gives fewer, the result is `None`.
    pub fn new(allocate: impl FnOnce(usize) -> M) -> Option<Self> {
        let (mut memory, shape) = (allocate(WORDS), Shape::of(Size::new(0, 0, 0)));
        let is_enough = memory.as_mut().len() >= WORDS;
        is_enough.then_some(Self { memory, shape, ends: Ends::NONE, portable: false })
    }

    /// Lets tests run the code for processors without AVX2. This is not part of the API.
    #[doc(hidden)]
    pub fn use_portable_instructions(&mut self) {
        self.portable = true;
    }

    /// The current size.
    pub const fn size(&self) -> Size {
        self.shape.size
    }

    /// Like [`WideDungeon::solve`](crate::WideDungeon::solve), and with the same errors.
    pub fn solve(&mut self) -> Result<Outcome, GridError> {
        dispatch(self.portable, self)
    }
}

impl<M: AsMut<[u64]>> Job for &mut LargeWideDungeon<M> {
    type Output = Result<Outcome, GridError>;

    #[inline(always)]
    fn run(self, vectors: impl Vectors) -> Self::Output {
        let (rows, scratch) = self.memory.as_mut().split_at_mut(ROW_WORDS);
        let unaligned =
            (scratch.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % CACHE_LINE_WORDS;
        let (rows, scratch) = (cast_slice(rows), &mut scratch[unaligned..]);
        let Flow::Break(outcome) = search(vectors, self.shape, rows, scratch, self.ends.both()?);
        Ok(outcome)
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

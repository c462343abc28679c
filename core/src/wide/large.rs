//! The wide engine's storage for sides of up to 128.

use core::fmt;

use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::search::{scratch_words, search};
use super::shape::{CHUNK, Shape};
use super::turns::{BothEnds, Flow};
use crate::storage::{Ends, Fill, MOST_SEGMENTS};
use crate::vectors::{Job, Vectors, dispatch};
use crate::{GridError, Outcome, Position, Size, Storage};

const CAPACITY: Size = Size::new(128, 128, 128);
const ROW_WORDS: usize = row_words(Shape::of(CAPACITY));
const CACHE_LINE_WORDS: usize = 8;
/// There is room to let the scratch begin at a cache line, where vectors load best.
const WORDS: usize = ROW_WORDS + scratch_words(Shape::of(CAPACITY)) + CACHE_LINE_WORDS;

/// A word holds two segments.
const fn row_words(shape: Shape) -> usize {
    shape.padded_chunks() * CHUNK / 2
}

/// Like [`WideDungeon`](crate::WideDungeon), for up to 128×128×128, in memory that the caller
/// gives: `LargeWideDungeon::new(|words| vec![0; words])`. A case touches only as much of that
/// memory as its size needs.
///
/// It needs the feature `wide`.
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
        let mut memory = allocate(WORDS);
        let shape = Shape::of(Size::new(0, 0, 0));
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
        let ends = BothEnds::of(&self.ends)?;
        let (rows, rest) = self.memory.as_mut().split_at_mut(ROW_WORDS);
        let address_in_words = rest.as_ptr().addr() / size_of::<u64>();
        let words_to_skip = address_in_words.next_multiple_of(CACHE_LINE_WORDS) - address_in_words;
        let scratch = &mut rest[words_to_skip..];
        let Flow::Break(outcome) = search(vectors, self.shape, cast_slice(rows), scratch, ends);
        Ok(outcome)
    }
}

impl<M: AsMut<[u64]>> Storage for LargeWideDungeon<M> {}

impl<M: AsMut<[u64]>> Fill for LargeWideDungeon<M> {
    const LIMIT: Size = CAPACITY;

    fn begin(&mut self, size: Size) {
        self.shape = Shape::of(size);
        self.ends = Ends::NONE;
        self.memory.as_mut()[..row_words(self.shape)].fill(0);
    }

    #[inline(always)]
    fn put_segment(&mut self, first: Position, open: u32) {
        let segments: &mut [u32] = cast_slice_mut(self.memory.as_mut());
        segments[self.shape.segment_of(first)] = open;
    }

    /// It always writes four segments. After a shorter row, those that are too many are zeros, and
    /// go to rows that are still all rock.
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

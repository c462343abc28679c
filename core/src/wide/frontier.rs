//! The cells of one turn, as the sweep keeps them.

use core::iter::successors;

use super::lanes::{CELLS_PER_HALF, HALVES_PER_LANE, LANES, Lanes};
use super::shape::{CHUNK, Shape};
use crate::Position;
use crate::storage::SEGMENT;

pub(super) const CHUNKS_PER_WORD: usize = u64::BITS as usize;

pub(super) struct Frontier<'a> {
    /// These begin and end with a level of rock, as the rows do.
    pub(super) cells: &'a mut [Lanes],
    /// A bit for each chunk that has a cell, counted without the first level of rock. A word of
    /// zeros comes before these bits, and another after them.
    pub(super) active: &'a mut [u64],
}

/// Where a cell is in a frontier.
struct Address {
    chunk: usize,
    lane: usize,
    bit: u64,
}

impl<'a> Frontier<'a> {
    /// It is a whole number of chunks, so that whatever follows stays aligned for vectors.
    pub(super) const fn words(shape: Shape) -> usize {
        shape.padded_chunks() * LANES + Self::active_words(shape).next_multiple_of(LANES)
    }

    #[inline(always)]
    const fn active_words(shape: Shape) -> usize {
        shape.chunks().div_ceil(CHUNKS_PER_WORD) + 2
    }

    /// An empty frontier, in words that it takes off the front of `memory`.
    #[inline(always)]
    pub(super) fn new(shape: Shape, memory: &mut &'a mut [u64]) -> Self {
        let (own, rest) = core::mem::take(memory).split_at_mut(Self::words(shape));
        *memory = rest;
        own.fill(0);
        let (cells, active) = own.split_at_mut(shape.padded_chunks() * LANES);
        let (cells, _) = cells.as_chunks_mut();
        Self { cells, active: &mut active[..Self::active_words(shape)] }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, shape: Shape, cell: Position) {
        let Address { chunk, lane, bit } = Address::of(shape, cell);
        self.cells[chunk][lane] |= bit;
        let number = chunk - shape.chunks_per_level;
        self.active[1 + number / CHUNKS_PER_WORD] |= 1 << (number % CHUNKS_PER_WORD);
    }

    /// `cell` must have the frontier's colour.
    pub(super) fn contains(&self, shape: Shape, cell: Position) -> bool {
        let Address { chunk, lane, bit } = Address::of(shape, cell);
        (self.cells[chunk][lane] & bit) != 0
    }

    /// The number of cells. It stops counting soon after `enough`.
    #[inline(always)]
    pub(super) fn count_up_to(&self, shape: Shape, enough: usize) -> usize {
        let mut count = 0;
        for number in ones(&self.active[1..]) {
            let lanes = self.cells[shape.chunks_per_level + number];
            count += lanes.iter().map(|lane| lane.count_ones() as usize).sum::<usize>();
            if count > enough {
                break;
            }
        }
        count
    }

    /// Empties the frontier, and gives each of its cells to `visit`.
    #[inline(always)]
    pub(super) fn take(&mut self, shape: Shape, colour: usize, mut visit: impl FnMut(Position)) {
        for number in ones(&self.active[1..]) {
            let chunk = shape.chunks_per_level + number;
            let lanes = core::mem::take(&mut self.cells[chunk]).map(u64::from_le);
            for bit in ones(&lanes) {
                let mut cell = shape.first_cell(chunk * CHUNK + bit / CELLS_PER_HALF);
                let first_column = (colour + cell.level + cell.row) % 2;
                cell.column += first_column + 2 * (bit % CELLS_PER_HALF);
                visit(cell);
            }
        }
        self.active.fill(0);
    }
}

impl Address {
    #[inline(always)]
    fn of(shape: Shape, cell: Position) -> Self {
        let segment = shape.segment_of(cell);
        let first_bit = CELLS_PER_HALF * (segment % HALVES_PER_LANE);
        let bit: u64 = 1 << (first_bit + cell.column % SEGMENT / 2);
        Self { chunk: segment / CHUNK, lane: segment % CHUNK / HALVES_PER_LANE, bit: bit.to_le() }
    }
}

/// The numbers of the bits that are set, counted through all the words.
#[inline(always)]
fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let without_lowest_one = |rest: &u64| Some(rest & rest.wrapping_sub(1));
        let rests = successors(Some(word), without_lowest_one).take_while(|&rest| rest != 0);
        rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

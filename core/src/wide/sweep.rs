//! The phase for wide frontiers: a whole layer at a time, in loops that compile to vectors.
//!
//! A layer has one colour, as in the queue engine. So each colour has its own bits, and a segment
//! of 32 cells takes 16 bits in each. Turn `t` has the same end and the same colour as turn `t + 4`,
//! so there are four frontiers. Only the chunks at a frontier and next to it are worked on.
//!
//! A layer's neighbours are all in the layer before it or in the layer after it. So the new layer
//! is those that are not in the one that it replaces, and no record of older cells is needed.

use core::array::from_fn;
use core::ops::ControlFlow::{Break, Continue};

use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::shape::{CHUNK, Shape};
use super::turns::Flow;
use crate::storage::SEGMENT;
use crate::{Outcome, Position};

/// One colour of a chunk. A row in it is 16, 32 or 64 bits.
type Lanes = [u64; LANES];
const LANES: usize = CHUNK / 4;

/// What a turn costs apart from its chunks, counted in chunks.
const WORK_PER_TURN: usize = 6;

pub(super) struct Sweep<'a> {
    shape: Shape,
    /// The open cells of each colour.
    open: [&'a mut [Lanes]; 2],
    /// The frontier of each turn, modulo 4.
    frontiers: [Frontier<'a>; 4],
    /// The next turn to expand.
    turn: u32,
    ends: [Position; 2],
}

struct Frontier<'a> {
    cells: &'a mut [Lanes],
    /// A bit for each chunk that has a cell, with a word of zeros at each end.
    active: &'a mut [u64],
}

impl<'a> Sweep<'a> {
    pub(super) const fn words(shape: Shape) -> usize {
        (6 * shape.padded_chunks() + (4 * active_words(shape)).div_ceil(LANES)) * LANES
    }

    #[inline(always)]
    pub(super) fn new(
        shape: Shape,
        rows: &[u32],
        memory: &'a mut [u64],
        ends: [Position; 2],
    ) -> Self {
        let (open, memory) = memory.split_at_mut(2 * shape.padded_chunks() * LANES);
        memory.fill(0);
        let (cells, active) = memory.split_at_mut(4 * shape.padded_chunks() * LANES);
        let mut open = split(open.as_chunks_mut().0, shape.padded_chunks());
        split_colours(shape, rows, &mut open);
        let [c0, c1, c2, c3] = split(cells.as_chunks_mut().0, shape.padded_chunks());
        let [a0, a1, a2, a3] = split(active, active_words(shape));
        let frontiers = [(c0, a0), (c1, a1), (c2, a2), (c3, a3)];
        let frontiers = frontiers.map(|(cells, active)| Frontier { cells, active });
        let mut sweep = Self { shape, open, frontiers, turn: 0, ends };
        sweep.add(0, ends[0]);
        sweep.add(1, ends[1]);
        sweep
    }

    /// Runs until the two frontiers have at most `few` cells. The cells are counted after at least
    /// `work` chunks. `shape` equals `self.shape`. As an argument, it can be a constant after inlining.
    #[inline(always)]
    pub(super) fn run_until_few(&mut self, shape: Shape, few: usize, mut work: usize) -> Flow {
        let straight = self.ends[0].straight_distance(self.ends[1]) as u32;
        loop {
            let mut done = 0;
            while done < work {
                // Every route is at least as long as the straight one, and has its parity.
                let may_meet = self.turn + 1 >= straight && (self.turn + straight) % 2 == 1;
                done += if may_meet {
                    self.advance::<true>(shape)?
                } else {
                    self.advance::<false>(shape)?
                };
                self.turn += 1;
            }
            if self.has_at_most(few) {
                return Continue(());
            }
            work = work.max(8 * few);
        }
    }

    /// Makes the frontier that follows the current turn's, and gives the work that this took.
    #[inline(always)]
    fn advance<const MAY_MEET: bool>(&mut self, shape: Shape) -> Flow<usize> {
        let (turn, colour) = (self.turn, self.colour(self.turn + 2));
        let [f0, f1, f2, f3] = &mut self.frontiers;
        let (from, other, to) = match turn % 4 {
            0 => (f0, f1, f2),
            1 => (f1, f2, f3),
            2 => (f2, f3, f0),
            _ => (f3, f0, f1),
        };
        // All of these are indexed by the chunk, counted without the first level of rock.
        let (level, count) = (shape.chunks_per_level, shape.chunks());
        let bytes: &[u8] = cast_slice(from.cells);
        let (level_bytes, row_bytes) = (level * size_of::<Lanes>(), 2 * shape.segments_per_row);
        let shifted = |offset: usize| &bytes[offset..].as_chunks().0[..count];
        let (below, here, above) = (shifted(0), shifted(level_bytes), shifted(2 * level_bytes));
        let (north, south) = (shifted(level_bytes - row_bytes), shifted(level_bytes + row_bytes));
        let (other, newer) = (&other.cells[level..][..count], &mut to.cells[level..][..count]);
        let open = &self.open[colour][level..][..count];
        let after = &AFTER[shape.segments_per_row / 2 % 3];
        // Multiplying by this and shifting divides by `level`, exactly for so few chunks.
        let inverse = (1_usize << 20).div_ceil(level);

        let (mut met, mut any, mut work) = ([0; LANES], 0, WORK_PER_TURN);
        for (word, (around, old)) in from.active.windows(3).zip(&mut to.active[1..]).enumerate() {
            let near = |by| {
                around[1] << by | around[0] >> (64 - by) | around[1] >> by | around[2] << (64 - by)
            };
            // A chunk's old cells have to go too, so that the frontier is exact.
            let (mut chunks, mut active) = (around[1] | near(1) | near(level) | *old, 0);
            work += 1 + chunks.count_ones() as usize;
            while chunks != 0 {
                let (chunk, bit) =
                    (64 * word + chunks.trailing_zeros() as usize, chunks & chunks.wrapping_neg());
                if chunk >= count {
                    break;
                }
                chunks ^= bit;
                let after = after[(((chunk * inverse) >> 20) + colour) % 2];
                let [below, here, above] =
                    [lanes(&below[chunk]), lanes(&here[chunk]), lanes(&above[chunk])];
                let (north, south) = (lanes(&north[chunk]), lanes(&south[chunk]));
                let reached: Lanes = from_fn(|i| {
                    let beside = here[i] >> 1 & after[i % 4] | here[i] << 1 & !after[i % 4];
                    (here[i] | beside | north[i] | south[i] | below[i] | above[i]).to_le()
                });
                if MAY_MEET {
                    met = from_fn(|i| met[i] | reached[i] & other[chunk][i]);
                }
                let fresh: Lanes = from_fn(|i| reached[i] & open[chunk][i] & !newer[chunk][i]);
                newer[chunk] = fresh;
                active |= core::hint::select_unpredictable(is_empty(fresh), 0, bit);
            }
            (*old, any) = (active, any | active);
        }
        match (is_empty(met), any) {
            (false, _) => Break(Outcome::Escaped(turn + 1)),
            (true, 0) => Break(Outcome::Trapped),
            (true, _) => Continue(work),
        }
    }

    #[inline(always)]
    fn has_at_most(&self, few: usize) -> bool {
        let mut count = 0;
        for turn in [self.turn, self.turn + 1] {
            let frontier = &self.frontiers[turn as usize % 4];
            for chunk in ones(&frontier.active[1..]) {
                let lanes = frontier.cells[self.shape.chunks_per_level + chunk];
                count += lanes.iter().map(|lane| lane.count_ones() as usize).sum::<usize>();
                if count > few {
                    return false;
                }
            }
        }
        true
    }

    pub(super) const fn turn(&self) -> u32 {
        self.turn
    }

    /// Empties the frontier of `turn`, and gives each of its cells to `visit`.
    #[inline(always)]
    pub(super) fn take(&mut self, turn: u32, mut visit: impl FnMut(Position)) {
        let (shape, colour) = (self.shape, self.colour(turn));
        let frontier = &mut self.frontiers[turn as usize % 4];
        for chunk in ones(&frontier.active[1..]).map(|chunk| shape.chunks_per_level + chunk) {
            for bit in ones(&core::mem::take(&mut frontier.cells[chunk]).map(u64::from_le)) {
                let mut at = shape.first_cell(chunk * CHUNK + bit / 16);
                at.column += 2 * (bit % 16) + (colour + at.level + at.row) % 2;
                visit(at);
            }
        }
        frontier.active.fill(0);
    }

    /// Makes `turn` the next one. The frontiers are empty, and are filled with [`add`](Self::add).
    pub(super) const fn restart_at(&mut self, turn: u32) {
        self.turn = turn;
    }

    /// Puts a cell into the frontier of `turn`.
    #[inline(always)]
    pub(super) fn add(&mut self, turn: u32, at: Position) {
        let (chunk, lane, bit) = self.locate(at);
        let frontier = &mut self.frontiers[turn as usize % 4];
        frontier.cells[chunk][lane] |= bit;
        let chunk = chunk - self.shape.chunks_per_level;
        frontier.active[1 + chunk / 64] |= 1 << (chunk % 64);
    }

    pub(super) fn has(&self, turn: u32, at: Position) -> bool {
        let (chunk, lane, bit) = self.locate(at);
        self.colour(turn) == colour_of(at)
            && self.frontiers[turn as usize % 4].cells[chunk][lane] & bit != 0
    }

    #[inline(always)]
    fn locate(&self, at: Position) -> (usize, usize, u64) {
        let segment = self.shape.segment_of(at);
        let bit = 16 * (segment % 4) + at.column % SEGMENT / 2;
        (segment / CHUNK, segment % CHUNK / 4, (1_u64 << bit).to_le())
    }

    #[inline(always)]
    fn colour(&self, turn: u32) -> usize {
        (colour_of(self.ends[turn as usize % 2]) + turn as usize / 2) % 2
    }
}

#[inline(always)]
const fn colour_of(at: Position) -> usize {
    (at.level + at.row + at.column) % 2
}

const fn active_words(shape: Shape) -> usize {
    shape.chunks().div_ceil(64) + 2
}

/// Gives each colour every second cell of each segment.
#[inline(always)]
fn split_colours(shape: Shape, rows: &[u32], colours: &mut [&mut [Lanes]; 2]) {
    let row_parity: [u32; CHUNK] =
        from_fn(|segment| u32::from(segment & shape.segments_per_row != 0));
    for level in 0..shape.size.levels {
        for chunk in (level + 1) * shape.chunks_per_level..(level + 2) * shape.chunks_per_level {
            let segments = rows.as_chunks::<CHUNK>().0[chunk];
            for (colour, cells) in colours.iter_mut().enumerate() {
                let halves: &mut [u16] = cast_slice_mut(&mut cells[chunk]);
                for index in 0..CHUNK {
                    let first = row_parity[index] ^ ((level + colour) % 2) as u32;
                    halves[index] = even_bits(segments[index] >> first).to_le();
                }
            }
        }
    }
}

#[inline(always)]
const fn even_bits(mut bits: u32) -> u16 {
    bits &= 0x5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff;
    (bits | bits >> 8) as u16
}

/// A cell's neighbours in its row are the same bit of the other colour, and the bit before or
/// after that. These masks have ones in the rows where it is the bit after. They are for rows of
/// 1, 2 and 4 segments, and then for the parity of level plus colour.
const AFTER: [[[u64; 4]; 2]; 3] = {
    let (of_16, of_32, all) = (0xffff_0000_ffff_0000, 0xffff_ffff_0000_0000, u64::MAX);
    [[[of_16; 4], [!of_16; 4]], [[of_32; 4], [!of_32; 4]], [[0, all, 0, all], [all, 0, all, 0]]]
};

#[inline(always)]
fn lanes(bytes: &[u8; size_of::<Lanes>()]) -> Lanes {
    let lanes: Lanes = pulp::cast(*bytes);
    from_fn(|i| u64::from_le(lanes[i]))
}

#[inline(always)]
fn is_empty(lanes: Lanes) -> bool {
    lanes.iter().fold(0, |any, lane| any | lane) == 0
}

/// The first `N` parts of `memory`.
#[inline(always)]
fn split<T, const N: usize>(memory: &mut [T], length: usize) -> [&mut [T]; N] {
    let mut rest = memory;
    from_fn(|_| {
        let part;
        (part, rest) = core::mem::take(&mut rest).split_at_mut(length);
        part
    })
}

/// The places of the bits that are set.
#[inline(always)]
fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = core::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

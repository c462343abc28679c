//! The phase for wide frontiers: a whole layer at a time, in loops that compile to vectors.
//!
//! The search spreads from the start and from the exit, and these two ends take turns. Turn `t` is
//! one layer of one end, and turn `t + 2` is that end's next layer. A frontier holds the cells of a
//! turn, with a bit for each cell. Its bits are worked on in chunks of eight `u64`, called lanes.
//!
//! ```text
//! for each turn t:
//!     for each chunk that has cells of turn t, or lies next to one that has:
//!         reached = the cells of turn t, moved in all six directions
//!         if reached and turn t + 1 share a cell: the ends have met
//!         turn t + 2 = reached, without the rock, and without the cells of turn t - 2
//!     if turn t + 2 is empty: there is no way out
//! ```
//!
//! Turns `t - 2`, `t` and `t + 2` are three layers of one end that follow each other. A layer's
//! neighbours are all in the layer before it or in the layer after it. So no record of older cells
//! is needed, and the new layer takes the memory of the one that it leaves out. Four frontiers are
//! enough, two for each end.
//!
//! # An example
//!
//! On a chessboard a layer has one colour, so each colour has bits of its own. Take this row,
//! and the start's turns:
//!
//! ```text
//! column     0 1 2 3 4 5 6 7          bit                  0 1 2 3
//! cell       . . . S . # . .          colour 0: columns    0 2 4 6
//!                                     colour 1: columns    1 3 5 7
//! ```
//!
//! Turn 0 is column 3, and turn 2 is columns 2 and 4. This makes turn 4, which has colour 1:
//!
//! ```text
//! turn 2                              0 1 1 0     columns 2 and 4
//! the same bits in colour 1           0 1 1 0     columns 3 and 5, which is a move east
//! each moved one bit down             1 1 0 0     columns 1 and 3, which is a move west
//! reached: both together              1 1 1 0
//! the open cells of colour 1          1 1 0 1     column 5 is rock
//! turn 0                              0 1 0 0     column 3 has been seen
//! turn 4: reached, open, not seen     1 0 0 0     column 1
//! ```
//!
//! Where the new cells are in the even columns, the second move goes one bit up instead. The other
//! four moves keep the column, so they take the same bits of another row or level.

use core::array::from_fn;
use core::ops::ControlFlow::{Break, Continue};

use pulp::bytemuck::cast_slice;

use super::frontier::{CHUNKS_PER_WORD, Frontier};
use super::lanes::{LANES, Lanes, is_empty, load, rows_in_odd_columns, split_colours};
use super::shape::Shape;
use super::turns::{BothEnds, Flow};
use crate::{Outcome, Position};

/// Work is counted in chunks. A turn costs about this much apart from its chunks.
const WORK_PER_TURN: usize = 6;

pub(super) struct Sweep<'a> {
    shape: Shape,
    /// The open cells, indexed by the colour.
    open: [&'a mut [Lanes]; 2],
    /// These are indexed by the turn modulo 4.
    frontiers: [Frontier<'a>; 4],
    /// The next turn to expand.
    turn: u32,
    ends: BothEnds,
}

impl<'a> Sweep<'a> {
    /// The words of memory that `new` needs.
    pub(super) const fn words(shape: Shape) -> usize {
        2 * shape.padded_chunks() * LANES + 4 * Frontier::words(shape)
    }

    #[inline(always)]
    pub(super) fn new(shape: Shape, rows: &[u32], memory: &'a mut [u64], ends: BothEnds) -> Self {
        let (for_open, mut rest) = memory.split_at_mut(2 * shape.padded_chunks() * LANES);
        let (open_chunks, _) = for_open.as_chunks_mut();
        let (colour_0, colour_1) = open_chunks.split_at_mut(shape.padded_chunks());
        let mut open = [colour_0, colour_1];
        split_colours(shape, rows, &mut open);

        let frontiers = [
            Frontier::new(shape, &mut rest),
            Frontier::new(shape, &mut rest),
            Frontier::new(shape, &mut rest),
            Frontier::new(shape, &mut rest),
        ];
        let mut sweep = Self { shape, open, frontiers, turn: 0, ends };
        sweep.add(0, ends.start);
        sweep.add(1, ends.exit);
        sweep
    }

    /// Runs until the two newest frontiers have at most `few` cells together. It first counts them
    /// after `work`.
    ///
    /// `shape` equals `self.shape`. As an argument, it can be a constant after inlining.
    #[inline(always)]
    pub(super) fn run_until_few(&mut self, shape: Shape, few: usize, mut work: usize) -> Flow {
        let straight = self.ends.straight_distance();
        loop {
            let mut done = 0;
            while done < work {
                // Every route is as long as the straight distance, or longer by an even number.
                let minutes = self.turn + 1;
                let may_meet = minutes >= straight && (minutes - straight).is_multiple_of(2);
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
            // To count takes time too, so it must be rare beside the work.
            work = work.max(8 * few);
        }
    }

    /// Makes turn `t + 2` from the current turn `t`, and gives the work that this took.
    /// It looks for a meeting only if one is possible. With the copy that the walk works on, that
    /// saves up to 3% of the instructions.
    #[inline(always)]
    fn advance<const MAY_MEET: bool>(&mut self, shape: Shape) -> Flow<usize> {
        let colour = self.colour_of_turn(self.turn + 2);
        let [first, second, third, fourth] = &mut self.frontiers;
        let Turns { current, other_end, next } = match self.turn % 4 {
            0 => Turns { current: first, other_end: second, next: third },
            1 => Turns { current: second, other_end: third, next: fourth },
            2 => Turns { current: third, other_end: fourth, next: first },
            _ => Turns { current: fourth, other_end: first, next: second },
        };

        // From here on, chunks are counted without the first level of rock. All the slices have one
        // length, so that one bounds check serves for them all.
        let inside = shape.chunks_per_level..shape.chunks_per_level + shape.chunks();
        let around = Around::new(shape, current.cells);
        let other_end = &other_end.cells[inside.clone()];
        let open = &self.open[colour][inside.clone()];
        let next_cells = &mut next.cells[inside];

        let mut shared_cells = [0; LANES];
        let mut any_active = 0;
        let mut work = WORK_PER_TURN;
        let words = current.active.windows(3).zip(&mut next.active[1..]);
        for (word_index, (three_words, next_active)) in words.enumerate() {
            // `next` still holds turn `t - 2`, and its chunks have to be written over too.
            let mut to_visit = with_neighbours(shape, three_words) | *next_active;
            work += 1 + to_visit.count_ones() as usize;
            let mut active = 0;
            while to_visit != 0 {
                let chunk = CHUNKS_PER_WORD * word_index + to_visit.trailing_zeros() as usize;
                if chunk >= shape.chunks() {
                    break;
                }
                let lowest_one = to_visit & to_visit.wrapping_neg();
                to_visit ^= lowest_one;

                let reached = around.reached_in(chunk, colour);
                if MAY_MEET {
                    let theirs = &other_end[chunk];
                    shared_cells =
                        from_fn(|lane| shared_cells[lane] | (reached[lane] & theirs[lane]));
                }
                let seen = &next_cells[chunk];
                let new_cells: Lanes =
                    from_fn(|lane| reached[lane] & open[chunk][lane] & !seen[lane]);
                next_cells[chunk] = new_cells;
                if !is_empty(new_cells) {
                    active |= lowest_one;
                }
            }
            *next_active = active;
            any_active |= active;
        }

        if !is_empty(shared_cells) {
            return Break(Outcome::Escaped(self.turn + 1));
        }
        if any_active == 0 {
            return Break(Outcome::Trapped);
        }
        Continue(work)
    }

    #[inline(always)]
    fn has_at_most(&self, few: usize) -> bool {
        let first = self.frontier(self.turn).count_up_to(self.shape, few);
        let Some(room) = few.checked_sub(first) else { return false };
        self.frontier(self.turn + 1).count_up_to(self.shape, room) <= room
    }

    #[inline(always)]
    fn frontier(&self, turn: u32) -> &Frontier<'a> {
        &self.frontiers[turn as usize % 4]
    }

    /// Each layer of an end has the other colour than the one before.
    #[inline(always)]
    fn colour_of_turn(&self, turn: u32) -> usize {
        let distance = turn as usize / 2;
        (self.ends.of_turn(turn).colour() + distance) % 2
    }
}

/// With these, the walk takes the frontiers over, and hands them back.
impl Sweep<'_> {
    pub(super) const fn turn(&self) -> u32 {
        self.turn
    }

    /// Empties the frontier of `turn`, and gives each of its cells to `visit`.
    #[inline(always)]
    pub(super) fn take(&mut self, turn: u32, visit: impl FnMut(Position)) {
        let colour = self.colour_of_turn(turn);
        self.frontiers[turn as usize % 4].take(self.shape, colour, visit);
    }

    /// Makes `turn` the next one. The frontiers are empty, and are filled with [`add`](Self::add).
    pub(super) const fn restart_at(&mut self, turn: u32) {
        self.turn = turn;
    }

    #[inline(always)]
    pub(super) fn add(&mut self, turn: u32, cell: Position) {
        self.frontiers[turn as usize % 4].add(self.shape, cell);
    }

    pub(super) fn has(&self, turn: u32, cell: Position) -> bool {
        cell.colour() == self.colour_of_turn(turn) && self.frontier(turn).contains(self.shape, cell)
    }
}

/// The frontiers of turns `t`, `t + 1` and `t + 2`.
struct Turns<'b, 'a> {
    current: &'b Frontier<'a>,
    other_end: &'b Frontier<'a>,
    next: &'b mut Frontier<'a>,
}

/// The active chunks of the middle word, and those that are one chunk or one level away from an
/// active one. The words before and after it may have such a neighbour.
#[inline(always)]
fn with_neighbours(shape: Shape, three_words: &[u64]) -> u64 {
    let (before, middle, after) = (three_words[0], three_words[1], three_words[2]);
    let moved_by = |chunks: usize| {
        let up = (middle << chunks) | (before >> (CHUNKS_PER_WORD - chunks));
        let down = (middle >> chunks) | (after << (CHUNKS_PER_WORD - chunks));
        up | down
    };
    middle | moved_by(1) | moved_by(shape.chunks_per_level)
}

type Chunks<'a> = &'a [[u8; size_of::<Lanes>()]];

/// One frontier, seen from five places. At the index of a chunk, `north` has the rows that lie one
/// to the north of that chunk's own, and so on. A move is then only a load from another address.
struct Around<'a> {
    here: Chunks<'a>,
    north: Chunks<'a>,
    south: Chunks<'a>,
    above: Chunks<'a>,
    below: Chunks<'a>,
    rows_in_odd_columns: &'static [[u64; 4]; 2],
    /// A division for each chunk would make a sweep 8% slower. To multiply by this and drop
    /// `FRACTION_BITS` gives the level of a chunk, and is exact for as few chunks as a dungeon has.
    levels_per_chunk: usize,
}

impl<'a> Around<'a> {
    const FRACTION_BITS: usize = 20;

    #[inline(always)]
    fn new(shape: Shape, cells: &'a [Lanes]) -> Self {
        let bytes: &[u8] = cast_slice(cells);
        let bytes_per_level = shape.chunks_per_level * size_of::<Lanes>();
        let bytes_per_row = shape.segments_per_row * size_of::<u16>();
        let from_byte = |first: usize| {
            let (chunks, _) = bytes[first..].as_chunks();
            &chunks[..shape.chunks()]
        };
        Self {
            here: from_byte(bytes_per_level),
            north: from_byte(bytes_per_level - bytes_per_row),
            south: from_byte(bytes_per_level + bytes_per_row),
            above: from_byte(2 * bytes_per_level),
            below: from_byte(0),
            rows_in_odd_columns: rows_in_odd_columns(shape),
            levels_per_chunk: (1_usize << Self::FRACTION_BITS).div_ceil(shape.chunks_per_level),
        }
    }

    /// The cells of `chunk` that are next to a cell of the frontier. They have `colour`.
    #[inline(always)]
    fn reached_in(&self, chunk: usize, colour: usize) -> Lanes {
        let level = (chunk * self.levels_per_chunk) >> Self::FRACTION_BITS;
        let in_odd_columns = self.rows_in_odd_columns[(level + colour) % 2];
        let here = load(&self.here[chunk]);
        let north = load(&self.north[chunk]);
        let south = load(&self.south[chunk]);
        let above = load(&self.above[chunk]);
        let below = load(&self.below[chunk]);
        from_fn(|lane| {
            let one_bit_down = (here[lane] >> 1) & in_odd_columns[lane % 4];
            let one_bit_up = (here[lane] << 1) & !in_odd_columns[lane % 4];
            let along_the_row = here[lane] | one_bit_down | one_bit_up;
            (along_the_row | north[lane] | south[lane] | above[lane] | below[lane]).to_le()
        })
    }
}

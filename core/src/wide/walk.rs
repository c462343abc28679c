//! The phase for narrow frontiers: cell by cell, with one queue that both ends share.
//!
//! ```text
//! until the queue is too long:
//!     take the first entry out of the queue
//!     if the other end has marked its cell: the ends have met
//!     if nobody has: mark it, and queue an entry for each of its moves but the one back
//!     now and then: if one end has no entry left, there is no way out
//! ```
//!
//! In a corridor each step waits for the one before. Two ends give the processor two such chains
//! to overlap, and a step is only one load and one store, because a cell's byte has all its moves.
//! `entry` shows the bits.

use core::ops::ControlFlow::{Break, Continue};

use pulp::bytemuck::cast_slice_mut;

use super::entry::{Entry, FROM_EXIT, MARKED, MOVES, in_tag};
use super::moves::write_moves;
use super::shape::Shape;
use super::sweep::Sweep;
use super::turns::Flow;
use crate::storage::SEGMENT;
use crate::vectors::Vectors;
use crate::{Direction, Outcome, Position};

/// How often it checks that both ends still have an entry in the queue.
const DEAD_ENDS_PER_CHECK: usize = 32;

/// Only 64 sets of moves exist, but with a place for every byte, an index needs no bounds check.
/// That saves 3% of the instructions for a maze.
const SETS_OF_MOVES: usize = 256;

/// What a step has done to the length of the queue.
enum Step {
    /// The queue has one entry less.
    DeadEnd,
    Corridor,
    /// The queue has one to five entries more.
    Fork,
}

/// How an entry goes on through a straight corridor.
struct Straight {
    /// The byte of each cell there: it has the move back and the move ahead, and no other.
    byte: u8,
    change: u64,
}

pub(super) struct Walk<'a> {
    shape: Shape,
    /// A byte for each cell, in the order of the text.
    cells: &'a mut [u8],
    /// The queue's entries. The length is a power of two.
    ring: &'a mut [u64],
    /// The queue is `head..tail`. Both only count up, and wrap round only when they index `ring`.
    head: usize,
    tail: usize,
    /// For each set of moves, [what the first of them adds](Entry::change_for) to an entry.
    changes: &'a [u64; SETS_OF_MOVES],
}

impl<'a> Walk<'a> {
    /// Above this length, sweeping is faster. A sweep costs more in a larger dungeon.
    pub(super) const fn longest_queue(shape: Shape) -> usize {
        48 + shape.chunks() / 2
    }

    /// The ring cannot overflow. A step replaces one entry with at most six, so the queue exceeds
    /// its limit by at most five. Then only the rest of that turn is expanded, which replaces each
    /// entry at most once.
    const fn ring_length(shape: Shape) -> usize {
        (6 * (Self::longest_queue(shape) + 5)).next_power_of_two()
    }

    /// The words of memory that `new` needs.
    pub(super) const fn words(shape: Shape) -> usize {
        let cells = shape.size.levels * shape.size.rows * shape.size.columns;
        // The last segment of a row is written whole, so the cells need that much room after them.
        let for_cells = (cells + SEGMENT).div_ceil(size_of::<u64>());
        Self::ring_length(shape) + SETS_OF_MOVES + for_cells
    }

    #[inline(always)]
    pub(super) fn new(
        vectors: impl Vectors,
        shape: Shape,
        rows: &[u32],
        memory: &'a mut [u64],
    ) -> Self {
        let (ring, rest) = memory.split_at_mut(Self::ring_length(shape));
        let (changes, for_cells) = rest.split_at_mut(SETS_OF_MOVES);
        let cells = cast_slice_mut(for_cells);
        write_moves(vectors, shape, rows, cells);

        let (tables, _) = changes.as_chunks_mut::<SETS_OF_MOVES>();
        let changes = &mut tables[0];
        let for_each_direction = Direction::ALL.map(|to| Entry::change_for(to, shape.size));
        for moves in 1..=MOVES {
            let first_move = moves.trailing_zeros() as usize;
            changes[usize::from(moves)] = for_each_direction[first_move];
        }
        Self { shape, cells, ring, head: 0, tail: 0, changes }
    }

    /// Queues the sweep's two newest frontiers, which have at most a quarter of the longest queue.
    #[inline(always)]
    pub(super) fn take_over(&mut self, sweep: &mut Sweep<'_>) {
        let shape = self.shape;
        let entry_at = |turn, cell| Entry::new(turn, shape.index_of(cell));
        let mut count = 0;
        for turn in [sweep.turn(), sweep.turn() + 1] {
            // The frontier of `turn + 2` still holds the layer before `turn`. With that layer marked,
            // the walk cannot get back to any older cell.
            sweep.take(turn + 2, |cell| {
                let entry = entry_at(turn, cell);
                self.cells[entry.cell()] = entry.tag();
            });
            sweep.take(turn, |cell| {
                self.ring[count] = entry_at(turn, cell).0;
                count += 1;
            });
        }
        self.head = 0;
        self.tail = count;
    }

    /// Runs until the queue is too long. The queue then holds two whole turns.
    // It has no vector code, and its loop needs all the registers. Inlined, it takes 21% more
    // instructions for a maze.
    #[inline(never)]
    pub(super) fn run_until_many(&mut self) -> Flow {
        // The loop works on a copy, because that can stay in registers.
        let mut walk = Walk { cells: &mut *self.cells, ring: &mut *self.ring, ..*self };
        walk.run_until_too_long()?;
        walk.finish_turn()?;
        self.head = walk.head;
        self.tail = walk.tail;
        Continue(())
    }

    /// Gives the queue's two turns back to the sweep, with the layer before each.
    #[inline(always)]
    pub(super) fn hand_over(&self, sweep: &mut Sweep<'_>) -> Flow {
        let first_turn = self.entry(self.head).turn();
        sweep.restart_at(first_turn);
        for index in self.head..self.tail {
            let entry = self.entry(index);
            let byte = self.cells[entry.cell()];
            if (byte & MARKED) != 0 {
                entry.meet(byte)?;
                continue;
            }
            let cell = self.shape.cell_at(entry.cell());
            // The sweep looks for a meeting only between the turns that it makes itself.
            if entry.turn() > first_turn && sweep.has(first_turn, cell) {
                return Break(Outcome::Escaped(first_turn));
            }
            sweep.add(entry.turn(), cell);
            self.hand_over_layer_before(entry, cell, sweep);
        }
        Continue(())
    }

    /// The marked neighbours of an entry are in the layer before it.
    #[inline(always)]
    fn hand_over_layer_before(&self, entry: Entry, cell: Position, sweep: &mut Sweep<'_>) {
        let moves = self.cells[entry.cell()];
        for direction in Direction::ALL.into_iter().filter(|direction| direction.is_in(moves)) {
            let neighbour = entry.moved(self.changes[usize::from(direction.bit())]);
            let is_marked = (self.cells[neighbour.cell()] & MARKED) != 0;
            if is_marked && let Some(neighbour) = cell.step(direction) {
                // Modulo 4, two turns later is the same frontier as two turns before.
                sweep.add(entry.turn() + 2, neighbour);
            }
        }
    }

    #[inline(always)]
    fn run_until_too_long(&mut self) -> Flow {
        let longest = Self::longest_queue(self.shape);
        loop {
            self.follow_two_corridors()?;
            // Only a fork makes the queue longer, and only a dead end makes it shorter. So a step
            // through a corridor needs no check of its length.
            for _ in 0..DEAD_ENDS_PER_CHECK {
                if self.len() == 0 {
                    break;
                }
                loop {
                    match self.step()? {
                        Step::Fork if self.len() > longest => return Continue(()),
                        Step::Fork | Step::Corridor => {}
                        Step::DeadEnd => break,
                    }
                }
                if self.len() == 2 {
                    break;
                }
            }
            if !self.has_both_ends() {
                return Break(Outcome::Trapped);
            }
        }
    }

    #[inline(always)]
    fn has_both_ends(&self) -> bool {
        // Bit 0 is for the start, and bit 1 for the exit.
        let mut ends = 0;
        for index in self.head..self.tail {
            ends |= 1 << (self.entry(index).turn() % 2);
        }
        ends == 0b11
    }

    /// The sweep can take over only whole turns. A third turn in the queue shows that a part of the
    /// first one has been expanded. Because of that later turn, the queue cannot run empty here.
    #[inline(always)]
    fn finish_turn(&mut self) -> Flow {
        let first_turn = self.entry(self.head).turn();
        let last_turn = self.entry(self.tail - 1).turn();
        if last_turn > first_turn + 1 {
            while self.entry(self.head).turn() == first_turn {
                self.step()?;
            }
        }
        Continue(())
    }

    /// While each end has one entry, this goes straight ahead without the queue. The next cell does
    /// not depend on a load then, so the processor can run many steps ahead. Without this, a large
    /// snake takes 2.5 times as long.
    #[inline(always)]
    fn follow_two_corridors(&mut self) -> Flow {
        while self.len() == 2 {
            let mut first = self.entry(self.head);
            let mut second = self.entry(self.head + 1);
            if first.turn() + 1 != second.turn() {
                break;
            }
            let first_way = self.straight_on(first);
            let second_way = self.straight_on(second);
            while self.cells[first.cell()] == first_way.byte
                && self.cells[second.cell()] == second_way.byte
                && first.cell() != second.cell()
            {
                self.cells[first.cell()] = first.tag();
                self.cells[second.cell()] = second.tag();
                first = first.moved(first_way.change);
                second = second.moved(second_way.change);
            }
            // One of them is at a bend, a fork or a mark. Ordinary steps deal with that.
            self.ring[0] = first.0;
            self.ring[1] = second.0;
            self.head = 0;
            self.tail = 2;
            self.step()?;
            self.step()?;
        }
        Continue(())
    }

    #[inline(always)]
    fn straight_on(&self, entry: Entry) -> Straight {
        /// The first of each two opposite directions. The other one has the next bit.
        const FIRSTS: u8 = Direction::North.bit() | Direction::West.bit() | Direction::Up.bit();
        let back = !entry.tag() & MOVES;
        let ahead = ((back & FIRSTS) << 1) | ((back >> 1) & FIRSTS);
        // An entry from the sweep has no direction yet, so it gets a byte that no cell has.
        let byte = if back == 0 { FROM_EXIT } else { back | ahead };
        // The change takes the way back out of the entry, which has lost that bit already.
        let change = self.changes[usize::from(ahead)].wrapping_add(in_tag(back));
        Straight { byte, change }
    }

    /// Replaces the first entry with its neighbours.
    #[inline(always)]
    fn step(&mut self) -> Flow<Step> {
        let entry = self.entry(self.head);
        self.head += 1;
        let byte = self.cells[entry.cell()];
        if (byte & MARKED) != 0 {
            entry.meet(byte)?;
            return Continue(Step::DeadEnd);
        }
        self.cells[entry.cell()] = entry.tag();

        let mut moves = entry.moves_onwards(byte);
        if moves == 0 {
            return Continue(Step::DeadEnd);
        }
        moves = self.queue_first_move(entry, moves);
        if moves == 0 {
            return Continue(Step::Corridor);
        }
        while moves != 0 {
            moves = self.queue_first_move(entry, moves);
        }
        Continue(Step::Fork)
    }

    /// Gives the other moves.
    #[inline(always)]
    fn queue_first_move(&mut self, entry: Entry, moves: usize) -> usize {
        let neighbour = entry.with_all_moves().moved(self.changes[moves]);
        let place = self.place_in_ring(self.tail);
        self.ring[place] = neighbour.0;
        self.tail += 1;
        moves & (moves - 1)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.tail - self.head
    }

    #[inline(always)]
    fn entry(&self, index: usize) -> Entry {
        Entry(self.ring[self.place_in_ring(index)])
    }

    /// This is `index % self.ring.len()`, without the division that makes mazes 16% slower.
    #[inline(always)]
    fn place_in_ring(&self, index: usize) -> usize {
        index & (self.ring.len() - 1)
    }
}

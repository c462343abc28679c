//! A plain search, to check the core against: a byte for each cell, rock all around, and a queue
//! with room for every cell. It needs 96 KiB, and destroys its grid.

use dungeon_core::{Position, Size};

const SIDE: usize = 32;
const CELLS: usize = SIDE * SIDE * SIDE;

pub struct ByteSearch {
    is_open: [bool; CELLS],
    queue: [u16; CELLS],
}

/// Every position, in the order of the text.
pub fn positions(size: Size) -> impl Iterator<Item = Position> {
    let rows = (0..size.levels).flat_map(move |level| (0..size.rows).map(move |row| (level, row)));
    rows.flat_map(move |(level, row)| {
        (0..size.columns).map(move |at| Position::new(level, row, at))
    })
}

fn index(at: Position) -> usize {
    ((at.level + 1) * SIDE + at.row + 1) * SIDE + at.column + 1
}

impl ByteSearch {
    #[expect(clippy::new_without_default, reason = "it is too large for the stack")]
    pub const fn new() -> Self {
        Self { is_open: [false; CELLS], queue: [0; CELLS] }
    }

    pub fn load(&mut self, size: Size, is_open: impl Fn(Position) -> bool) {
        self.is_open.fill(false);
        positions(size).for_each(|at| self.is_open[index(at)] = is_open(at));
    }

    /// The fewest minutes between two open cells.
    #[inline(never)]
    pub fn search(&mut self, from: Position, to: Position) -> Option<u32> {
        let (from, to) = (index(from), index(to));
        let (mut head, mut tail, mut minutes) = (0, 1, 0);
        (self.queue[0], self.is_open[from]) = (from as u16, false);
        while self.is_open[to] {
            if head == tail {
                return None;
            }
            minutes += 1;
            let layer = core::mem::replace(&mut head, tail)..tail;
            for place in layer {
                let at = usize::from(self.queue[place % CELLS]);
                // A macro, because a loop is slower when the compiler optimises for size.
                macro_rules! visit {
                    ($($near:expr),*) => {$(
                        let near = $near % CELLS;
                        if self.is_open[near] {
                            self.is_open[near] = false;
                            self.queue[tail % CELLS] = near as u16;
                            tail += 1;
                        }
                    )*};
                }
                visit!(at - 1, at + 1, at - SIDE, at + SIDE, at - SIDE * SIDE, at + SIDE * SIDE);
            }
        }
        Some(minutes)
    }
}

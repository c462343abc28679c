//! Where each cell lives in memory, and the two bits that it has there.
//!
//! Colour the cells like a chessboard, by `(level + row + column) & 1`. Every move changes the
//! colour, so all the cells at one distance share theirs. A word that held one plain row would
//! therefore be half idle in each step of a search. Instead, levels go in pairs, and the two rows
//! that lie one above the other are divided into two *slots* of one colour each:
//!
//! ```text
//! upper row  A B C D      slot 0  a B c D
//! lower row  a b c d      slot 1  A b C d
//! ```
//!
//! The slots of a pair of levels follow each other row by row. Then come two slots of rock, so
//! that a move north or south needs no edge test.

use super::word::Word;
use crate::{Position, Size};

/// The `SLOTS` parameter of a [`FixedDungeon`](crate::FixedDungeon) with these levels and rows.
pub const fn slots(levels: usize, rows: usize) -> usize {
    levels.div_ceil(2).saturating_mul(rows.saturating_add(1).saturating_mul(ROW_STRIDE))
}

/// From a slot to the same slot of the next row.
pub(crate) const ROW_STRIDE: usize = 2;

/// From a slot to the same slot of the next pair of levels.
pub(crate) const fn pair_stride(rows: usize) -> usize {
    (rows + 1) * ROW_STRIDE
}

/// The slot of a cell that `size` contains.
#[inline]
pub(crate) const fn slot_of(size: Size, at: Position) -> usize {
    at.level / 2 * pair_stride(size.rows) + at.row * ROW_STRIDE + (at.level + at.column) % 2
}

/// The cell that a slot holds in `column`: the inverse of [`slot_of`].
pub(crate) const fn position_of(size: Size, slot: usize, column: usize) -> Position {
    let stride = pair_stride(size.rows);
    // Never zero, but the compiler cannot see that, and a division would keep a panic alive.
    let stride = if stride == 0 { 1 } else { stride };
    Position::new(slot / stride * 2 + (slot + column) % 2, slot % stride / ROW_STRIDE, column)
}

/// A cell's colour on the chessboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour(bool);

impl Colour {
    pub(crate) const fn of(at: Position) -> Self {
        Self((at.level ^ at.row ^ at.column) % 2 == 1)
    }

    pub(crate) const fn other(self) -> Self {
        Self(!self.0)
    }
}

/// A cell, as its slot and its column.
pub(crate) type Spot = (usize, usize);

/// `None` outside the dungeon.
#[inline]
pub(crate) fn spot_of(size: Size, at: Position) -> Option<Spot> {
    size.contains(at).then(|| (slot_of(size, at), at.column))
}

/// The cells around a cell, in the order of `Direction::ALL`. Outside the dungeon, there is no such
/// slot or column, or the cell is rock.
#[inline]
pub(crate) const fn neighbours(size: Size, (slot, column): Spot) -> [Spot; 6] {
    let (twin, stride) = (slot ^ 1, pair_stride(size.rows));
    // From the upper level of a pair, the way up leads into the next pair.
    let above = twin + (slot + column) % 2 * stride;
    [
        (slot.wrapping_sub(ROW_STRIDE), column),
        (slot + ROW_STRIDE, column),
        (twin, column.wrapping_sub(1)),
        (twin, column + 1),
        (above, column),
        (above.wrapping_sub(stride), column),
    ]
}

/// The columns in which a slot holds the lower level of its pair.
#[inline]
pub(crate) fn lower_columns<W: Word>(slot: usize) -> W {
    W::EVEN_COLUMNS << (slot % 2)
}

/// What a search remembers of a cell's distance `d`: bit 1 of `d`.
///
/// That is enough to find the way back. The neighbours of a cell lie at `d - 1` and `d + 1`,
/// and the labels of those two differ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label(bool);

impl Label {
    pub(crate) const fn of(distance: u32) -> Self {
        Self(distance & 2 != 0)
    }
}

/// Two bits for each column: neither for rock, both for an unseen cell, and one for a seen
/// cell. Which one is its [`Label`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot<W>(W, W);

impl<W: Word> Slot<W> {
    /// These cells are open and unseen, and all others are rock.
    pub(crate) fn of(cells: W) -> Self {
        Self(cells, cells)
    }

    pub(crate) fn open(self) -> W {
        self.0 | self.1
    }

    pub(crate) fn unseen(self) -> W {
        self.0 & self.1
    }

    pub(crate) fn seen(self) -> W {
        self.open() & !self.unseen()
    }

    pub(crate) fn labelled(self, label: Label) -> W {
        if label.0 { self.0 & !self.1 } else { self.1 & !self.0 }
    }

    /// Makes `cells` rock, and keeps the labels of the others.
    pub(crate) fn block(&mut self, cells: W) {
        *self = Self(self.0 & !cells, self.1 & !cells);
    }

    /// Labels cells that are unseen.
    pub(crate) fn mark(&mut self, cells: W, label: Label) {
        // A choice of addresses compiles to an offset, with no branch.
        let word = if label.0 { &mut self.1 } else { &mut self.0 };
        *word ^= cells;
    }
}

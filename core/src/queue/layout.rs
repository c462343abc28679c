//! Where each cell lives in memory.
//!
//! Colour the cells like a chessboard. Every move changes the colour, so all the cells of a layer
//! have the same one. A word that held one plain row would therefore be half idle in each step of a
//! search. Instead, levels go in pairs, and the two rows that lie one above the other are divided
//! into two slots of one colour each. A cell's bit in its slot is still its column.
//!
//! ```text
//! upper row  A B C D      even slot  a B c D
//! lower row  a b c d      odd slot   A b C d
//! ```
//!
//! The slots of a pair follow each other row by row. Then come two slots of rock, so that a move
//! north or south needs no test for the edge. These are the slots of 4 levels with 2 rows:
//!
//! ```text
//!                  row 0   row 1   rock
//! levels 0 and 1    0  1    2  3    4  5
//! levels 2 and 3    6  7    8  9   10 11
//! ```

use super::word::Word;
use crate::{Direction, Position, Size};

/// From a slot to the same slot of the next row.
pub(super) const SLOTS_PER_ROW: usize = 2;

/// The `SLOTS` parameter of a [`FixedDungeon`](crate::FixedDungeon) with these levels and rows.
pub const fn slots(levels: usize, rows: usize) -> usize {
    let pairs = levels.div_ceil(2);
    let rows_with_rock = rows.saturating_add(1);
    pairs.saturating_mul(rows_with_rock.saturating_mul(SLOTS_PER_ROW))
}

/// From a slot to the same slot of the next pair of levels.
pub(super) const fn slots_per_pair(size: Size) -> usize {
    (size.rows + 1) * SLOTS_PER_ROW
}

/// The other slot of the same two rows.
#[inline(always)]
pub(super) const fn twin_of(slot: usize) -> usize {
    slot ^ 1
}

/// The columns in which `slot` holds the lower level of its pair.
#[inline]
pub(super) fn lower_columns<W: Word>(slot: usize) -> W {
    W::EVEN_COLUMNS << (slot % 2)
}

/// A cell's colour on the chessboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colour {
    /// The sum of its level, row and column is even.
    Even,
    Odd,
}

impl Colour {
    #[inline]
    pub(super) const fn of(cell: Position) -> Self {
        if cell.colour() == 1 { Self::Odd } else { Self::Even }
    }

    pub(super) const fn other(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }
}

/// A cell's address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) slot: usize,
    pub(super) column: usize,
}

impl Spot {
    /// Gives `None` outside the dungeon.
    #[inline]
    pub(super) fn of(size: Size, cell: Position) -> Option<Self> {
        size.contains(cell).then(|| Self::inside(size, cell))
    }

    /// The spot of a cell that `size` is known to contain.
    #[inline(always)]
    pub(super) const fn inside(size: Size, cell: Position) -> Self {
        let first_of_pair = cell.level / 2 * slots_per_pair(size);
        let even_slot = first_of_pair + cell.row * SLOTS_PER_ROW;
        let slot = even_slot + (cell.level + cell.column) % 2;
        Self { slot, column: cell.column }
    }

    /// The inverse of [`inside`](Self::inside).
    pub(super) const fn position(self, size: Size) -> Position {
        let per_pair = slots_per_pair(size);
        // It is never zero, but the compiler cannot see that, and would keep a panic for it.
        let per_pair = if per_pair == 0 { 1 } else { per_pair };
        let level = self.slot / per_pair * 2 + self.level_in_pair();
        let row = self.slot % per_pair / SLOTS_PER_ROW;
        Position::new(level, row, self.column)
    }

    /// The cell's bit in its slot.
    #[inline(always)]
    pub(super) fn bit<W: Word>(self) -> W {
        W::one_at(self.column)
    }

    /// The next cell in `direction`. Outside the dungeon, its slot or its column does not exist, or
    /// it is rock.
    #[inline(always)]
    pub(super) const fn neighbour(self, size: Size, direction: Direction) -> Self {
        let Self { slot, column } = self;
        let twin = twin_of(slot);
        // From the upper level of a pair, the way up leads into the next pair.
        let above = twin + self.level_in_pair() * slots_per_pair(size);
        match direction {
            Direction::North => Self { slot: slot.wrapping_sub(SLOTS_PER_ROW), column },
            Direction::South => Self { slot: slot + SLOTS_PER_ROW, column },
            Direction::West => Self { slot: twin, column: column.wrapping_sub(1) },
            Direction::East => Self { slot: twin, column: column + 1 },
            Direction::Up => Self { slot: above, column },
            Direction::Down => Self { slot: above.wrapping_sub(slots_per_pair(size)), column },
        }
    }

    /// 0 for the lower level, and 1 for the upper.
    #[inline(always)]
    const fn level_in_pair(self) -> usize {
        (self.slot + self.column) % 2
    }
}

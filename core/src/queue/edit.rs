//! Reading and changing the cells of a dungeon, one by one or a row at a time.

use super::layout::{Slot, spot_of};
use crate::{Cell, FixedDungeon, GridError, Position, Word};

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// The cell at `position`, or `None` outside the dungeon.
    pub fn get(&self, position: Position) -> Option<Cell> {
        let (slot, bit) = self.locate(position)?;
        Some(if self.ends.start == Some(position) {
            Cell::Start
        } else if self.ends.exit == Some(position) {
            Cell::Exit
        } else if self.slots.get(slot).is_none_or(|slot| slot.open() & bit == W::ZERO) {
            Cell::Rock
        } else {
            Cell::Open
        })
    }

    /// Changes one cell. Setting the start or the exit moves it, and leaves its old cell open.
    /// A change ends any search. Setting a cell to what it holds already is not a change.
    ///
    /// A cell holds one thing, so putting the start or [`Cell::Open`] on the exit removes the exit.
    /// A robot needs neither: see [`start_search_to`](Self::start_search_to) and
    /// [`block`](Self::block).
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`], and nothing changes.
    pub fn set(&mut self, position: Position, cell: Cell) -> Result<(), GridError> {
        let (_, bit) = self.locate(position).ok_or(GridError::Outside)?;
        if self.get(position) == Some(cell) {
            return Ok(());
        }
        let open = if cell == Cell::Rock { W::ZERO } else { bit };
        self.put_cells(position.level, position.row, bit, open);
        for (end, kind) in [(&mut self.ends.start, Cell::Start), (&mut self.ends.exit, Cell::Exit)]
        {
            if cell == kind {
                *end = Some(position);
            } else if *end == Some(position) {
                *end = None;
            }
        }
        Ok(())
    }

    /// Makes a cell rock, and keeps the plan. As with [`set`](Self::set), the start or the exit in
    /// that cell is gone.
    ///
    /// A search that has not reached the cell simply goes on. Otherwise its minutes may now be too
    /// few, so [`step`](Self::step) gives [`GridError::NoSearch`]. Either way, the other cells keep
    /// their [moves](Self::moves_from) and their [distance](Self::distance_from).
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`], and nothing changes.
    pub fn block(&mut self, at: Position) -> Result<(), GridError> {
        let (slot, bit) = self.locate(at).ok_or(GridError::Outside)?;
        let in_use = self.slots.len();
        if let Some(slot) = self.slots.get_mut(slot) {
            if slot.seen() & bit != W::ZERO {
                self.search.lose_label(in_use);
            }
            slot.block(bit);
        }
        self.remove_ends_if(|end| end == at);
        Ok(())
    }

    /// A row as bits, or `None` outside the dungeon. Column 0 is bit 0, and rock is a zero.
    pub fn row(&self, level: usize, row: usize) -> Option<W> {
        let (even_slot, _) = spot_of(self.size(), Position::new(level, row, 0))?;
        let open = |slot: usize| self.slots.get(slot).copied().map_or(W::ZERO, Slot::open);
        Some(open(even_slot) & W::EVEN_COLUMNS | open(even_slot ^ 1) & !W::EVEN_COLUMNS)
    }

    /// Changes a whole [row](Self::row). Bits after its last column are ignored. The start and the
    /// exit stay unless they become rock. As with [`set`](Self::set), a change ends any search.
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`], and nothing changes.
    pub fn set_row(&mut self, level: usize, row: usize, open: W) -> Result<(), GridError> {
        let open = open & self.whole_row();
        if self.row(level, row).ok_or(GridError::Outside)? != open {
            self.put_cells(level, row, !W::ZERO, open);
            let is_rock = |column: usize| open >> (column % W::WIDTH) & W::ONE == W::ZERO;
            self.remove_ends_if(|end| (end.level, end.row) == (level, row) && is_rock(end.column));
        }
        Ok(())
    }

    fn remove_ends_if(&mut self, is_gone: impl Fn(Position) -> bool) {
        self.ends.start.take_if(|start| is_gone(*start));
        self.ends.exit.take_if(|exit| is_gone(*exit));
    }
}

//! Reading and changing the cells: one by one, a row at a time, or for the parser.

use super::layout::{SLOTS_PER_ROW, Spot, lower_columns, slots_per_pair, twin_of};
use super::search::Stage;
use super::slot::Slot;
use crate::storage::{Ends, Fill};
use crate::{Cell, FixedDungeon, GridError, Position, Size, Storage, Word};

/// # Fill
///
/// The [`Parser`](crate::Parser) can also fill a dungeon, from judge text.
impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    /// Makes this a dungeon of `size` with no start and no exit: solid if `fill` is
    /// [`Cell::Rock`], and otherwise all open. The time that this takes grows with the rows.
    ///
    /// # Errors
    ///
    /// [`GridError::BadSize`], and nothing changes.
    pub fn reset(&mut self, size: Size, fill: Cell) -> Result<(), GridError> {
        if !size.fits(Self::CAPACITY) {
            return Err(GridError::BadSize);
        }
        self.begin(size);
        let whole_row = self.whole_row();
        for pair in 0..size.levels.div_ceil(2) {
            let has_upper_level = 2 * pair + 1 < size.levels;
            for slot in 0..slots_per_pair(size) {
                let is_open = fill != Cell::Rock && slot < size.rows * SLOTS_PER_ROW;
                let columns = if has_upper_level { !W::ZERO } else { lower_columns(slot) };
                let open = if is_open { whole_row & columns } else { W::ZERO };
                // `new` has checked that there is room for every size that fits.
                let _ = self.slots.push(Slot::with_open(open));
            }
        }
        Ok(())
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
        let old_cell = self.get(position).ok_or(GridError::Outside)?;
        if old_cell == cell {
            return Ok(());
        }
        let bit = W::one_at(position.column);
        let open = if cell == Cell::Rock { W::ZERO } else { bit };
        self.put_cells(position.level, position.row, bit, open);
        match old_cell {
            Cell::Start => self.ends.start = None,
            Cell::Exit => self.ends.exit = None,
            Cell::Rock | Cell::Open => {}
        }
        match cell {
            Cell::Start => self.ends.start = Some(position),
            Cell::Exit => self.ends.exit = Some(position),
            Cell::Rock | Cell::Open => {}
        }
        Ok(())
    }

    /// Changes a whole row. Column 0 is bit 0, rock is a zero, and bits after the last column are
    /// ignored. The start and the exit stay unless they become rock. As with [`set`](Self::set), a
    /// change ends any search.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Dungeon, Size};
    /// # let mut dungeon = Dungeon::new();
    /// dungeon.reset(Size::new(1, 1, 4), Cell::Rock)?;
    /// dungeon.set_row(0, 0, 0b1011)?;
    /// assert_eq!(format!("{dungeon:#?}"), "1 1 4\n..#.\n\n");
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`], and nothing changes.
    pub fn set_row(&mut self, level: usize, row: usize, open: W) -> Result<(), GridError> {
        let open = open & self.whole_row();
        let was_open = self.row(level, row).ok_or(GridError::Outside)?;
        if open == was_open {
            return Ok(());
        }
        self.put_cells(level, row, !W::ZERO, open);
        self.ends.remove_if(|end| {
            let bit = W::one_at(end.column);
            end.level == level && end.row == row && !open.has_any(bit)
        });
        Ok(())
    }

    /// Makes a cell rock, and keeps the plan. As with [`set`](Self::set), the start or the exit in
    /// that cell is gone.
    ///
    /// If the cell had no [moves](Self::moves_from) yet, the search simply goes on. Otherwise its
    /// minutes may now be too few, so [`step`](Self::step) gives [`GridError::NoSearch`]. Either way,
    /// another cell keeps its moves and its [distance](Self::distance_from), unless their way or the
    /// way from the search's own `from` led through the new rock.
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`], and nothing changes.
    pub fn block(&mut self, at: Position) -> Result<(), GridError> {
        let spot = Spot::of(self.size, at).ok_or(GridError::Outside)?;
        let slots_in_use = self.slots.len();
        if let Some(slot) = self.slots.get_mut(spot.slot) {
            if slot.seen().has_any(spot.bit()) {
                self.search.lose_label(slots_in_use);
            }
            slot.block(spot.bit());
        }
        self.ends.remove_if(|end| end == at);
        Ok(())
    }

    /// The cell at `position`, or `None` outside the dungeon.
    pub fn get(&self, position: Position) -> Option<Cell> {
        let spot = Spot::of(self.size, position)?;
        // On a small chip, it takes several times as long to compare two `Option`s.
        let cell = if self.ends.start.is_some_and(|start| start == position) {
            Cell::Start
        } else if self.ends.exit.is_some_and(|exit| exit == position) {
            Cell::Exit
        } else if self.open_cells(spot.slot).has_any(spot.bit()) {
            Cell::Open
        } else {
            Cell::Rock
        };
        Some(cell)
    }

    /// A row as the bits that [`set_row`](Self::set_row) takes, or `None` outside the dungeon.
    pub fn row(&self, level: usize, row: usize) -> Option<W> {
        let first_cell = Spot::of(self.size, Position::new(level, row, 0))?;
        let even_columns = self.open_cells(first_cell.slot) & W::EVEN_COLUMNS;
        let odd_columns = self.open_cells(twin_of(first_cell.slot)) & !W::EVEN_COLUMNS;
        Some(even_columns | odd_columns)
    }

    /// Where the start is.
    pub const fn start(&self) -> Option<Position> {
        self.ends.start
    }

    /// Where the exit is.
    pub const fn exit(&self) -> Option<Position> {
        self.ends.exit
    }

    /// A one for each column.
    fn whole_row(&self) -> W {
        // The `%` only matters for a dungeon with no columns, where the shift would overflow.
        let unused_bits = W::WIDTH.wrapping_sub(self.size.columns) % W::WIDTH;
        !W::ZERO >> unused_bits
    }

    fn open_cells(&self, slot: usize) -> W {
        self.slots.get(slot).copied().map_or(W::ZERO, Slot::open)
    }

    /// Replaces some `columns` of one row with those of `open`, and ends any search.
    #[inline]
    fn put_cells(&mut self, level: usize, row: usize, columns: W, open: W) {
        self.search.stage = Stage::None;
        // This slot has the even columns of the row, and its twin has the odd ones.
        let slot = Spot::inside(self.size, Position::new(level, row, 0)).slot;
        let later_twin = slot | 1;
        // After `reset` every slot is there. For the parser, they are added as the rows come.
        while self.slots.len() <= later_twin {
            if self.slots.push(Slot::ROCK).is_err() {
                break;
            }
        }
        self.put_in_slot(slot, columns & W::EVEN_COLUMNS, open);
        self.put_in_slot(twin_of(slot), columns & !W::EVEN_COLUMNS, open);
    }

    #[inline(always)]
    fn put_in_slot(&mut self, index: usize, columns: W, open: W) {
        if let Some(slot) = self.slots.get_mut(index) {
            let kept = slot.open() & !columns;
            *slot = Slot::with_open(kept | (open & columns));
        }
    }
}

impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    Storage for FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
}

impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize> Fill
    for FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    const LIMIT: Size = Self::CAPACITY;

    fn begin(&mut self, size: Size) {
        self.size = size;
        self.ends = Ends::NONE;
        self.search.stage = Stage::None;
        self.slots.clear();
    }

    #[inline]
    fn put_segment(&mut self, first: Position, open: u32) {
        // A segment may be after the end of its row, or the caller may have changed storages.
        if self.size.contains(first) {
            // `begin` has left only rock, so only the open cells change.
            let open = W::from_u32(open) << first.column;
            self.put_cells(first.level, first.row, open, open);
        }
    }

    fn finish(&mut self, ends: Ends) {
        self.ends = ends;
        self.search.stage = Stage::None;
    }
}

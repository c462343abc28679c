//! The searches that run to their end in one call.

use super::layers::Reached;
use super::layout::Spot;
use super::search::Stage;
use crate::{FixedDungeon, GridError, Outcome, Position, Route, Word};

/// # Solve
impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    /// Finds the fewest minutes from the start to the exit. The cells stay as they are.
    ///
    /// This is [`start_search`](Self::start_search) from the start, run to its end.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`] or [`GridError::NoExit`].
    pub fn solve(&mut self) -> Result<Outcome, GridError> {
        let start = self.ends.start.ok_or(GridError::NoStart)?;
        self.start_search(start)?;
        loop {
            if let Some(outcome) = self.step_by(usize::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Solves the dungeon and gives a shortest [`Route`], or `None` if there is no way out.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`] or [`GridError::NoExit`].
    pub fn route(&mut self) -> Result<Option<Route<'_, W>>, GridError> {
        let start = self.ends.start.ok_or(GridError::NoStart)?;
        let Outcome::Escaped(minutes) = self.solve()? else { return Ok(None) };
        let moves = self.moves(start, None);
        Ok(moves.map(|moves| Route::new(moves, minutes)))
    }

    /// Calls `visit` once for each cell that can be reached from the start, nearest first, with
    /// its distance in minutes. The flood does not stop at the exit. It ends any other search.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Dungeon, Position, Size};
    /// # let mut dungeon = Dungeon::new();
    /// dungeon.reset(Size::new(1, 1, 4), Cell::Open)?;
    /// dungeon.set(Position::new(0, 0, 1), Cell::Start)?;
    ///
    /// let mut distances = [0; 4];
    /// dungeon.flood(|cell, minutes| distances[cell.column] = minutes)?;
    /// assert_eq!(distances, [1, 0, 1, 2]);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`].
    pub fn flood(&mut self, mut visit: impl FnMut(Position, u32)) -> Result<(), GridError> {
        let start = self.ends.start.ok_or(GridError::NoStart)?;
        let size = self.size;
        let mut visit_each = |Reached { slot, mut cells, distance }: Reached<W>| {
            while cells != W::ZERO {
                let spot = Spot { slot, column: cells.first_column() };
                cells ^= spot.bit();
                visit(spot.position(size), distance);
            }
        };

        // A search spreads from its exit, so the start stands in for one.
        self.begin_search(Spot::inside(size, start), start, true);
        while self.search.stage != Stage::Ended {
            self.advance(usize::MAX, &mut visit_each);
        }
        // These labels lead to the start, so they must not be taken for a plan.
        self.search.stage = Stage::None;
        Ok(())
    }
}

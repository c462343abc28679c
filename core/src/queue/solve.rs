//! The ways to run a search: to its end in one call, or a step at a time.

use super::layout::position_of;
use super::search::Stage;
use crate::{FixedDungeon, GridError, Outcome, Position, Word};

/// The slots that one step expands. The tests count the instructions that this takes.
pub(crate) const WORK_PER_STEP: usize = 5;

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// Finds the fewest minutes from the start to the exit. The cells stay as they are.
    ///
    /// This is [`start_search`](Self::start_search) from the start, run to its end.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`] or [`GridError::NoExit`].
    pub fn solve(&mut self) -> Result<Outcome, GridError> {
        self.start_search(self.ends.start.ok_or(GridError::NoStart)?)?;
        loop {
            if let Some(outcome) = self.step_by(usize::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Starts a search for the fewest minutes from `from` to the exit. [`step`](Self::step) does
    /// the work. `from` may be any cell, even the exit, and the dungeon needs no start.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Direction, Dungeon, Outcome, Position, Size};
    /// let (mut dungeon, robot) = (Dungeon::new(), Position::new(0, 0, 0));
    /// dungeon.reset(Size::new(1, 1, 9), Cell::Open)?;
    /// dungeon.set(Position::new(0, 0, 8), Cell::Exit)?;
    ///
    /// dungeon.start_search(robot)?;
    /// while dungeon.step()?.is_none() {
    ///     // Other work can be done here.
    /// }
    /// assert_eq!(dungeon.step()?, Some(Outcome::Escaped(8)));
    /// assert_eq!(dungeon.next_move(robot), Some(Direction::East));
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`] or [`GridError::NoExit`], and nothing changes.
    pub fn start_search(&mut self, from: Position) -> Result<(), GridError> {
        self.start_from_exit(from, false)
    }

    /// Like [`start_search`](Self::start_search), but the search does not stop at `from`. Then
    /// [`next_move`](Self::next_move) knows every cell from which the exit can be reached.
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`] or [`GridError::NoExit`], and nothing changes.
    pub fn start_full_search(&mut self, from: Position) -> Result<(), GridError> {
        self.start_from_exit(from, true)
    }

    /// Does a small part of the search: at most 2,000 Cortex-M0 instructions for a
    /// [`Dungeon`](crate::Dungeon). Gives `None` until the search has ended, and then its outcome.
    ///
    /// # Errors
    ///
    /// [`GridError::NoSearch`] if none was started, or if a cell has changed since.
    pub fn step(&mut self) -> Result<Option<Outcome>, GridError> {
        self.step_by(WORK_PER_STEP)
    }

    /// Calls `visit` once for each cell that can be reached from the start, nearest first, with
    /// its distance in minutes. The flood does not stop at the exit. It ends any other search.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`].
    pub fn flood(&mut self, mut visit: impl FnMut(Position, u32)) -> Result<(), GridError> {
        let (start, size) = (self.ends.start.ok_or(GridError::NoStart)?, self.size());
        self.begin_search(start, start, true);
        while self.search.stage != Stage::Ended {
            self.advance(usize::MAX, |slot, mut cells, distance| {
                while cells != W::ZERO {
                    let column = cells.first_column();
                    cells ^= W::ONE << column;
                    visit(position_of(size, slot, column), distance);
                }
            });
        }
        // These labels lead to the start, so `next_move` must not use them.
        self.search.stage = Stage::None;
        Ok(())
    }

    /// The search begins at the exit, so that following the labels back leads to the exit.
    fn start_from_exit(&mut self, goal: Position, is_full: bool) -> Result<(), GridError> {
        let exit = self.ends.exit.ok_or(GridError::NoExit)?;
        if !self.size().contains(goal) {
            return Err(GridError::Outside);
        }
        trace!("search begins");
        self.begin_search(exit, goal, is_full);
        Ok(())
    }

    #[inline(never)] // One copy in flash serves every caller.
    pub(crate) fn step_by(&mut self, work: usize) -> Result<Option<Outcome>, GridError> {
        let outcome = self.search.minutes.map_or(Outcome::Trapped, Outcome::Escaped);
        match self.search.stage {
            Stage::None => return Err(GridError::NoSearch),
            Stage::Clearing | Stage::Expanding => {
                self.advance(work, |_, _, _| {});
                return Ok(None);
            }
            // This is a step of its own, because a log message takes as long as one.
            Stage::Ended => {
                trace!("search ends: {}", outcome);
                self.search.stage = Stage::Reported;
            }
            Stage::Reported => {}
        }
        Ok(Some(outcome))
    }
}

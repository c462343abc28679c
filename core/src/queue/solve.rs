//! The ways to run a search: to its end in one call, or a step at a time.

use super::exits::Exits;
use super::layout::position_of;
use super::search::Stage;
use crate::{FixedDungeon, GridError, Outcome, Position, Word};

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// The slots that one step expands. With one pair of levels, a slot has fewer neighbours, and
    /// a short word fits a register. The tests count the instructions that this takes.
    pub(crate) const WORK_PER_STEP: usize = if L <= 2 && W::WIDTH <= 32 { 10 } else { 5 };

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
        self.start_from(self.ends.exit.ok_or(GridError::NoExit)?, from, false)
    }

    /// Like [`start_search`](Self::start_search), but the search does not stop at `from`. Then
    /// [`next_move`](Self::next_move) knows every cell from which the exit can be reached.
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`] or [`GridError::NoExit`], and nothing changes.
    pub fn start_full_search(&mut self, from: Position) -> Result<(), GridError> {
        self.start_from(self.ends.exit.ok_or(GridError::NoExit)?, from, true)
    }

    /// Like [`start_search`](Self::start_search), but for the nearest of up to 16 `exits`. They may
    /// be any cells, and the dungeon's own exit is neither needed nor changed.
    ///
    /// Colour the cells like a chessboard. Exits of one colour take one search. Exits of both may
    /// take three, and there are no moves until the end. All moves then lead to the exits of the
    /// colour that is nearest to `from`.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Direction, Dungeon, Position, Size};
    /// let (mut dungeon, robot) = (Dungeon::new(), Position::new(0, 0, 3));
    /// dungeon.reset(Size::new(1, 1, 9), Cell::Open)?;
    /// dungeon.start_search_to(robot, &[Position::new(0, 0, 0), Position::new(0, 0, 8)])?;
    /// while dungeon.step()?.is_none() {}
    /// assert_eq!(dungeon.distance_from(robot), Some(3));
    ///
    /// dungeon.block(Position::new(0, 0, 1))?; // The trail now ends early, so search again.
    /// assert!(dungeon.moves_from(robot, Direction::East).unwrap().eq([Direction::West]));
    /// assert_eq!(dungeon.distance_from(robot), None);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::NoExit`], [`GridError::TooManyExits`] or [`GridError::Outside`], and nothing
    /// changes.
    pub fn start_search_to(&mut self, from: Position, exits: &[Position]) -> Result<(), GridError> {
        let (&first, others) = exits.split_first().ok_or(GridError::NoExit)?;
        Exits::check(self.size(), exits)?;
        self.start_from(first, from, false)?;
        others.iter().for_each(|&exit| self.add_source(exit));
        Ok(())
    }

    /// Does a small part of the search: at most 2,000 Cortex-M0 instructions for a
    /// [`Dungeon`](crate::Dungeon). Gives `None` until the search has ended, and then its outcome.
    ///
    /// # Errors
    ///
    /// [`GridError::NoSearch`] if none was started, or if a cell has changed since. A
    /// [block](Self::block) counts only if the search had reached its cell.
    pub fn step(&mut self) -> Result<Option<Outcome>, GridError> {
        self.step_by(Self::WORK_PER_STEP)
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
    fn start_from(
        &mut self,
        exit: Position,
        goal: Position,
        is_full: bool,
    ) -> Result<(), GridError> {
        if !self.size().contains(goal) {
            return Err(GridError::Outside);
        }
        trace!("search begins");
        self.begin_search(exit, goal, is_full);
        Ok(())
    }

    #[inline(never)] // One copy in flash serves every caller.
    pub(crate) fn step_by(&mut self, work: usize) -> Result<Option<Outcome>, GridError> {
        match self.search.stage {
            Stage::None | Stage::Blocked => return Err(GridError::NoSearch),
            Stage::Clearing | Stage::Expanding => {
                self.advance(work, |_, _, _| {});
                return Ok(None);
            }
            // This is a step of its own, because a log message takes as long as one.
            Stage::Ended => {
                trace!("search ends: {}", self.search.outcome());
                self.search.stage = Stage::Reported;
            }
            Stage::Reported => {}
        }
        Ok(Some(self.search.outcome()))
    }
}

//! The searches that the caller drives, a small step at a time.

use super::exits::Exits;
use super::layout::Spot;
use super::search::Stage;
use crate::{FixedDungeon, GridError, Outcome, Position, Word};

/// # Search in steps
///
/// Start a search, and then call [`step`](Self::step) whenever there is time. Nothing stays borrowed
/// between the calls.
impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    /// The slots that one step expands. With one pair of levels a slot has fewer neighbours, and a
    /// short word fits a register, so there is time for more. The tests count the instructions.
    pub(crate) const WORK_PER_STEP: usize = if LEVELS <= 2 && W::WIDTH <= 32 { 10 } else { 5 };

    /// Starts a search for the fewest minutes from `from` to the exit. [`step`](Self::step) does
    /// the work. `from` may be any cell, even the exit, and the dungeon needs no start.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Direction, Dungeon, Outcome, Position, Size};
    /// # let mut dungeon = Dungeon::new();
    /// dungeon.reset(Size::new(1, 1, 9), Cell::Open)?;
    /// dungeon.set(Position::new(0, 0, 8), Cell::Exit)?;
    /// let robot = Position::new(0, 0, 0);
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
        let exit = self.ends.exit.ok_or(GridError::NoExit)?;
        self.start_with_exit(from, exit, false)
    }

    /// Like [`start_search`](Self::start_search), but the search does not stop at `from`. Then
    /// [`next_move`](Self::next_move) knows every cell from which the exit can be reached.
    ///
    /// # Errors
    ///
    /// [`GridError::Outside`] or [`GridError::NoExit`], and nothing changes.
    pub fn start_full_search(&mut self, from: Position) -> Result<(), GridError> {
        let exit = self.ends.exit.ok_or(GridError::NoExit)?;
        self.start_with_exit(from, exit, true)
    }

    /// Like [`start_search`](Self::start_search), but for the nearest of up to 16 `exits`. They may
    /// be any cells, and the dungeon's own exit is neither needed nor changed.
    ///
    /// Colour the cells like a chessboard. Exits of one colour take one search. Exits of both may
    /// take three, and the moves may come only at the end. The moves from `from` then lead to its
    /// nearest exit. [`moves_from`](Self::moves_from) and [`distance_from`](Self::distance_from) say
    /// what other cells get.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Direction, Dungeon, Position, Size};
    /// # let mut dungeon = Dungeon::new();
    /// dungeon.reset(Size::new(1, 1, 9), Cell::Open)?;
    /// let robot = Position::new(0, 0, 3);
    /// dungeon.start_search_to(robot, &[Position::new(0, 0, 0), Position::new(0, 0, 8)])?;
    /// while dungeon.step()?.is_none() {}
    /// assert_eq!(dungeon.distance_from(robot), Some(3));
    ///
    /// dungeon.block(Position::new(0, 0, 1))?; // The moves now end early, so search again.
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
        Exits::check(self.size, exits)?;
        self.start_with_exit(from, first, false)?;
        for &exit in others {
            self.exits.add(self.size, exit);
            self.search.add_exit(exit);
        }
        Ok(())
    }

    /// Does a small part of the search: at most 2,000 Cortex-M0 instructions for a
    /// [`Dungeon`](crate::Dungeon). Gives `None` until the search has ended, and then its outcome.
    ///
    /// # Errors
    ///
    /// [`GridError::NoSearch`] if none was started, or if a cell has changed since. A
    /// [block](Self::block) counts only if its cell had [moves](Self::moves_from).
    pub fn step(&mut self) -> Result<Option<Outcome>, GridError> {
        self.step_by(Self::WORK_PER_STEP)
    }

    /// A step that expands up to `work` slots.
    // In a function of its own, the search has all the registers, which saves 3% on a Cortex-M4.
    #[inline(never)]
    pub(crate) fn step_by(&mut self, work: usize) -> Result<Option<Outcome>, GridError> {
        match self.search.stage {
            Stage::None | Stage::Blocked => return Err(GridError::NoSearch),
            Stage::Clearing | Stage::Expanding => {
                self.advance(work, |_reached| {});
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

    fn start_with_exit(
        &mut self,
        from: Position,
        exit: Position,
        is_full: bool,
    ) -> Result<(), GridError> {
        let from = Spot::of(self.size, from).ok_or(GridError::Outside)?;
        trace!("search begins");
        self.begin_search(from, exit, is_full);
        Ok(())
    }

    pub(super) fn begin_search(&mut self, from: Spot, exit: Position, is_full: bool) {
        self.exits.clear();
        self.exits.add(self.size, exit);
        self.search.begin(from, exit, is_full, self.slots.len());
    }
}

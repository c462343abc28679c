//! The route, read from the labels of a search.

use core::fmt;
use core::iter::FusedIterator;

use super::search::Stage;
use super::trail::{Labels, RouteWriter, Trail};
use crate::{Direction, FixedDungeon, GridError, Position, Word};

/// A route begins in this direction if it can.
pub(crate) const FIRST_HEADING: Direction = Direction::East;

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// Solves the dungeon and gives a shortest route, or `None` if there is no way out.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`] or [`GridError::NoExit`].
    pub fn route(&mut self) -> Result<Option<Route<'_, W>>, GridError> {
        let [start, _] = self.ends.both()?;
        let minutes = self.solve()?.minutes();
        let found = self.moves_from(start, FIRST_HEADING).zip(minutes);
        Ok(found.map(|(moves, minutes)| Route { moves, minutes }))
    }

    /// The moves of a shortest route from `from` to the exit, for something that faces `heading`.
    /// The route keeps a direction for as long as that is shortest. Each move takes constant time.
    ///
    /// It works for every cell that the last search has reached so far, and has no moves for the
    /// exit itself. It gives `None` for other cells, and after a cell has changed.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Direction, Dungeon, Position, Size};
    /// let (mut dungeon, robot) = (Dungeon::new(), Position::new(0, 1, 2));
    /// dungeon.reset(Size::new(1, 2, 3), Cell::Open)?;
    /// dungeon.set(Position::new(0, 0, 0), Cell::Exit)?;
    /// dungeon.start_search(robot)?;
    /// while dungeon.step()?.is_none() {}
    ///
    /// let moves = dungeon.moves_from(robot, Direction::West).expect("the search has reached it");
    /// assert!(moves.eq([Direction::West, Direction::West, Direction::North]));
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    pub fn moves_from(&self, from: Position, heading: Direction) -> Option<Moves<'_, W>> {
        Some(Moves { trail: self.trail(from, heading)?, labels: self.labels() })
    }

    /// The first move of [`moves_from`](Self::moves_from), for something that has no heading.
    /// A route that is made of these moves has more turns.
    pub fn next_move(&self, from: Position) -> Option<Direction> {
        self.moves_from(from, FIRST_HEADING)?.next()
    }

    /// The way to the exit from a cell that the last search has reached.
    pub(crate) fn trail(&self, from: Position, heading: Direction) -> Option<Trail> {
        if matches!(self.search.stage, Stage::None | Stage::Clearing) {
            return None;
        }
        Trail::new(&self.labels(), from, heading, self.ends.exit?)
    }

    pub(crate) fn labels(&self) -> Labels<'_, W> {
        Labels { slots: &self.slots, size: self.size() }
    }
}

/// The moves from a cell to the exit, which [`moves_from`](FixedDungeon::moves_from) gives.
#[derive(Clone)]
pub struct Moves<'a, W> {
    labels: Labels<'a, W>,
    trail: Trail,
}

impl<W> Moves<'_, W> {
    fn position(&self) -> Position {
        self.trail.position(self.labels.size)
    }
}

impl<W: Word> Iterator for Moves<'_, W> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.trail.next(&self.labels)
    }
}

impl<W: Word> FusedIterator for Moves<'_, W> {}

impl<W> fmt::Debug for Moves<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves(from {:?})", self.position())
    }
}

#[cfg(feature = "defmt")]
impl<W> defmt::Format for Moves<'_, W> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Moves(from {})", self.position());
    }
}

/// The moves from the start to the exit, one for each minute.
///
/// The route keeps its direction for as long as that is shortest, and is the same at every
/// capacity. Displays the moves that are left as `east 4, south 3, up 1`.
#[derive(Clone)]
pub struct Route<'a, W> {
    moves: Moves<'a, W>,
    minutes: u32,
}

impl<W: Word> Iterator for Route<'_, W> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.minutes = self.minutes.checked_sub(1)?;
        self.moves.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.minutes as usize, Some(self.minutes as usize))
    }
}

impl<W: Word> ExactSizeIterator for Route<'_, W> {}

impl<W: Word> FusedIterator for Route<'_, W> {}

impl<W: Word> fmt::Display for Route<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = RouteWriter::new(self.moves.trail);
        while writer.advance(&self.moves.labels, f)? {}
        Ok(())
    }
}

impl<W: Word> fmt::Debug for Route<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({self})")
    }
}

#[cfg(feature = "defmt")]
impl<W> defmt::Format for Route<'_, W> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Route({} minutes from {})", self.minutes, self.moves.position());
    }
}

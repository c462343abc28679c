//! The route, read from the labels of a search.

use core::fmt;
use core::iter::FusedIterator;

use super::layout::{Colour, spot_of};
use super::trail::{Labels, RouteWriter, Trail};
use crate::{Direction, FixedDungeon, GridError, Position, Word};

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
        let found = self.moves(start, None).zip(minutes);
        Ok(found.map(|(moves, minutes)| Route { moves, minutes }))
    }

    /// The moves of a shortest route from `from` to the exit, for something that faces `heading`.
    /// The route keeps a direction for as long as that is shortest, and turns back only if no other
    /// first move is as short. Each move takes constant time.
    ///
    /// There are moves for every cell that the last search has reached so far, but none for an exit
    /// itself. Other cells give `None`, and so do all after a change with [`set`](Self::set).
    ///
    /// The moves never enter rock. Where a [block](Self::block) has broken the trail, they end
    /// early, and it is time to search again.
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
        self.moves(from, Some(heading))
    }

    /// The first move of [`moves_from`](Self::moves_from), for something that has no heading.
    /// A route that is made of these moves has more turns.
    pub fn next_move(&self, from: Position) -> Option<Direction> {
        self.moves(from, None)?.next()
    }

    /// The fewest minutes from `from` to an exit of the last search, by a walk along its labels.
    /// Gives `None` if they do not lead there. A [block](Self::block) never makes the number false.
    pub fn distance_from(&self, from: Position) -> Option<u32> {
        let mut moves = self.moves(from, None)?;
        let minutes = moves.by_ref().count() as u32;
        self.exits
            .of_colour(self.search.colour)
            .any(|exit| exit == moves.trail.spot)
            .then_some(minutes)
    }

    fn moves(&self, from: Position, heading: Option<Direction>) -> Option<Moves<'_, W>> {
        Some(Moves { trail: self.trail(from, heading)?, labels: self.labels() })
    }

    /// The way to an exit from a cell that the last search has reached.
    pub(crate) fn trail(&self, from: Position, heading: Option<Direction>) -> Option<Trail> {
        let spot = spot_of(self.size(), from).filter(|_| self.search.has_labels())?;
        Trail::new(&self.labels(), spot, Colour::of(from) != self.search.colour, heading)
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

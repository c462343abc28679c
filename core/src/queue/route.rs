//! The route, read from the labels of a search.

use core::fmt;
use core::iter::FusedIterator;

use super::layout::{Label, Slot, slot_of};
use crate::{Direction, FixedDungeon, GridError, Position, Size, Word};

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// Solves the dungeon and gives a shortest route, or `None` if there is no way out.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`] or [`GridError::NoExit`].
    pub fn route(&mut self) -> Result<Option<Route<'_, W>>, GridError> {
        let (start, _) = self.ends.both()?;
        Ok(self.solve()?.minutes().map(|minutes| Route {
            slots: &self.slots,
            size: self.size(),
            position: start,
            heading: Direction::East,
            minutes,
        }))
    }
}

/// The moves from the start to the exit, one for each minute.
///
/// It keeps its direction for as long as that is a shortest route, and is the same at every capacity.
/// Displays the moves that are left as `east 4, south 3, up 1`.
#[derive(Clone)]
pub struct Route<'a, W> {
    slots: &'a [Slot<W>],
    size: Size,
    position: Position,
    heading: Direction,
    /// From `position` to the exit.
    minutes: u32,
}

impl<W: Word> Route<'_, W> {
    /// The neighbour in `direction`, if it has `label`.
    fn neighbour(&self, direction: Direction, label: Label) -> Option<Position> {
        let next = self.position.step(direction).filter(|&next| self.size.contains(next))?;
        let labelled = self.slots.get(slot_of(self.size, next))?.labelled(label);
        (labelled >> next.column & W::ONE == W::ONE).then_some(next)
    }
}

impl<W: Word> Iterator for Route<'_, W> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.minutes = self.minutes.checked_sub(1)?;
        let nearer = Label::of(self.minutes);
        (self.heading, self.position) = core::iter::once(&self.heading)
            .chain(&Direction::ALL)
            .find_map(|&direction| Some((direction, self.neighbour(direction, nearer)?)))?;
        Some(self.heading)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.minutes as usize, Some(self.minutes as usize))
    }
}

impl<W: Word> ExactSizeIterator for Route<'_, W> {}

impl<W: Word> FusedIterator for Route<'_, W> {}

impl<W: Word> fmt::Display for Route<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Not `Peekable::next_if`, which holds an assertion that survives into a small build.
        let mut moves = self.clone();
        let mut next = moves.next();
        while let Some(direction) = next {
            let mut count = 0_u32;
            while next == Some(direction) {
                (count, next) = (count + 1, moves.next());
            }
            write!(f, "{direction} {count}")?;
            if next.is_some() {
                f.write_str(", ")?;
            }
        }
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
        defmt::write!(f, "Route({} minutes from {})", self.minutes, self.position);
    }
}

//! The route, read from the labels of a search.

use core::fmt;
use core::iter::FusedIterator;

use super::layout::{Label, Slot, slot_of};
use super::search::Stage;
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
        let walk = self.solve()?.minutes().map(|minutes| Walk::new(start, minutes));
        Ok(walk.map(|walk| Route { labels: self.labels(), walk }))
    }

    /// The first move of a shortest route from `from` to the exit, in constant time.
    ///
    /// It works for every cell that the last search has reached so far. It gives `None` for other
    /// cells, for the exit itself, and after a cell has changed.
    pub fn next_move(&self, from: Position) -> Option<Direction> {
        if matches!(self.search.stage, Stage::None | Stage::Clearing) {
            return None;
        }
        let (labels, straight) = (self.labels(), from.straight_distance(self.ends.exit?));
        // The label has bit 1 of the distance, and every route has bit 0 of the straight one.
        // Only those two bits matter to a walk.
        let bit_1 = [0, 2].into_iter().find(|&bit_1| labels.has(from, Label::of(bit_1)))?;
        let mut walk = Walk::new(from, 4 + bit_1 + straight as u32 % 2);
        (straight > 0).then(|| walk.next(labels))?
    }

    pub(crate) fn labels(&self) -> Labels<'_, W> {
        Labels { slots: &self.slots, size: self.size() }
    }
}

/// The cells after a search from the exit.
#[derive(Clone, Copy)]
pub(crate) struct Labels<'a, W> {
    slots: &'a [Slot<W>],
    size: Size,
}

impl<W: Word> Labels<'_, W> {
    fn has(self, at: Position, label: Label) -> bool {
        let has_label = |slot: &Slot<W>| slot.labelled(label) >> at.column & W::ONE == W::ONE;
        self.size.contains(at) && self.slots.get(slot_of(self.size, at)).is_some_and(has_label)
    }
}

/// A place on the route. It borrows nothing, so it can be kept between two calls.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    position: Position,
    heading: Direction,
    /// From `position` to the exit.
    minutes: u32,
}

impl Walk {
    pub(crate) const fn new(position: Position, minutes: u32) -> Self {
        Self { position, heading: Direction::East, minutes }
    }

    pub(crate) const fn has_arrived(&self) -> bool {
        self.minutes == 0
    }

    fn next<W: Word>(&mut self, labels: Labels<'_, W>) -> Option<Direction> {
        self.minutes = self.minutes.checked_sub(1)?;
        let nearer = Label::of(self.minutes);
        let to_nearer = |&direction| {
            Some((direction, self.position.step(direction).filter(|&to| labels.has(to, nearer))?))
        };
        (self.heading, self.position) =
            core::iter::once(&self.heading).chain(&Direction::ALL).find_map(to_nearer)?;
        Some(self.heading)
    }

    /// Walks to the next turn, and writes those moves: `east 4`, and `, ` if more will follow.
    pub(crate) fn write_run<W: Word>(
        &mut self,
        labels: Labels<'_, W>,
        out: &mut dyn fmt::Write,
    ) -> fmt::Result {
        let Some(direction) = self.next(labels) else { return Ok(()) };
        let (mut count, mut ahead) = (1_u32, *self);
        while ahead.next(labels) == Some(direction) {
            (count, *self) = (count + 1, ahead);
        }
        write!(out, "{direction} {count}{}", if self.has_arrived() { "" } else { ", " })
    }
}

/// The moves from the start to the exit, one for each minute.
///
/// It keeps its direction for as long as that is a shortest route, and is the same at every
/// capacity. Displays the moves that are left as `east 4, south 3, up 1`.
#[derive(Clone)]
pub struct Route<'a, W> {
    labels: Labels<'a, W>,
    walk: Walk,
}

impl<W: Word> Iterator for Route<'_, W> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.walk.next(self.labels)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.walk.minutes as usize, Some(self.walk.minutes as usize))
    }
}

impl<W: Word> ExactSizeIterator for Route<'_, W> {}

impl<W: Word> FusedIterator for Route<'_, W> {}

impl<W: Word> fmt::Display for Route<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut walk = self.walk;
        while !walk.has_arrived() {
            walk.write_run(self.labels, f)?;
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
        defmt::write!(f, "Route({} minutes from {})", self.walk.minutes, self.walk.position);
    }
}

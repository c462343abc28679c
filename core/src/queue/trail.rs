//! The one walk along the labels of a search, which serves every kind of route.

use core::fmt;
use core::hint::select_unpredictable;

use super::layout::{Label, Slot, Spot, neighbours, position_of, spot_of};
use crate::{Direction, Position, Size, Word};

/// The cells after a search from the exit.
#[derive(Clone, Copy)]
pub(crate) struct Labels<'a, W> {
    pub(super) slots: &'a [Slot<W>],
    pub(super) size: Size,
}

impl<W: Word> Labels<'_, W> {
    #[inline]
    fn has(&self, (slot, column): Spot, label: Label) -> bool {
        let cells = self.slots.get(slot).map_or(W::ZERO, |slot| slot.labelled(label));
        (column < W::WIDTH) & (cells >> (column % W::WIDTH) & W::ONE == W::ONE)
    }
}

/// A place on a route. It borrows nothing, so it can be kept between two calls.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    spot: Spot,
    heading: Direction,
    /// The minutes from `spot` to the exit, modulo 4. The labels need no more.
    remainder: u32,
    exit: Spot,
}

impl Trail {
    /// Gives `None` if the search has not reached `from`.
    pub(super) fn new<W: Word>(
        labels: &Labels<'_, W>,
        from: Position,
        heading: Direction,
        exit: Position,
    ) -> Option<Self> {
        // Every route is odd or even as the straight one is. The label has the next bit.
        let (spot, parity) = (spot_of(labels.size, from)?, from.straight_distance(exit) as u32 % 2);
        let has_its_label = |&remainder: &u32| labels.has(spot, Label::of(remainder));
        let remainder = [parity, parity + 2].into_iter().find(has_its_label)?;
        Some(Self { spot, heading, remainder, exit: spot_of(labels.size, exit)? })
    }

    pub(super) fn position(&self, size: Size) -> Position {
        position_of(size, self.spot.0, self.spot.1)
    }

    /// Moves to a cell that is one minute nearer: straight ahead if it can, and otherwise in the
    /// first direction of `Direction::ALL` that leads to one.
    #[inline]
    pub(super) fn next<W: Word>(&mut self, labels: &Labels<'_, W>) -> Option<Direction> {
        if self.spot == self.exit {
            return None;
        }
        self.remainder = (self.remainder + 3) % 4;
        let around = neighbours(labels.size, self.spot);
        let is_nearer = |to: Direction| {
            around.get(to as usize).is_some_and(|&spot| labels.has(spot, Label::of(self.remainder)))
        };
        // All six neighbours are tested, because a PC cannot guess where a loop would end.
        let mut first = self.heading;
        for &direction in Direction::ALL.iter().rev() {
            first = select_unpredictable(is_nearer(direction), direction, first);
        }
        self.heading = select_unpredictable(is_nearer(self.heading), self.heading, first);
        self.spot = *around.get(self.heading as usize)?;
        Some(self.heading)
    }
}

/// Writes a route as `east 4, south 3`, one move at a time.
#[derive(Clone, Copy)]
pub(crate) struct RouteWriter {
    trail: Trail,
    /// The number of moves since the last turn.
    straight: u32,
}

impl RouteWriter {
    pub(crate) const fn new(trail: Trail) -> Self {
        Self { trail, straight: 0 }
    }

    /// Makes one move. At a turn or at the exit, it writes the straight part that ends there. Says
    /// whether the route goes on.
    pub(crate) fn advance<W: Word>(
        &mut self,
        labels: &Labels<'_, W>,
        out: &mut impl fmt::Write,
    ) -> Result<bool, fmt::Error> {
        let (heading, next) = (self.trail.heading, self.trail.next(labels));
        if next != Some(heading) && self.straight > 0 {
            out.write_str(heading.name())?;
            out.write_char(' ')?;
            // Most parts are short, and to format their numbers takes as long as the walk.
            match core::mem::take(&mut self.straight) {
                digit @ ..10 => out.write_char(char::from(b'0' + digit as u8)),
                count => write!(out, "{count}"),
            }?;
            out.write_str(if next.is_some() { ", " } else { "" })?;
        }
        self.straight += 1;
        Ok(next.is_some())
    }
}

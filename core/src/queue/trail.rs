//! The one walk along the labels of a search, which serves every kind of route.

use core::fmt;

use super::layout::{Label, Slot, Spot, neighbours, position_of};
use crate::{Direction, Position, Size, Word};

/// The cells after a search from the exit.
#[derive(Clone, Copy)]
pub(crate) struct Labels<'a, W> {
    pub(super) slots: &'a [Slot<W>],
    pub(super) size: Size,
}

impl<W: Word> Labels<'_, W> {
    #[inline(always)]
    fn cells_with(&self, label: Label, slot: usize) -> W {
        self.slots.get(slot).map_or(W::ZERO, |slot| slot.labelled(label))
    }

    /// A bit for each direction in which the next cell has `label`. All six are tested, because a
    /// PC cannot guess where a loop would end.
    #[inline(always)]
    fn directions_to(&self, label: Label, (slot, column): Spot) -> u8 {
        let (cell, beside) = (W::ONE << (column % W::WIDTH), self.cells_with(label, slot ^ 1));
        let [north, south, _, _, up, down] = neighbours(self.size, (slot, column));
        let bit = |cells: W, direction: Direction| u8::from(cells != W::ZERO) << direction as u8;
        bit(self.cells_with(label, north.0) & cell, Direction::North)
            | bit(self.cells_with(label, south.0) & cell, Direction::South)
            | bit(beside & cell >> 1, Direction::West)
            | bit(beside & cell << 1, Direction::East)
            | bit(self.cells_with(label, up.0) & cell, Direction::Up)
            | bit(self.cells_with(label, down.0) & cell, Direction::Down)
    }
}

/// With no heading, a route begins in this direction if it can.
const FIRST_HEADING: Direction = Direction::East;

/// A place on a route. It borrows nothing, so it can be kept between two calls.
///
/// A trail ends where no neighbour is nearer. That is at an exit, or where a block has broken it.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    pub(super) spot: Spot,
    heading: Direction,
    /// The bit of the direction that is taken only if no other is as short.
    backwards: u8,
    /// The minutes from `spot` to the exit, modulo 4. The labels need no more.
    remainder: u32,
}

impl Trail {
    /// Gives `None` if the search has not reached `spot`.
    pub(super) fn new<W: Word>(
        labels: &Labels<'_, W>,
        spot: Spot,
        has_odd_minutes: bool,
        heading: Option<Direction>,
    ) -> Option<Self> {
        let cell = W::ONE << (spot.1 % W::WIDTH);
        let slot = labels.slots.get(spot.0).filter(|slot| slot.seen() & cell != W::ZERO)?;
        // The label is the next bit of the minutes.
        let label = if slot.labelled(Label::of(0)) & cell == W::ZERO { 2 } else { 0 };
        let remainder = label + u32::from(has_odd_minutes);
        // In `Direction`, each pair of opposites differs only in the last bit.
        let backwards = heading.map_or(0, |heading| 1 << (heading as u8 ^ 1));
        Some(Self { spot, heading: heading.unwrap_or(FIRST_HEADING), backwards, remainder })
    }

    pub(super) fn position(&self, size: Size) -> Position {
        position_of(size, self.spot.0, self.spot.1)
    }

    /// Moves to a cell that is one minute nearer: straight ahead if it can, and otherwise in the
    /// first direction of `Direction::ALL` that leads to such a cell.
    #[inline]
    pub(super) fn next<W: Word>(&mut self, labels: &Labels<'_, W>) -> Option<Direction> {
        let remainder = (self.remainder + 3) % 4;
        let nearer = labels.directions_to(Label::of(remainder), self.spot);
        let has = |directions: u8, direction: Direction| directions >> direction as u8 & 1 == 1;
        if !has(nearer, self.heading) {
            let choice = if nearer == self.backwards { nearer } else { nearer & !self.backwards };
            self.heading = *Direction::ALL.iter().find(|&&direction| has(choice, direction))?;
        }
        self.spot = *neighbours(labels.size, self.spot).get(self.heading as usize)?;
        (self.remainder, self.backwards) = (remainder, 0);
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

//! The one walk along the labels of a search, which serves every kind of route.

use super::layout::{Spot, twin_of};
use super::slot::{Label, Slot};
use crate::{Direction, Size, Word};

/// With no heading, a route begins in this direction if it can.
const FIRST_HEADING: Direction = Direction::East;

/// The cells after a search.
#[derive(Clone, Copy)]
pub(crate) struct Labels<'a, W> {
    pub(super) slots: &'a [Slot<W>],
    pub(super) size: Size,
}

impl<W: Word> Labels<'_, W> {
    /// The [bit](Direction::bit) of each direction in which the next cell has `label`.
    #[inline(always)]
    fn directions_to(&self, label: Label, spot: Spot) -> u8 {
        let cell: W = spot.bit();
        let in_twin = self.cells_with(label, twin_of(spot.slot));
        let in_slot_to =
            |direction| self.cells_with(label, spot.neighbour(self.size, direction).slot);
        bit_if_any(in_slot_to(Direction::North) & cell, Direction::North)
            | bit_if_any(in_slot_to(Direction::South) & cell, Direction::South)
            | bit_if_any(in_twin & (cell >> 1), Direction::West)
            | bit_if_any(in_twin & (cell << 1), Direction::East)
            | bit_if_any(in_slot_to(Direction::Up) & cell, Direction::Up)
            | bit_if_any(in_slot_to(Direction::Down) & cell, Direction::Down)
    }

    #[inline(always)]
    fn cells_with(&self, label: Label, slot: usize) -> W {
        self.slots.get(slot).map_or(W::ZERO, |slot| slot.labelled(label))
    }
}

#[inline(always)]
fn bit_if_any<W: Word>(cells: W, direction: Direction) -> u8 {
    if cells == W::ZERO { 0 } else { direction.bit() }
}

/// A place on a trail. It borrows nothing, so it can be kept between two calls.
///
/// A trail ends where no neighbour is nearer. That is at an exit, or where a block has broken it.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    pub(super) spot: Spot,
    pub(super) heading: Direction,
    /// The bit of the direction that is taken only if no other is as short, or 0.
    backwards: u8,
    /// The labels repeat after four minutes, so no more of the distance is known or needed.
    distance_modulo_4: u32,
}

impl Trail {
    /// Gives `None` if the search has not reached `spot`.
    pub(super) fn new<W: Word>(
        labels: &Labels<'_, W>,
        spot: Spot,
        has_odd_distance: bool,
        heading: Option<Direction>,
    ) -> Option<Self> {
        let slot = labels.slots.get(spot.slot)?;
        if !slot.seen().has_any(spot.bit()) {
            return None;
        }
        // The colour gives bit 0 of the cell's distance, and its label gives bit 1.
        let has_label_a = slot.labelled(Label::A).has_any(spot.bit());
        let from_label = if has_label_a { 0 } else { 2 };
        Some(Self {
            spot,
            heading: heading.unwrap_or(FIRST_HEADING),
            backwards: heading.map_or(0, |heading| heading.opposite().bit()),
            distance_modulo_4: from_label + u32::from(has_odd_distance),
        })
    }

    /// Moves to a cell that is one minute nearer: straight ahead if it can, and otherwise in the
    /// first direction of `Direction::ALL` that leads to such a cell.
    #[inline]
    pub(super) fn next<W: Word>(&mut self, labels: &Labels<'_, W>) -> Option<Direction> {
        // Modulo 4, three more is one less.
        let one_less = (self.distance_modulo_4 + 3) % 4;
        let nearer = labels.directions_to(Label::of(one_less), self.spot);
        if !self.heading.is_in(nearer) {
            let can_only_go_back = nearer == self.backwards;
            let choice = if can_only_go_back { nearer } else { nearer & !self.backwards };
            self.heading = *Direction::ALL.iter().find(|direction| direction.is_in(choice))?;
        }
        self.spot = self.spot.neighbour(labels.size, self.heading);
        self.distance_modulo_4 = one_less;
        // From now on, the cell behind is farther, so it needs no care.
        self.backwards = 0;
        Some(self.heading)
    }
}

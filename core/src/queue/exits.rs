//! The cells that a search begins at, and that its labels lead to.

use heapless::Vec;

use super::layout::{Colour, Spot, slot_of};
use crate::{GridError, Position, Size};

/// Contest mazes have goals of up to twelve squares.
const MOST_EXITS: usize = 16;

/// A cell in four bytes. The queue holds any slot in 16 bits, and no word has over 128 columns.
#[derive(Clone, Copy)]
struct Exit {
    slot: u16,
    column: u8,
    colour: Colour,
}

#[derive(Clone)]
pub(super) struct Exits(Vec<Exit, MOST_EXITS>);

impl Exits {
    pub(super) const NONE: Self = Self(Vec::new());

    /// Fails unless `add` can take all of `cells`.
    pub(super) fn check(size: Size, cells: &[Position]) -> Result<(), GridError> {
        if cells.len() > MOST_EXITS {
            return Err(GridError::TooManyExits);
        }
        cells.iter().all(|&at| size.contains(at)).then_some(()).ok_or(GridError::Outside)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// `size` contains `at`, and `check` has made sure that there is room.
    pub(super) fn add(&mut self, size: Size, at: Position) {
        let (slot, column) = (slot_of(size, at) as u16, at.column as u8);
        let _ = self.0.push(Exit { slot, column, colour: Colour::of(at) });
    }

    pub(super) fn of_colour(&self, colour: Colour) -> impl Iterator<Item = Spot> {
        let exits = self.0.iter().filter(move |exit| exit.colour == colour);
        exits.map(|exit| (exit.slot.into(), exit.column.into()))
    }
}

//! The exits of a search: the cells at which it begins, and to which its labels lead.

use heapless::Vec;

use super::layout::{Colour, Spot};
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

impl Exit {
    fn spot(&self) -> Spot {
        Spot { slot: self.slot.into(), column: self.column.into() }
    }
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
        if !cells.iter().all(|&cell| size.contains(cell)) {
            return Err(GridError::Outside);
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn add(&mut self, size: Size, cell: Position) {
        let Spot { slot, column } = Spot::inside(size, cell);
        let exit = Exit { slot: slot as u16, column: column as u8, colour: Colour::of(cell) };
        // `check` has made sure that there is room.
        let _ = self.0.push(exit);
    }

    pub(super) fn of_colour(&self, colour: Colour) -> impl Iterator<Item = Spot> {
        self.0.iter().filter(move |exit| exit.colour == colour).map(Exit::spot)
    }

    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.0.iter().any(|exit| exit.spot() == spot)
    }
}

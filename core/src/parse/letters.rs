//! The letters of the cells as bytes, for the paths that take many cells at once.
//!
//! Those paths know only the one letter that each cell is written with. They stop at any other, and
//! leave it to the path that reads a character at a time.

use crate::Cell;

pub(super) const ROCK: u8 = byte_of(Cell::Rock);
pub(super) const OPEN: u8 = byte_of(Cell::Open);
pub(super) const START: u8 = byte_of(Cell::Start);
pub(super) const EXIT: u8 = byte_of(Cell::Exit);

/// This runs in the compiler. So nothing builds in which the two kinds of path would disagree.
const fn byte_of(cell: Cell) -> u8 {
    let letter = cell.letter();
    assert!(letter.is_ascii_graphic(), "a fast path takes one byte for one cell");
    let reads_back = matches!(Cell::from_letter(letter), Some(read) if read as u8 == cell as u8);
    assert!(reads_back, "`Cell::from_letter` must undo `Cell::letter`");
    letter as u8
}

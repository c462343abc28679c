//! Serves the whole protocol.

#![no_std]
#![no_main]

use cortex_m0::{Grid, Port, exit, input};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut GRID: Grid = Grid::new();
    let _ = dungeon_core::serve(&mut Port(input()), GRID);
    exit()
}

//! Serves the whole protocol.

#![no_std]
#![no_main]

use chip::program::{Grid, Port, exit, input};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut GRID: Grid = Grid::new();
    let _ = dungeon_core::serve(&mut Port(input()), GRID);
    exit()
}

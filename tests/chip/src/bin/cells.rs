//! Sets cells and solves.

#![no_std]
#![no_main]

use core::hint::black_box;

use chip::program::{Grid, exit, print_number};
use dungeon_core::{Cell, GridError, Outcome, Position, Size};

fn solve(grid: &mut Grid) -> Result<Outcome, GridError> {
    grid.reset(black_box(Size::new(1, 2, 3)), Cell::Open)?;
    for (column, cell) in [Cell::Start, Cell::Rock, Cell::Exit].into_iter().enumerate() {
        grid.set(black_box(Position::new(0, 0, column)), black_box(cell))?;
    }
    grid.solve()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut GRID: Grid = Grid::new();
    print_number(solve(GRID).ok().and_then(Outcome::minutes).unwrap_or(0));
    exit()
}

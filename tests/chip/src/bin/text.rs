//! Parses judge text and solves, with no messages.

#![no_std]
#![no_main]

use chip::program::{Grid, exit, input, print_number};
use dungeon_core::{Event, Outcome, Parser};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut GRID: Grid = Grid::new();
    let (mut parser, mut text) = (Parser::new(Grid::CAPACITY), input());
    while let Ok(Some(event)) = parser.push(&mut text, GRID) {
        if event == Event::Case {
            print_number(GRID.solve().ok().and_then(Outcome::minutes).unwrap_or(0));
        }
    }
    exit()
}

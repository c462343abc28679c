//! Prints the count for a known loop. Then, for each case, prints its minutes and the most
//! instructions that one call of a stepped search takes.

#![no_std]
#![no_main]

use chip::program::{Grid, counted, exit, input, print_number, start_counter};
use dungeon_core::{Direction, Event, Parser};

fn count<T>(most: &mut u32, call: impl FnOnce() -> T) -> T {
    let (result, instructions) = counted(call);
    *most = instructions.max(*most);
    result
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut GRID: Grid = Grid::new();
    start_counter();
    let mut known = 0;
    // SAFETY: it changes only its own register and the flags. It takes 2,000 instructions.
    count(&mut known, || unsafe {
        core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 1000 => _)
    });
    print_number(known);

    let (mut parser, mut text) = (Parser::new(Grid::CAPACITY), input());
    while let Some(event) = parser.push(&mut text, GRID).unwrap() {
        let Some(start) = GRID.start().filter(|_| event == Event::Case) else { continue };
        let mut most = 0;
        count(&mut most, || GRID.start_full_search(start)).unwrap();
        let outcome = loop {
            if let Some(outcome) = count(&mut most, || GRID.step()).unwrap() {
                break outcome;
            }
        };
        count(&mut most, || GRID.next_move(start));
        if let Some(mut moves) = count(&mut most, || GRID.moves_from(start, Direction::Down)) {
            while count(&mut most, || moves.next()).is_some() {}
        }
        print_number(outcome.minutes().unwrap_or(0));
        print_number(most);
    }
    exit()
}

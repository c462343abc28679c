//! For each case, prints the minutes and the instructions of `solve`, the same for a plain search,
//! and the instructions of parsing. Then prints the instructions of a full-size `reset`.

#![no_std]
#![no_main]

use core::hint::black_box;

use chip::byte_search::ByteSearch;
use chip::program::{counted, exit, input, print_number, start_counter};
use dungeon_core::{Cell, Dungeon, Event, Parser};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut DUNGEON: Dungeon = Dungeon::new();
    static mut PLAIN: ByteSearch = ByteSearch::new();
    // Neither search may be compiled for a fixed address.
    let (dungeon, plain) = black_box((DUNGEON, PLAIN));
    start_counter();
    let (mut parser, mut text, mut parsing) = (Parser::new(Dungeon::CAPACITY), input(), 0);
    while let (Some(event), count) = counted(|| parser.push(&mut text, dungeon).unwrap()) {
        parsing += count;
        if event != Event::Case {
            continue;
        }
        let (outcome, solving) = counted(|| dungeon.solve().unwrap());
        plain.load(dungeon.size(), |at| dungeon.get(at) != Some(Cell::Rock));
        // It begins at the exit, as the core does, so that both visit the same cells.
        let (from, to) = (dungeon.exit().unwrap(), dungeon.start().unwrap());
        let (minutes, searching) = counted(|| plain.search(from, to));
        let [ours, theirs] = [outcome.minutes(), minutes].map(|minutes| minutes.unwrap_or(0));
        [ours, solving, theirs, searching, core::mem::take(&mut parsing)]
            .into_iter()
            .for_each(print_number);
    }
    print_number(counted(|| dungeon.reset(Dungeon::CAPACITY, Cell::Open)).1);
    exit()
}

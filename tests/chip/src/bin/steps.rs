//! Prints the count for a known loop. Then, for each case, prints its minutes and the most
//! instructions that one call of a stepped search takes, with one exit and with sixteen. Between
//! those two comes what `distance_from` takes with one exit.

#![no_std]
#![no_main]

use chip::program::{counted, exit, input, print_number, start_counter};
use dungeon_core::{
    Direction, Dungeon, Event, FixedDungeon, Outcome, Parser, Position, Word, slots,
};

fn count<T>(most: &mut u32, call: impl FnOnce() -> T) -> T {
    let (result, instructions) = counted(call);
    *most = instructions.max(*most);
    result
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut FULL: Dungeon = Dungeon::new();
    static mut MOUSE: FixedDungeon<u32, 1, 31, 31, { slots(1, 31) }> = FixedDungeon::new();
    static mut LARGE_MOUSE: FixedDungeon<u64, 1, 63, 63, { slots(1, 63) }> = FixedDungeon::new();
    static mut SMALL: FixedDungeon<u16, 1, 16, 16, { slots(1, 16) }> = FixedDungeon::new();
    // docs/library.md gives this size.
    assert_eq!(size_of_val(MOUSE), 864);
    start_counter();
    let mut known = 0;
    // SAFETY: it changes only its own register and the flags. It takes 2,000 instructions.
    count(&mut known, || unsafe {
        core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 1000 => _)
    });
    print_number(known);

    // The first byte chooses the type.
    match input() {
        [b'0', text @ ..] => measure(FULL, text),
        [b'1', text @ ..] => measure(MOUSE, text),
        [b'2', text @ ..] => measure(LARGE_MOUSE, text),
        [_, text @ ..] => measure(SMALL, text),
        [] => {}
    }
    exit()
}

fn measure<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    grid: &mut FixedDungeon<W, L, R, C, S>,
    mut text: &[u8],
) {
    let mut parser = Parser::new(FixedDungeon::<W, L, R, C, S>::CAPACITY);
    while let Some(event) = parser.push(&mut text, grid).unwrap() {
        let Some(start) = grid.start().filter(|_| event == Event::Case) else { continue };
        let (mut most, size) = (0, grid.size());
        count(&mut most, || grid.start_full_search(start)).unwrap();
        print_number(follow(grid, start, &mut most).minutes().unwrap_or(0));
        print_number(counted(|| grid.distance_from(start)).1);

        // Exits that lie apart give each slot the most new neighbours.
        let exit = |n: usize| {
            Position::new(3 * n % size.levels, (4 * n + 1) % size.rows, n % size.columns)
        };
        for exits in [core::array::from_fn::<_, 16, _>(exit), core::array::from_fn(|n| exit(2 * n))]
        {
            count(&mut most, || grid.start_search_to(start, &exits)).unwrap();
            follow(grid, start, &mut most);
        }
        count(&mut most, || grid.block(start)).unwrap();
        let open = count(&mut most, || grid.row(0, start.row)).unwrap();
        count(&mut most, || grid.set_row(0, 0, open)).unwrap();
        print_number(most);
    }
}

/// Runs the search to its end, and makes its moves.
fn follow<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    grid: &mut FixedDungeon<W, L, R, C, S>,
    start: Position,
    most: &mut u32,
) -> Outcome {
    let outcome = loop {
        if let Some(outcome) = count(most, || grid.step()).unwrap() {
            break outcome;
        }
    };
    count(most, || grid.next_move(start));
    if let Some(mut moves) = count(most, || grid.moves_from(start, Direction::Down)) {
        while count(most, || moves.next()).is_some() {}
    }
    outcome
}

//! Links only if the public API is enough, needs no allocator, and cannot panic on any value.

#![no_std]
#![no_main]

use core::fmt::{self, Write};
use core::hint::black_box;

use dungeon_core::{
    Cell, Dungeon, Event, FixedDungeon, GridError, Parser, Position, Size, Word, slots,
};

#[path = "../../../firmware-example/src/forbid_panics/handler.rs"]
mod handler;

type Small = FixedDungeon<u8, 2, 8, 8, { slots(2, 8) }>;

struct Screen;

impl Write for Screen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}

fn explore<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
) -> Result<(), GridError> {
    dungeon.reset(black_box(Size::new(2, 3, 4)), Cell::Open)?;
    dungeon.set(black_box(Position::new(0, 0, 0)), black_box(Cell::Start))?;
    dungeon.set(black_box(Position::new(1, 2, 3)), black_box(Cell::Exit))?;
    black_box(dungeon.get(black_box(Position::new(1, 1, 1))));
    dungeon.flood(|position, minutes| _ = black_box((position, minutes)))?;
    if let Some(route) = dungeon.route()? {
        let _ = write!(Screen, "{route}");
    }

    let mut parser = Parser::new(black_box(Dungeon::CAPACITY));
    let mut text = black_box(&b"1 1 2 SE"[..]);
    loop {
        let pushed = parser.push(&mut text, dungeon).transpose();
        let _ = match pushed.unwrap_or_else(|| parser.finish(dungeon)) {
            Ok(Event::Case) => write!(Screen, "{}", dungeon.solve()?),
            Ok(Event::End) => return Ok(()),
            Ok(_) => Ok(()),
            Err(error) => write!(Screen, "{error}"),
        };
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    loop {
        let _ = black_box(explore(black_box(&mut Small::new())));
        let _ = black_box(explore(black_box(&mut Dungeon::new())));
        #[cfg(feature = "with-a-panic")]
        assert!(black_box(true));
    }
}

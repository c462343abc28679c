//! Links only if the public API is enough, needs no allocator, and cannot panic on any value.

#![no_std]
#![no_main]

use core::fmt::{self, Write};
use core::hint::black_box;

use dungeon_core::protocol::{Action, Protocol};
use dungeon_core::{
    Cell, Direction, Dungeon, Event, FixedDungeon, GridError, Parser, Position, Size, Word,
    serve_with, slots,
};
use port::AnyPort;

#[path = "../../../../../firmware-example/src/forbid_panics/handler.rs"]
mod handler;
mod mouse;
#[path = "../../../../../core/examples/mouse/planner/mod.rs"]
mod planner;
mod port;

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

    let from = black_box(Position::new(0, 1, 2));
    dungeon.start_search(from)?;
    dungeon.start_full_search(from)?;
    dungeon.start_search_to(from, black_box(&[from][..]))?;
    dungeon.block(black_box(from))?;
    let (level, row) = black_box((0, 1));
    if let Some(open) = black_box(dungeon.row(level, row)) {
        dungeon.set_row(level, row, open)?;
    }
    black_box(dungeon.distance_from(from));
    black_box((dungeon.step()?, dungeon.next_move(from)));
    black_box(dungeon.moves_from(from, black_box(Direction::Up)).map(Iterator::last));
    talk(dungeon);

    let mut parser = Parser::new(black_box(Dungeon::CAPACITY));
    if black_box(true) {
        parser.accept_pasted_characters();
        parser.accept_titles_between_cases();
    }
    let mut text = black_box(&b"1 1 2 SE"[..]);
    black_box(parser.skip_character(&mut text));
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

/// Drives the protocol by hand, and through both loops.
fn talk<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
) {
    let mut protocol = Protocol::new(dungeon);
    while black_box(protocol.poll()) != Action::Done {
        match black_box(0) {
            0 => _ = black_box(protocol.receive(black_box(b"1"))),
            1 => protocol.sent(black_box(1)),
            2 => protocol.bytes_lost(),
            _ => protocol.end_of_input(),
        }
    }
    let _ = black_box(serve_with(&mut AnyPort, dungeon, |_| black_box(true)));
    #[cfg(feature = "with-async")]
    {
        use core::task::{Context, Waker};

        let mut port = AnyPort;
        let mut future = core::pin::pin!(dungeon_core::serve_async(&mut port, dungeon));
        while future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {}
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let _ = black_box(explore(black_box(&mut Small::new())));
        let _ = black_box(explore(black_box(&mut Dungeon::new())));
        let _ = black_box(mouse::drive(black_box(&mut planner::Planner16::new())));
        let _ = black_box(mouse::drive(black_box(&mut planner::Planner32::new())));
        #[cfg(feature = "with-a-panic")]
        assert!(black_box(true));
    }
}

//! The core on a Cortex-M0 and on RISC-V, where `usize` has 32 bits.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/mouse/planner/mod.rs"]
mod planner;
#[path = "../runtime/mod.rs"]
mod runtime;
mod seeded;

use chip::byte_search::ByteSearch;
use dungeon_core::Dungeon;
use dungeon_core::protocol::{Action, Protocol};

struct Memory {
    dungeon: &'static mut Dungeon,
    plain: &'static mut ByteSearch,
}

type Replies = heapless::String<512>;

/// Gives the protocol all of `input`, and adds what it sends to `replies`.
fn talk(protocol: &mut Protocol<'_, Dungeon>, mut input: &[u8], replies: &mut Replies) {
    loop {
        match protocol.poll() {
            Action::Send(bytes) => {
                replies.push(char::from(bytes[0])).unwrap();
                protocol.sent(1);
            }
            Action::Receive if !input.is_empty() => input = &input[protocol.receive(input)..],
            Action::Work => {}
            Action::Receive | Action::Done => return,
        }
    }
}

#[defmt_test::tests]
mod tests {
    use core::fmt::Write as _;

    use chip::byte_search::positions;
    use defmt::{assert, assert_eq, unwrap};
    use dungeon_core::{Cause, Cell, Direction, Event, GridError, Outcome, Parser, Position, Size};

    use super::planner::{Action, Phase, Place, Planner16, Square, Turn, Walls};
    use super::seeded::{dungeons, has_wall};
    use super::*;

    #[init]
    fn memory() -> Memory {
        // Statics, because `cortex_m::singleton!` would build them on the stack first.
        static mut DUNGEON: Dungeon = Dungeon::new();
        static mut PLAIN: ByteSearch = ByteSearch::new();
        let (dungeon, plain) = (&raw mut DUNGEON, &raw mut PLAIN);
        // SAFETY: this function runs once, and nothing else can name the statics.
        unsafe { Memory { dungeon: &mut *dungeon, plain: &mut *plain } }
    }

    #[test]
    fn solve_agrees_with_the_plain_search_and_keeps_the_cells(memory: &mut Memory) {
        let (Memory { dungeon, plain }, mut escapes) = (memory, 0);
        for case in dungeons() {
            case.load(dungeon);
            let minutes = unwrap!(dungeon.solve()).minutes();
            assert_eq!(minutes, case.minutes(plain), "{}", case);
            assert!(positions(case.size).all(|at| dungeon.get(at) == Some(case.cell(at))));
            escapes += usize::from(minutes.is_some());
        }
        defmt::info!("{} of {} dungeons have a way out", escapes, dungeons().count());
        assert!((15..45).contains(&escapes), "both answers are common");
    }

    #[test]
    fn cells_outside_the_dungeon_are_refused(memory: &mut Memory) {
        let dungeon = &mut *memory.dungeon;
        unwrap!(dungeon.reset(Size::new(2, 3, 4), Cell::Open));
        for far in [31, 1 << 16, usize::MAX] {
            assert_eq!(dungeon.reset(Size::new(far, 1, 1), Cell::Rock), Err(GridError::BadSize));
            assert_eq!(dungeon.set(Position::new(0, 0, far), Cell::Rock), Err(GridError::Outside));
            assert_eq!(dungeon.get(Position::new(far, far, 0)), None);
        }
    }

    #[test]
    fn steps_and_next_move_lead_to_the_exit_in_the_fewest_minutes(memory: &mut Memory) {
        let Memory { dungeon, plain } = memory;
        for case in dungeons() {
            case.load(dungeon);
            unwrap!(dungeon.start_full_search(case.start));
            while unwrap!(dungeon.step()).is_none() {}
            let (mut at, mut minutes) = (case.start, 0);
            while let Some(direction) = dungeon.next_move(at) {
                (at, minutes) = (unwrap!(at.step(direction)), minutes + 1);
                assert!(case.is_open(at), "{}", case);
            }
            assert_eq!((at == case.exit).then_some(minutes), case.minutes(plain), "{}", case);
        }
    }

    #[test]
    fn the_moves_take_the_fewest_minutes_with_every_heading(memory: &mut Memory) {
        let Memory { dungeon, plain } = memory;
        for case in dungeons() {
            case.load(dungeon);
            unwrap!(dungeon.solve());
            let minutes = case.minutes(plain);
            for heading in Direction::ALL {
                let moves = dungeon.moves_from(case.start, heading);
                assert_eq!(moves.map(|moves| moves.count() as u32), minutes, "{}", case);
            }
        }
    }

    #[test]
    fn a_route_is_a_shortest_way_through_open_cells(memory: &mut Memory) {
        let Memory { dungeon, plain } = memory;
        for case in dungeons() {
            case.load(dungeon);
            let route = unwrap!(dungeon.route());
            assert_eq!(route.clone().map(|route| route.count() as u32), case.minutes(plain));
            let go = |at: Position, direction| at.step(direction).filter(|&to| case.is_open(to));
            assert!(
                route.is_none_or(|mut route| route.try_fold(case.start, go) == Some(case.exit))
            );
        }
    }

    #[test]
    fn the_nearest_of_several_exits_is_found_after_a_block(memory: &mut Memory) {
        let Memory { dungeon, plain } = memory;
        for case in dungeons().filter(|case| case.size != Dungeon::CAPACITY) {
            case.load(dungeon);
            let wall = Position::new(case.start.level, case.start.row, 1);
            let exits = [case.exit, Position::new(0, 0, case.size.columns / 2), wall];
            unwrap!(dungeon.start_search_to(case.start, &exits));
            unwrap!(dungeon.block(wall));
            while unwrap!(dungeon.step()).is_none() {}
            let is_open = |at| at != wall && case.is_open(at);
            let minutes = exits.into_iter().filter(|&exit| is_open(exit)).filter_map(|exit| {
                plain.load(case.size, is_open);
                plain.search(case.start, exit)
            });
            assert_eq!(dungeon.distance_from(case.start), minutes.min(), "{}", case);
        }
    }

    #[test]
    fn the_mouse_s_last_run_is_a_shortest_one(memory: &mut Memory) {
        const SIDES: [Direction; 4] =
            [Direction::North, Direction::East, Direction::South, Direction::West];
        let (size, home, mut ways) = (Size::new(1, 29, 29), Position::new(0, 28, 0), 0);
        for seed in 0..8 {
            let is_open = |at| size.contains(at) && !has_wall(seed, at);
            memory.plain.load(size, is_open);
            let fewest = memory.plain.search(home, Position::new(0, 14, 14));
            let (mut mouse, mut run) = (Planner16::new(), 0);
            assert!(mouse.start(15, 15, &[Square::new(7, 7)]).is_ok());
            let last_run = loop {
                let Place { square, heading } = mouse.place();
                let at =
                    Position::new(0, 28 - 2 * usize::from(square.y), 2 * usize::from(square.x));
                let is_wall =
                    |turn| !at.step(SIDES[heading.turned(turn) as usize]).is_some_and(is_open);
                match mouse.step() {
                    Action::Think => {}
                    Action::Look => {
                        let [left, front, right] =
                            [Turn::Left, Turn::None, Turn::Right].map(is_wall);
                        mouse.see(Walls { left, front, right });
                    }
                    Action::Drive(next_move) => {
                        assert!(!is_wall(next_move.turn) && mouse.moved(next_move).is_ok());
                        if mouse.phase() == Phase::Running {
                            run += 2 * u32::from(next_move.squares);
                        }
                    }
                    Action::Finished => break Some(run),
                    Action::NoWay => break None,
                }
            };
            assert_eq!(last_run, fewest);
            ways += usize::from(fewest.is_some());
        }
        assert!((3..8).contains(&ways), "both kinds of maze are there");
    }

    #[test]
    fn the_parser_gives_the_cells_of_the_text(memory: &mut Memory) {
        let (dungeon, mut parser) = (&mut *memory.dungeon, Parser::new(Dungeon::CAPACITY));
        for case in dungeons() {
            let mut events = [Event::Header(case.size), Event::Case].into_iter();
            case.send_text(|mut piece| {
                while let Some(event) = unwrap!(parser.push(&mut piece, dungeon)) {
                    assert_eq!(Some(event), events.next());
                }
            });
            assert_eq!(events.next(), None);
            assert!(positions(case.size).all(|at| dungeon.get(at) == Some(case.cell(at))));
        }
    }

    #[test]
    fn the_parser_refuses_a_side_that_would_wrap_around(memory: &mut Memory) {
        let mut parser = Parser::new(Dungeon::CAPACITY);
        let error = unwrap!(parser.push(&mut &b"1 1 4294967298\n"[..], &mut *memory.dungeon).err());
        assert_eq!((error.line(), error.column()), (1, 5));
        assert!(matches!(error.cause(), Cause::BadSide { limit: 30, .. }));
    }

    #[test]
    fn the_protocol_gives_the_answers_of_the_plain_search(memory: &mut Memory) {
        let Memory { dungeon, plain } = memory;
        let protocol = &mut Protocol::new(*dungeon);
        talk(protocol, b"", &mut Replies::new());
        for case in dungeons() {
            let (mut replies, mut expected) = (Replies::new(), Replies::new());
            case.send_text(|piece| talk(protocol, piece, &mut replies));
            let outcome = case.minutes(plain).map_or(Outcome::Trapped, Outcome::Escaped);
            write!(expected, "{outcome}\r\n").unwrap();
            assert_eq!(replies, expected);
        }
    }

    #[test]
    fn the_protocol_gives_routes_and_continues_after_errors(memory: &mut Memory) {
        let (protocol, mut replies) = (&mut Protocol::new(&mut *memory.dungeon), Replies::new());
        talk(protocol, b"1 1 2\nS?\n1 2 2\nS", &mut replies);
        protocol.bytes_lost();
        talk(protocol, b".\n1 2 3\nS#E\n...\n\x122 2\x03", &mut replies);
        let expected = [
            "Ready: ",
            "Error: line 2, column 2: found '?'",
            "Error: line 4, column 2: bytes were lost",
            "Escaped in 4 minute(s).",
            "Route: south 1, east 2, north 1",
            "Ready: ",
        ];
        assert_eq!(replies.lines().count(), expected.len());
        for (line, beginning) in replies.lines().zip(expected) {
            assert!(line.starts_with(beginning), "{}", line);
        }
    }
}

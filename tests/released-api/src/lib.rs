//! The released API of `dungeon-core`, written as code that only compiles while that API holds.
//! Add to this list with each new public item. Never change or remove what is here.

#![no_std]

use core::error::Error;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::iter::FusedIterator;
use core::panic::{RefUnwindSafe, UnwindSafe};

use any_port::AnyPort;
use defmt::Format;
use dungeon_core::*;
use embedded_io::{ErrorKind, Read, Write};

#[path = "../../chip/src/bin/no_panic/port.rs"]
pub mod any_port;

/// Each type has the given traits, and those that all public types have.
macro_rules! implements {
    ([$($bounds:tt)*] for $($type:ty),*) => {
        const _: fn() = || {
            fn check<T>()
            where
                T: Clone + Debug + Format + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
                T: $($bounds)*,
            {
            }
            $(check::<$type>();)*
        };
    };
}

implements!([Copy + Eq + Hash + Display] for Size, Direction, Outcome);
implements!([Copy + Eq + Hash] for Position, Cell);
implements!([Copy + Eq + Display] for Axis, Cause);
implements!([Copy + Eq + Error] for GridError, ParseError, ServeError<ErrorKind>);
implements!([Copy + Eq] for Event);
implements!([] for Parser);
implements!([Storage + Default] for Dungeon, WideDungeon);
implements!([Word] for u8, u16, u32, u64, u128);
implements!([Display + ExactSizeIterator<Item = Direction> + FusedIterator] for Route<'static, u8>);

/// The `const` functions and the constants.
const _: () = {
    let size = Size::new(1, 2, 3);
    let at = Position::new(0, 1, 2);
    let _: [usize; 6] = [size.levels, size.rows, size.columns, at.level, at.row, at.column];
    assert!(size.fits(size) && size.contains(at) && Outcome::Trapped.minutes().is_none());
    let _: [Direction; 6] = Direction::ALL;
    let _: Parser = Parser::new(size);

    let dungeon: FixedDungeon<u32, 30, 30, 30, 930> = Dungeon::new();
    let _: (Size, [Option<Position>; 2]) = (dungeon.size(), [dungeon.start(), dungeon.exit()]);
    core::mem::forget(dungeon);
    let _: Size = WideDungeon::new().size();
    assert!(slots(30, 30) == 930);
    assert!(Dungeon::CAPACITY.fits(WideDungeon::CAPACITY));
    assert!(WideDungeon::CAPACITY.fits(Size::new(30, 30, 30)));
    assert!(Size::new(30, 30, 30).fits(Dungeon::CAPACITY));
};

pub const fn parse_error(error: &ParseError) -> (u32, u32, Cause) {
    (error.line(), error.column(), error.cause())
}

pub fn plain_functions() {
    let _: fn(usize, usize, usize) -> Size = Size::new;
    let _: fn(Size, Size) -> bool = Size::fits;
    let _: fn(Size, Position) -> bool = Size::contains;
    let _: fn(usize, usize, usize) -> Position = Position::new;
    let _: fn(Position, Direction) -> Option<Position> = Position::step;
    let _: fn(Outcome) -> Option<u32> = Outcome::minutes;
    let _: fn(usize, usize) -> usize = slots;
    let _: fn(&mut Parser) -> ParseError = Parser::bytes_lost;
    let _: fn(&mut WideDungeon) -> Result<Outcome, GridError> = WideDungeon::solve;
}

pub fn parser<S: Storage>(parser: &mut Parser, input: &mut &[u8], storage: &mut S) {
    let _: Result<Option<Event>, ParseError> = parser.push::<S>(input, storage);
    let _: Result<Event, ParseError> = parser.finish::<S>(storage);
    let _: Option<(char, u32, u32)> = parser.skip_character(input);
}

pub fn fixed_dungeon<P, W, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
    port: &mut P,
    at: Position,
    visit: impl FnMut(Position, u32),
) where
    P: Read + Write,
    W: Word,
{
    let _: Result<(), GridError> =
        dungeon.reset(FixedDungeon::<W, L, R, C, S>::CAPACITY, Cell::Open);
    let _: Option<Cell> = FixedDungeon::get(&*dungeon, at);
    let _: Result<(), GridError> = dungeon.set(at, Cell::Rock);
    let _: Result<Outcome, GridError> = dungeon.solve();
    let _: Result<Option<Route<'_, W>>, GridError> = dungeon.route();
    let _: Result<(), GridError> = dungeon.flood(visit);
    let _: Result<(), ServeError<P::Error>> = serve::<P, W, L, R, C, S>(port, dungeon);
}

/// These enums cannot gain a variant, and users may cast them to numbers.
macro_rules! closed_enums {
    ($($type:ident: $($variant:ident = $number:literal),*;)*) => {$(
        const _: fn($type) = |value| match value {
            $($type::$variant => const { assert!($type::$variant as u8 == $number) },)*
        };
    )*};
}

closed_enums! {
    Direction: North = 0, South = 1, West = 2, East = 3, Up = 4, Down = 5;
    Cell: Rock = 0, Open = 1, Start = 2, Exit = 3;
    Axis: Levels = 0, Rows = 1, Columns = 2;
}

pub fn variants(outcome: Outcome, cause: Cause) {
    let _: u32 = match outcome {
        Outcome::Escaped(minutes) => minutes,
        Outcome::Trapped => 0,
    };
    let _ = [GridError::BadSize, GridError::Outside, GridError::NoStart, GridError::NoExit];
    let _ = [Event::Header(Size::new(1, 1, 1)), Event::Case, Event::End];
    let _ = [ServeError::Port(()), ServeError::WriteZero];
    let _ = [Cause::NoHeader, Cause::Binary, Cause::EndlessWord, Cause::NumbersInTitle];
    let _ = [Cause::RowBeforeHeader, Cause::SurplusRow, Cause::NoStart, Cause::NoExit];
    let _ = [Cause::SecondStart, Cause::SecondExit, Cause::BytesLost];
    let _ = Cause::BrokenHeader;
    fn has_type<T>(_: T) {}
    match cause {
        Cause::NotAHeader { found, .. } | Cause::NotACell { found, .. } => has_type::<char>(found),
        Cause::NotANumber { axis, found, .. } => has_type::<(Axis, char)>((axis, found)),
        Cause::HeaderCutShort { axis, .. } => has_type::<Axis>(axis),
        Cause::BadSide { axis, found, limit, .. } => {
            has_type::<(Axis, i32, usize)>((axis, found, limit));
        }
        Cause::RowLength { found, expected, .. } | Cause::MissingRows { found, expected, .. } => {
            has_type::<[usize; 2]>([found, expected]);
        }
        Cause::SwappedSides { levels, rows, .. } => has_type::<[usize; 2]>([levels, rows]),
        _ => {}
    }
}

const _: ([u8; 2], [&str; 4], usize) = {
    use protocol::*;
    let at = Position::new(0, 0, 0);
    ([RESTART, ASK_ROUTE], [READY, CAPACITY, ROUTE, ERROR], at.straight_distance(at))
};

pub fn steps_and_protocol<P, W, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
    port: &mut P,
    at: Position,
    is_loss: impl FnMut(&P::Error) -> bool,
) where
    P: Read + Write,
    W: Word,
{
    use protocol::{Action, Protocol};

    let _: [Result<(), GridError>; 3] =
        [dungeon.start_search(at), dungeon.start_full_search(at), Err(GridError::NoSearch)];
    let _: Result<Option<Outcome>, GridError> = dungeon.step();
    let _: Option<Direction> = FixedDungeon::next_move(&*dungeon, at);
    let _: Result<(), ServeError<P::Error>> = serve_with(port, dungeon, is_loss);

    let mut protocol: Protocol<'_, FixedDungeon<W, L, R, C, S>> = Protocol::new(dungeon);
    let _: &[u8] = match protocol.poll() {
        Action::Send(bytes) => bytes,
        Action::Receive | Action::Work | Action::Done => b"",
    };
    let count: usize = protocol.receive(b"");
    protocol.sent(count);
    protocol.bytes_lost();
    protocol.end_of_input();
    let _: &(dyn Debug + Send + Sync) = &Protocol::new(&mut Dungeon::new());
}

implements!([Copy + Eq] for protocol::Action<'static>);

pub async fn async_loops<P: embedded_io_async::Read + embedded_io_async::Write>(
    dungeon: &mut Dungeon,
    port: &mut P,
    is_loss: impl FnMut(&P::Error) -> bool,
) -> [Result<(), ServeError<P::Error>>; 2] {
    [serve_async(port, dungeon).await, serve_async_with(port, dungeon, is_loss).await]
}

/// These hold at every capacity, and not only for the alias `Dungeon`.
pub async fn any_capacity<P, W, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
    port: &mut P,
    mut is_loss: impl FnMut(&P::Error) -> bool,
) -> [Result<(), ServeError<P::Error>>; 3]
where
    P: Read + Write + embedded_io_async::Read + embedded_io_async::Write,
    W: Word,
{
    fn is_storage(_: &(impl Storage + Clone + Debug + Default + Format)) {}
    fn is_route(_: impl ExactSizeIterator<Item = Direction> + Debug + Display + Format) {}
    is_storage(dungeon);
    dungeon.route().into_iter().flatten().for_each(is_route);
    [
        serve_with::<P, W, L, R, C, S>(port, dungeon, &mut is_loss),
        serve_async::<P, W, L, R, C, S>(port, dungeon).await,
        serve_async_with::<P, W, L, R, C, S>(port, dungeon, is_loss).await,
    ]
}

pub const fn const_protocol<
    W: Word,
    const L: usize,
    const R: usize,
    const C: usize,
    const S: usize,
>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
) -> impl Debug + Format + Unpin {
    protocol::Protocol::new(dungeon)
}

/// An executor with several threads needs futures that are `Send`.
pub fn sendable_loops(port: &mut AnyPort, dungeon: &mut Dungeon) {
    fn is_send(_: impl Send) {}
    is_send(serve_async(port, dungeon));
    is_send(serve_async_with(port, dungeon, |_| true));
}

/// An error of a port needs only the traits that are asked of `ServeError`.
pub fn serve_error(shown: impl Display, logged: impl Format) -> (impl Display, impl Format) {
    (ServeError::Port(shown), ServeError::Port(logged))
}

/// The values of the serial protocol.
const _: () = {
    use protocol::*;
    assert!(RESTART == 0x03 && ASK_ROUTE == 0x12);
    assert!(matches!(READY.as_bytes(), b"Ready: dungeon "));
    assert!(matches!(CAPACITY.as_bytes(), b", up to "));
    assert!(matches!(ROUTE.as_bytes(), b"Route: ") && matches!(ERROR.as_bytes(), b"Error: "));
};

pub fn host_options<M: AsMut<[u64]> + Clone>(
    parser: &mut Parser,
    allocate: impl FnOnce(usize) -> M,
) {
    fn is_storage(_: &(impl Storage + Clone + Debug)) {}
    parser.accept_pasted_characters();
    parser.accept_titles_between_cases();
    const { assert!(Size::new(128, 128, 128).fits(LargeWideDungeon::<M>::CAPACITY)) }
    let Some(mut large): Option<LargeWideDungeon<M>> = LargeWideDungeon::new(allocate) else {
        return;
    };
    is_storage(&large);
    let _: (Size, Result<Outcome, GridError>) = (large.size(), large.solve());
}

implements!([Iterator<Item = Direction> + FusedIterator] for Moves<'static, u8>);

pub fn moves<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &FixedDungeon<W, L, R, C, S>,
    at: Position,
) -> Option<Moves<'_, W>> {
    dungeon.moves_from(at, Direction::East)
}

/// The core names the same versions of the traits that this crate depends on.
pub fn traits_of_ports(
    port: impl dungeon_core::embedded_io::Read + dungeon_core::embedded_io_async::Read,
) -> impl ::embedded_io::Read + ::embedded_io_async::Read {
    port
}

pub fn for_robots<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>(
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
    at: Position,
    exits: &[Position],
    open: W,
) {
    let _: [Result<(), GridError>; 4] = [
        dungeon.start_search_to(at, exits),
        dungeon.block(at),
        dungeon.set_row(0_usize, 0_usize, open),
        Err(GridError::TooManyExits),
    ];
    let dungeon = &*dungeon;
    let _: (Option<u32>, Option<W>) = (dungeon.distance_from(at), dungeon.row(0_usize, 0_usize));
}

implements!([Ord] for Position);
const _: Direction = Direction::North.opposite();
const _: (char, Option<Cell>) = (Cell::Rock.letter(), Cell::from_letter('#'));

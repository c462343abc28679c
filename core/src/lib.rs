//! The fewest moves from `S` to `E` in a 3D grid: the Dungeon Master problem (POJ 2251, UVa 532).
//!
//! The search is breadth-first, and neither allocates nor recurses. The capacity is part of the
//! type, and all the state for 30×30×30 fits in 12 KiB. The linker proves that nothing here can
//! panic, apart from two features: tests check `async` in its assembly, and `wide` with fuzzers.
//!
//! ```text
//! bytes ─▶ Parser ─▶ Dungeon ─▶ solve ─▶ Outcome ─▶ text
//!                       └─────▶ route ─▶ Direction, Direction, …
//! ```
//!
//! # Build a dungeon and solve it
//!
//! ```
//! use dungeon_core::{Cell, Dungeon, Outcome, Position, Size};
//!
//! let mut dungeon = Dungeon::new(); // A `const fn`: in firmware, put it in a `static`.
//! dungeon.reset(Size::new(1, 2, 3), Cell::Open)?;
//! dungeon.set(Position::new(0, 0, 0), Cell::Start)?;
//! dungeon.set(Position::new(0, 0, 2), Cell::Exit)?;
//! assert_eq!(dungeon.solve()?, Outcome::Escaped(2));
//!
//! dungeon.set(Position::new(0, 0, 1), Cell::Rock)?;
//! let route = dungeon.route()?.expect("there is a way around");
//! assert_eq!(route.to_string(), "south 1, east 2, north 1");
//! # Ok::<(), dungeon_core::GridError>(())
//! ```
//!
//! A robot's control loop uses [`start_search_to`](FixedDungeon::start_search_to),
//! [`step`](FixedDungeon::step) and [`moves_from`](FixedDungeon::moves_from), and tells of each
//! new wall with [`block`](FixedDungeon::block).
//!
//! # Read judge text
//!
//! The [`Parser`] does no I/O. Push it bytes as they come, cut anywhere.
//!
//! ```
//! use dungeon_core::{Dungeon, Event, Parser};
//!
//! let mut dungeon = Dungeon::new();
//! let mut parser = Parser::new(Dungeon::CAPACITY);
//! let mut answers = Vec::new();
//! for mut chunk in [&b"1 1 3\nS."[..], b"E\n\n1 1", b" 3\nS#E\n\n0 0 0\n"] {
//!     while let Some(event) = parser.push(&mut chunk, &mut dungeon)? {
//!         if event == Event::Case {
//!             answers.push(dungeon.solve()?.to_string());
//!         }
//!     }
//! }
//! assert_eq!(answers, ["Escaped in 2 minute(s).", "Trapped!"]);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! # Answer over a serial port
//!
//! [`serve`] joins the parser and the search over an [`embedded_io`] 0.7 port. Below it is
//! [`Protocol`](protocol::Protocol), which does no I/O and which any other loop can drive.
//!
//! ```
//! use dungeon_core::embedded_io::{Read, Write};
//! use dungeon_core::{Dungeon, ServeError, serve};
//!
//! fn run<P: Read + Write>(mut port: P, dungeon: &mut Dungeon) -> Result<(), ServeError<P::Error>> {
//!     serve(&mut port, dungeon)
//! }
//! ```
//!
//! # Choose another capacity
//!
//! ```
//! use dungeon_core::{FixedDungeon, slots};
//!
//! // 4 levels of 16 rows of 16 columns. A row's word needs a bit for each column.
//! type Small = FixedDungeon<u16, 4, 16, 16, { slots(4, 16) }>;
//! assert!(size_of::<Small>() < 1024);
//! ```
//!
//! # Features
//!
//! All are off by default.
//!
//! - `async`: adds `serve_async`, for ports of `embedded-io-async`.
//! - `defmt`: `defmt::Format` on the public types, and `debug` messages from the parser and
//!   the search.
//! - `wide`: for hosts. Adds `WideDungeon` and `LargeWideDungeon`, a faster engine that gives
//!   minutes only, and lets the parser take whole rows. The instruction set is picked at run time.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unreachable_pub)]
#![cfg_attr(
    not(test),
    warn(
        clippy::expect_used,
        clippy::indexing_slicing,
        clippy::panic,
        clippy::unreachable,
        clippy::unwrap_used
    )
)]

/// A trace point, which compiles to nothing without the `defmt` feature.
macro_rules! trace {
    ($($message:tt)*) => {
        #[cfg(feature = "defmt")]
        defmt::debug!($($message)*);
    };
}

mod geometry;
mod outcome;
mod parse;
mod queue;
mod serve;
mod storage;
#[cfg(feature = "wide")]
mod vectors;
#[cfg(feature = "wide")]
mod wide;

/// Version 0.7, which [`serve`] needs. A port of another version is a different type to Rust.
pub use embedded_io;

/// Version 0.7, which [`serve_async`] needs.
#[cfg(feature = "async")]
pub use embedded_io_async;
pub use geometry::{Cell, Direction, Position, Size};
pub use outcome::{GridError, Outcome};
pub use parse::{Axis, Cause, Event, ParseError, Parser};
pub use queue::{Dungeon, FixedDungeon, Moves, Route, Word, slots};
pub use serve::{ServeError, protocol, serve, serve_with};
#[cfg(feature = "async")]
pub use serve::{serve_async, serve_async_with};
pub use storage::Storage;
#[cfg(feature = "wide")]
pub use wide::{LargeWideDungeon, WideDungeon};

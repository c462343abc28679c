//! The fewest moves from `S` to `E` in a 3D grid: the Dungeon Master problem (POJ 2251, UVa 532).
//!
//! The search is breadth-first, and neither allocates nor recurses. The capacity is part of the
//! type. The linker proves that nothing here can panic, apart from two features: tests check
//! `async` in its assembly, and `wide` with fuzzers.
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
//! let mut dungeon = Dungeon::new(); // It is a `const fn`: in firmware, put it in a `static`.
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
//! # Where to go next
//!
//! Each of these pages begins with an example.
//!
//! | you want to | read |
//! |---|---|
//! | Choose another capacity, or another kind of search | [`FixedDungeon`] |
//! | Plan in small steps, in a robot's control loop | [`start_search_to`](FixedDungeon::start_search_to) |
//! | Follow or print the moves | [`Route`] |
//! | Read judge text | [`Parser`] |
//! | Answer cases over an [`embedded_io`] 0.7 port | [`serve`] |
//! | Do the same from a USB stack or an interrupt handler | [`Protocol`](protocol::Protocol) |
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
// On docs.rs, each item then shows the feature that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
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

/// Version 0.7, which [`serve_async`] needs. Both come with the feature `async`.
#[cfg(feature = "async")]
pub use embedded_io_async;
pub use geometry::{Cell, Direction, Position, Size};
pub use outcome::{GridError, Outcome};
#[cfg(feature = "wide")]
#[doc(hidden)]
pub use parse::CaseFinder;
pub use parse::{Axis, Cause, Event, ParseError, Parser};
pub use queue::{Dungeon, FixedDungeon, Moves, Route, Word, slots};
pub use serve::{ServeError, protocol, serve, serve_with};
#[cfg(feature = "async")]
pub use serve::{serve_async, serve_async_with};
pub use storage::Storage;
#[cfg(feature = "wide")]
pub use wide::{LargeWideDungeon, WideDungeon};

/// The example of the crate's README runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

//! The wide engine, which only a host compiles, and which gives minutes only.
//!
//! It is a breadth-first search from both ends. No one way to do that is fast in every dungeon, so
//! it has two shortcuts and two phases:
//!
//! ```text
//! if the dungeon fits in a few registers:      flood it there                         tiny
//! if a route only ever moves towards the exit: the answer is the straight distance    direct
//! until the two ends meet, or one is stuck:                                           search
//!     while the frontiers are wide:    move a whole layer with vector instructions    sweep
//!     while they are narrow:           move cell by cell, with a queue                walk
//! ```
//!
//! # Words
//!
//! | word     | meaning |
//! |----------|---------|
//! | end      | The start or the exit. |
//! | turn     | One layer of one end. The ends take turns, and `turns` gives them their numbers. |
//! | frontier | The cells of a turn. |
//! | colour   | A cell's colour on a chessboard. Each move changes it, so a turn has one colour. |
//! | segment  | 32 cells of a row, as the bits of a `u32`, with a one for each open cell. |
//! | chunk    | 32 segments. It is what the sweep works on at once. |
//! | lane     | One `u64` of a chunk in one colour: four segments of 16 cells. A chunk has eight. |
//! | scratch  | The memory that a search needs apart from the rows. |
//!
//! Almost every function here is `#[inline(always)]`, for the reason that `vectors::Job` gives.

#![expect(
    clippy::indexing_slicing,
    reason = "the shape bounds every index, and `get` would prevent vector code"
)]

mod direct;
mod entry;
mod frontier;
mod lanes;
mod large;
mod moves;
mod search;
mod shape;
mod small;
mod sweep;
mod tiny;
mod turns;
mod walk;

pub use large::LargeWideDungeon;
pub use small::WideDungeon;

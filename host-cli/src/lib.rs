//! What the `dungeon` program shares with its tests and benchmarks. Not a public API.

#![doc(hidden)]

pub mod engine;
pub mod makers;
pub mod map;

/// The two cases of the problem statement.
pub const SAMPLE: &str = include_str!("../sample.in");

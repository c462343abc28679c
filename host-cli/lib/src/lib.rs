//! The layers below the `dungeon` program's commands. They take plain values and return data,
//! and know nothing of arguments or environment variables. This is not a public API.

#![doc(hidden)]

pub mod board;
pub mod draw;
pub mod dungeon;
pub mod error;
pub mod generate;
pub mod interrupt;
pub mod output;
pub mod terminal;

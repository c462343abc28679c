//! Every command of the `dungeon` program but `judge`, as a process.

#[cfg(unix)]
mod batches;
#[cfg(unix)]
mod board;
mod generate;
mod interface;
#[cfg(unix)]
mod mock_board;
mod pasted;
#[path = "../program/mod.rs"]
mod program;
mod show;
#[cfg(unix)]
mod solve;
#[cfg(unix)]
mod svg_files;
#[cfg(unix)]
mod terminal;
mod validate;

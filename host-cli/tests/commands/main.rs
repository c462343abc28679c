//! Every command of the `dungeon` program but `judge`, as a process.

#[cfg(unix)]
mod batches;
#[cfg(unix)]
mod board;
mod generate;
mod interface;
mod pasted;
mod show;
#[cfg(unix)]
mod solve;
#[cfg(unix)]
mod svg_files;
mod validate;

dungeon_tests::program_under_test!();

//! `dungeon judge`, as a process. Each folder belongs to the part of `tests/run` that has its name.

#![cfg(unix)]

mod bugs;
mod compilers;
mod everyday;
mod helpers;
mod languages;
mod limits;
mod users;

dungeon_tests::program_under_test!();

//! `dungeon judge`, as a process. Each folder belongs to the part of `tests/run` that has its name.

#![cfg(unix)]

mod bugs;
mod compilers;
mod everyday;
mod helpers;
mod languages;
mod limits;
#[path = "../../tests/program/mod.rs"]
mod program;
mod users;

//! `dungeon judge`, as a process. These tests need a C and a C++ compiler, so `tests/run` runs them.
//! The modules `bugs`, `compilers`, `languages` and `limits` are parts that it runs only if asked.

#![cfg(unix)]

mod backups;
mod bugs;
mod class;
mod compilers;
mod folders;
mod helpers;
mod interface;
mod languages;
mod limits;
mod machine;
mod manual;
mod overwriting;
mod own_tests;
#[path = "../../tests/program/mod.rs"]
mod program;
mod programs;
mod report;
mod sources;

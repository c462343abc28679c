//! The tests that wait for the clock, or until a program reaches a limit.

mod files;
mod time;
mod unruly;

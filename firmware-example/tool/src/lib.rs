//! Builds, flashes and emulates the example firmware, for users and for the tests.

pub mod boards;
pub mod commands;
#[cfg(unix)]
pub mod emulator;
pub mod image;
mod uf2;

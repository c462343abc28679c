//! The firmware, in emulators and at link time.

mod behaviour;
mod budgets;
mod emulate;
mod images;
mod library;
mod linking;
mod pico;
mod rig;

//! The firmware, in emulators and at link time.

mod behaviour;
mod budgets;
mod chip;
mod emulate;
mod flashing;
mod images;
mod instructions;
mod library;
mod linking;
mod pico;
mod programs;
mod rig;

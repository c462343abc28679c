//! The firmware, in emulators and at link time. `tests/run` says which modules each part runs.

mod behaviour;
mod budgets;
mod chip;
mod emulate;
mod flashing;
mod images;
mod instructions;
mod library;
mod linking;
mod mac;
mod other_boards;
mod other_chips;
mod programs;
mod rig;

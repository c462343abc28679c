//! The firmware, under QEMU and at link time.

mod behaviour;
mod budgets;
mod library;
mod linking;
mod qemu;

//! The firmware, in emulators and at link time. Each folder belongs to the part of `tests/run` that
//! has its name.

mod boards;
mod broken;
mod chips;
mod counts;
mod debugger;
mod everyday;
mod programs;
mod proofs;
mod rig;

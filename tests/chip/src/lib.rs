//! What the tests and the programs share.

#![no_std]

pub mod plain;
#[cfg(feature = "programs")]
pub mod program;

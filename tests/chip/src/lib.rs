//! What the tests and the programs share.

#![no_std]

pub mod byte_search;
#[cfg(feature = "programs")]
pub mod program;

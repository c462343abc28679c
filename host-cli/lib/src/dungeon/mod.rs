//! Dungeons on the host: one on the heap, and reading, solving and validating them.

pub mod map;
pub mod read;
pub mod solve;
pub mod storage;
pub mod validate;

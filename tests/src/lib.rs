//! What the tests, the benchmark and the fuzzers share.

pub mod cases;
pub mod oracle;
pub mod port;
pub mod program;
pub mod properties;

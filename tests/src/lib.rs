//! What the tests, the benchmark and the fuzzers share.

pub mod cases;
pub mod micromouse;
pub mod oracle;
#[path = "../../core/examples/mouse/planner/mod.rs"]
pub mod planner;
pub mod port;
pub mod program;
pub mod properties;

/// The Rust examples of the manual run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;

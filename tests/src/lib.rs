//! What the tests, the benchmark and the fuzzers share.

pub mod cases;
pub mod micromouse;
#[cfg(unix)]
pub mod mock_board;
pub mod oracle;
// A robot's firmware copies this folder, so it is built for a chip too, and is no crate.
#[path = "../../core/examples/mouse/planner/mod.rs"]
pub mod planner;
pub mod port;
pub mod program;
pub mod properties;
#[cfg(unix)]
pub mod terminal;

/// The Rust examples of the manual run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;

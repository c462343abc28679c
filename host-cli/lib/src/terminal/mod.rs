//! What it takes to show things safely on a terminal.

pub mod escape;
pub mod progress;

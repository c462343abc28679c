//! What it takes to show things safely on a terminal.

pub mod escape;
pub mod progress;

use std::io::{self, Write as _};

/// Prints one line on standard error.
pub fn tell(message: &str) {
    // If this fails, there is no other place to report it.
    let _ = writeln!(io::stderr(), "{}", escape::printable(message));
}

//! The fixed parts of the serial protocol, for the board and for a program that talks to it.

/// Ctrl-C. The board drops a half-read case and replies with a [`READY`] line.
pub const RESTART: u8 = 0x03;

/// Ctrl-R. The board replies with a [`ROUTE`] line.
pub const ASK_ROUTE: u8 = 0x12;

/// Begins the line that names the version, and then the [`CAPACITY`].
pub const READY: &str = "Ready: dungeon ";

/// Stands before the largest size in a [`READY`] line.
pub const CAPACITY: &str = ", up to ";

/// Begins the line with the moves of the case that was just answered.
pub const ROUTE: &str = "Route: ";

/// Begins the line that reports bad input or lost bytes.
pub const ERROR: &str = "Error: ";

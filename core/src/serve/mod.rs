//! The serial protocol with no I/O, and a blocking and an async loop that drive it over a port.
//!
//! `protocol` makes every decision, and never waits. A loop only asks it what it needs next:
//!
//! ```text
//! until the protocol is done:
//!     it has bytes to send:  write them, tell it how many went, and flush after a whole line
//!     it wants input:        give it the bytes that are waiting, or else read more
//!     it has worked:         ask again
//! ```
//!
//! `blocking` and `asynchronous` are that loop, and the second lets other tasks run after each turn.
//! `server` has what they share: the bytes that are waiting, and what each result of the port means.
//!
//! # Words
//!
//! | word  | meaning |
//! |-------|---------|
//! | port  | What carries bytes in both directions, such as a UART. |
//! | reply | One line from the board: an answer, an error, a route, or `Ready`. |
//! | piece | The part of a reply that is in memory. Only a route has more than one. |
//! | loss  | Bytes that the port has lost or damaged. It fails a case, like bad input. |

#[cfg(feature = "async")]
mod asynchronous;
mod blocking;
pub mod protocol;
mod server;

use core::fmt;

#[cfg(feature = "async")]
pub use asynchronous::{serve_async, serve_async_with};
pub use blocking::{serve, serve_with};

/// Why [`serve`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ServeError<E> {
    /// The port failed.
    Port(E),
    /// The port accepted no bytes, which `embedded_io` does not allow.
    WriteZero,
}

impl<E: fmt::Display> fmt::Display for ServeError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port(error) => write!(f, "the port failed: {error}"),
            Self::WriteZero => f.write_str("the port accepted no bytes"),
        }
    }
}

impl<E: core::error::Error> core::error::Error for ServeError<E> {}

//! The serial protocol with no I/O, and a blocking and an async loop that drive it over a port.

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

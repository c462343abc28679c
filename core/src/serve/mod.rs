//! The serial protocol with no I/O, and a blocking and an async loop that drive it over a port.

#[cfg(feature = "async")]
mod asynchronous;
mod blocking;
pub mod protocol;

use core::fmt;

#[cfg(feature = "async")]
pub use asynchronous::{serve_async, serve_async_with};
pub use blocking::{serve, serve_with};
use embedded_io::{Error, ErrorKind};
use protocol::Protocol;

use crate::{FixedDungeon, Word};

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

/// What a loop keeps, and what it does with each result of its port.
struct Server<'a, 'b, D> {
    /// Borrowed, because a move to here would put the protocol on the stack twice.
    protocol: &'a mut Protocol<'b, D>,
    /// What the port has given and the protocol has not taken yet: `input[taken..filled]`.
    input: [u8; 16],
    taken: usize,
    filled: usize,
}

impl<'a, 'b, W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    Server<'a, 'b, FixedDungeon<W, L, R, C, S>>
{
    const fn new(protocol: &'a mut Protocol<'b, FixedDungeon<W, L, R, C, S>>) -> Self {
        Self { protocol, input: [0; 16], taken: 0, filled: 0 }
    }

    /// Gives the protocol the bytes that are waiting. Says whether there were any.
    fn give_input(&mut self) -> bool {
        let waiting = self.input.get(self.taken..self.filled).unwrap_or_default();
        self.taken += self.protocol.receive(waiting);
        !waiting.is_empty()
    }

    fn after_read<E: Error>(
        &mut self,
        read: Result<usize, E>,
        is_loss: impl FnOnce(&E) -> bool,
    ) -> Result<(), ServeError<E>> {
        match read {
            Ok(0) => self.protocol.end_of_input(),
            Ok(count) => (self.taken, self.filled) = (0, count.min(self.input.len())),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if is_loss(&error) => self.protocol.bytes_lost(),
            Err(error) => return Err(ServeError::Port(error)),
        }
        Ok(())
    }

    /// Says whether a whole line has now been written, which then has to be flushed.
    fn after_write<E: Error>(&mut self, written: Result<usize, E>) -> Result<bool, ServeError<E>> {
        match unless_interrupted(written)? {
            Some(0) => Err(ServeError::WriteZero),
            Some(count) => {
                self.protocol.sent(count);
                Ok(!self.protocol.is_in_reply())
            }
            None => Ok(false),
        }
    }
}

/// `None` means that the call has to be made again.
fn unless_interrupted<T, E: Error>(result: Result<T, E>) -> Result<Option<T>, ServeError<E>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        result => result.map(Some).map_err(ServeError::Port),
    }
}

fn is_invalid_data(error: &impl Error) -> bool {
    error.kind() == ErrorKind::InvalidData
}

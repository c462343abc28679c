//! What the blocking loop and the async loop share: all but the calls of the port.

use embedded_io::{Error, ErrorKind};

use super::ServeError;
use super::protocol::Protocol;
use crate::{FixedDungeon, Word};

/// The most bytes that one read asks for.
const INPUT_LENGTH: usize = 16;

/// What a loop keeps, and what it does with each result of its port.
pub(super) struct Server<'a, 'b, D> {
    /// It is borrowed, because a move to here would put the protocol on the stack twice. That
    /// takes up to 216 more bytes.
    pub(super) protocol: &'a mut Protocol<'b, D>,
    /// The port has given `input[..filled]`, and the protocol has taken `input[..taken]`.
    pub(super) input: [u8; INPUT_LENGTH],
    taken: usize,
    filled: usize,
}

impl<
    'a,
    'b,
    W: Word,
    const LEVELS: usize,
    const ROWS: usize,
    const COLUMNS: usize,
    const SLOTS: usize,
> Server<'a, 'b, FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>>
{
    pub(super) const fn new(
        protocol: &'a mut Protocol<'b, FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>>,
    ) -> Self {
        Self { protocol, input: [0; INPUT_LENGTH], taken: 0, filled: 0 }
    }

    /// Gives the protocol the bytes that are waiting. Says whether there were any.
    pub(super) fn give_input(&mut self) -> bool {
        let waiting = self.input.get(self.taken..self.filled).unwrap_or_default();
        self.taken += self.protocol.receive(waiting);
        !waiting.is_empty()
    }

    pub(super) fn after_read<E: Error>(
        &mut self,
        read: Result<usize, E>,
        is_loss: impl FnOnce(&E) -> bool,
    ) -> Result<(), ServeError<E>> {
        match read {
            Ok(0) => self.protocol.end_of_input(),
            Ok(count) => {
                self.taken = 0;
                self.filled = count.min(INPUT_LENGTH);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if is_loss(&error) => self.protocol.bytes_lost(),
            Err(error) => return Err(ServeError::Port(error)),
        }
        Ok(())
    }

    /// Says whether a whole line has now been written, which then has to be flushed.
    pub(super) fn after_write<E: Error>(
        &mut self,
        written: Result<usize, E>,
    ) -> Result<bool, ServeError<E>> {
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
pub(super) fn unless_interrupted<T, E: Error>(
    result: Result<T, E>,
) -> Result<Option<T>, ServeError<E>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        Err(error) => Err(ServeError::Port(error)),
    }
}

pub(super) fn is_invalid_data(error: &impl Error) -> bool {
    error.kind() == ErrorKind::InvalidData
}

//! The protocol over a blocking port.

use embedded_io::{Read, Write};

use super::ServeError;
use super::protocol::{Action, Protocol};
use super::server::{Server, is_invalid_data, unless_interrupted};
use crate::{FixedDungeon, Word};

/// Answers the cases that arrive on `port`, until its input ends. It drives a [`Protocol`].
///
/// ```
/// use dungeon_core::embedded_io::{ErrorType, Read, Write};
/// use dungeon_core::{Dungeon, serve};
///
/// // In firmware, this is your UART.
/// let mut port = Port { input: b"1 1 3\nS.E\n", output: Vec::new() };
/// serve(&mut port, &mut Dungeon::new())?;
/// assert!(port.output.ends_with(b"Escaped in 2 minute(s).\r\n"));
///
/// struct Port {
///     input: &'static [u8],
///     output: Vec<u8>,
/// }
///
/// impl ErrorType for Port {
///     type Error = core::convert::Infallible;
/// }
///
/// impl Read for Port {
///     fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Self::Error> {
///         self.input.read(buffer)
///     }
/// }
///
/// impl Write for Port {
///     fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
///         self.output.extend(bytes);
///         Ok(bytes.len())
///     }
///
///     fn flush(&mut self) -> Result<(), Self::Error> {
///         Ok(())
///     }
/// }
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
///
/// A read error of kind [`InvalidData`](embedded_io::ErrorKind::InvalidData) means that bytes
/// were lost or damaged at that place. That fails the case, like bad input. Most HALs use another
/// kind, and need [`serve_with`]. A call that is `Interrupted` is made again.
///
/// # Errors
///
/// Any other error of the port, or a write of zero bytes.
pub fn serve<
    P,
    W,
    const LEVELS: usize,
    const ROWS: usize,
    const COLUMNS: usize,
    const SLOTS: usize,
>(
    port: &mut P,
    dungeon: &mut FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>,
) -> Result<(), ServeError<P::Error>>
where
    P: Read + Write,
    W: Word,
{
    serve_with(port, dungeon, is_invalid_data)
}

/// Like [`serve`], but `is_loss` says which read errors mean lost bytes. For a UART, all do, so
/// give it `|_| true`.
///
/// # Errors
///
/// Any other error of the port, or a write of zero bytes.
pub fn serve_with<
    P,
    W,
    const LEVELS: usize,
    const ROWS: usize,
    const COLUMNS: usize,
    const SLOTS: usize,
>(
    port: &mut P,
    dungeon: &mut FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>,
    mut is_loss: impl FnMut(&P::Error) -> bool,
) -> Result<(), ServeError<P::Error>>
where
    P: Read + Write,
    W: Word,
{
    let mut protocol = Protocol::new(dungeon);
    let mut server = Server::new(&mut protocol);
    loop {
        // Nothing else runs here, so the search needs no pauses.
        match server.protocol.poll_with(usize::MAX) {
            Action::Send(bytes) => {
                let written = port.write(bytes);
                let has_ended_line = server.after_write(written)?;
                if has_ended_line {
                    while unless_interrupted(port.flush())?.is_none() {}
                }
            }
            Action::Receive => {
                let had_input = server.give_input();
                if !had_input {
                    let read = port.read(&mut server.input);
                    server.after_read(read, &mut is_loss)?;
                }
            }
            Action::Work => {}
            Action::Done => return Ok(()),
        }
    }
}

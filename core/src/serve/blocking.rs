//! The protocol over a blocking port.

use embedded_io::{Read, Write};

use super::protocol::{Action, Protocol};
use super::{ServeError, Server, is_invalid_data, unless_interrupted};
use crate::{FixedDungeon, Word};

/// Answers the cases that arrive on `port`, until its input ends. It drives a [`Protocol`].
///
/// A read error of kind [`InvalidData`](embedded_io::ErrorKind::InvalidData) means that bytes
/// were lost or damaged at that place. That fails the case, like bad input. Most HALs use another
/// kind, and need [`serve_with`]. A call that is `Interrupted` is made again.
///
/// # Errors
///
/// Any other error of the port, or a write of zero bytes.
pub fn serve<P, W, const L: usize, const R: usize, const C: usize, const S: usize>(
    port: &mut P,
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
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
pub fn serve_with<P, W, const L: usize, const R: usize, const C: usize, const S: usize>(
    port: &mut P,
    dungeon: &mut FixedDungeon<W, L, R, C, S>,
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
                if server.after_write(written)? {
                    while unless_interrupted(port.flush())?.is_none() {}
                }
            }
            Action::Receive => {
                if !server.give_input() {
                    let read = port.read(&mut server.input);
                    server.after_read(read, &mut is_loss)?;
                }
            }
            Action::Work => {}
            Action::Done => return Ok(()),
        }
    }
}

//! The protocol over a blocking port.

use embedded_io::{Read, Write};

use super::ServeError;
use super::protocol::{Action, Protocol};
use super::server::{Server, is_invalid_data, unless_interrupted};
use crate::{FixedDungeon, Word};

/// Answers the cases that arrive on `port`, until its input ends. It drives a [`Protocol`].
///
/// **For the UART of a HAL, call [`serve_with`],** as this example does. `serve` takes only a read
/// error of the kind [`InvalidData`](embedded_io::ErrorKind::InvalidData) for lost or damaged bytes,
/// and most HALs use another kind. A loss fails its case, like bad input. A call that is
/// `Interrupted` is made again.
///
/// ```
/// use dungeon_core::embedded_io::{Read, Write};
/// use dungeon_core::{Dungeon, ServeError, serve_with};
/// use static_cell::ConstStaticCell;
///
/// // A dungeon is too large to be built on the stack of a small chip.
/// static DUNGEON: ConstStaticCell<Dungeon> = ConstStaticCell::new(Dungeon::new());
///
/// /// Call this once, with your UART.
/// fn run<U: Read + Write>(uart: &mut U) -> Result<(), ServeError<U::Error>> {
///     // Every read error of a UART means that bytes were lost.
///     serve_with(uart, DUNGEON.take(), |_error| true)
/// }
/// #
/// # struct Port {
/// #     input: &'static [u8],
/// #     output: Vec<u8>,
/// # }
/// # impl dungeon_core::embedded_io::ErrorType for Port {
/// #     type Error = core::convert::Infallible;
/// # }
/// # impl Read for Port {
/// #     fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Self::Error> {
/// #         self.input.read(buffer)
/// #     }
/// # }
/// # impl Write for Port {
/// #     fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
/// #         self.output.extend(bytes);
/// #         Ok(bytes.len())
/// #     }
/// #     fn flush(&mut self) -> Result<(), Self::Error> {
/// #         Ok(())
/// #     }
/// # }
/// # let mut port = Port { input: b"1 1 3\nS.E\n", output: Vec::new() };
/// # run(&mut port)?;
/// # assert!(port.output.ends_with(b"Escaped in 2 minute(s).\r\n"));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
///
/// On a Cortex-M0, the crate `static_cell` needs a feature of `portable-atomic`, such as
/// `critical-section`. A `static mut` at the top of `#[cortex_m_rt::entry]` does the same job.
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
/// give it `|_| true`, as the example on [`serve`] does.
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

//! Serves on a port that comes as two halves. With `embassy-usb`, that is:
//!
//! ```text
//! let (sender, receiver) = class.split();
//! let mut port = Halves { reader: receiver.into_buffered(&mut packet), writer: sender };
//! loop {
//!     port.reader.wait_connection().await;
//!     let _unplugged = serve_async(&mut port, dungeon).await;
//! }
//! ```

use std::task::{Context, Waker};

use dungeon_core::embedded_io_async::{Error as _, ErrorKind, ErrorType, Read, Write};
use dungeon_core::{Dungeon, serve_async};
use static_cell::ConstStaticCell;

/// The size of a USB packet.
const PACKET: usize = 64;

/// Joins the two halves into one port. This is the part to copy.
struct Halves<R, W> {
    reader: R,
    writer: W,
}

impl<R, W> ErrorType for Halves<R, W> {
    type Error = ErrorKind;
}

impl<R: Read, W> Read for Halves<R, W> {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        loop {
            match self.reader.read(buffer).await {
                // This is an empty USB packet. `serve_async` would take it for the end of the input.
                Ok(0) if !buffer.is_empty() => {}
                read => return read.map_err(|error| error.kind()),
            }
        }
    }
}

impl<R, W: Write> Write for Halves<R, W> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        // A USB host keeps a full packet to itself until a shorter one follows.
        let shorter = bytes.get(..PACKET - 1).unwrap_or(bytes);
        self.writer.write(shorter).await.map_err(|error| error.kind())
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        self.writer.flush().await.map_err(|error| error.kind())
    }
}

/// It stands in for a USB receiver, which is unplugged after these packets.
struct Receiver(std::slice::Iter<'static, &'static str>);

impl ErrorType for Receiver {
    type Error = ErrorKind;
}

impl Read for Receiver {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let mut packet = self.0.next().ok_or(ErrorKind::NotConnected)?.as_bytes();
        packet.read(buffer).await.map_err(|never| match never {})
    }
}

/// An executor such as Embassy's does this for you.
fn run_to_its_end(task: impl Future) {
    let mut task = std::pin::pin!(task);
    let mut context = Context::from_waker(Waker::noop());
    while task.as_mut().poll(&mut context).is_pending() {}
}

fn replies() -> String {
    // On a chip, the stack has no room for a dungeon.
    static DUNGEON: ConstStaticCell<Dungeon> = ConstStaticCell::new(Dungeon::new());
    let mut sent = [0; 100];
    let packets = &["1 1 3\nS.", "", "E\n"];
    let mut port = Halves { reader: Receiver(packets.iter()), writer: &mut sent[..] };
    run_to_its_end(serve_async(&mut port, DUNGEON.take()));
    String::from_utf8_lossy(&sent).trim_end_matches('\0').to_owned()
}

fn main() {
    print!("{}", replies());
}

#[test]
fn an_empty_packet_does_not_end_the_input() {
    assert!(replies().ends_with("\r\nEscaped in 2 minute(s).\r\n"));
}

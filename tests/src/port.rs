//! A serial port that plays a script, for running the serve loop on the host.

use std::collections::VecDeque;

use dungeon_core::{Dungeon, serve};
use embedded_io::{ErrorKind, ErrorType, Read, Write};

pub const READY: &str = concat!("Ready: dungeon ", env!("CARGO_PKG_VERSION"), ", up to 30x30x30");

/// A byte, or the error that a read gives in its place.
pub type Arrival = Result<u8, ErrorKind>;

/// How a port reports lost bytes.
pub const LOSS: Arrival = Err(ErrorKind::InvalidData);

pub fn arrivals(text: impl AsRef<[u8]>) -> Vec<Arrival> {
    text.as_ref().iter().copied().map(Ok).collect()
}

pub struct ScriptedPort {
    pub script: VecDeque<Arrival>,
    /// The most bytes that one read or write moves.
    pub chunk: usize,
    /// How many more bytes it takes, and what a write gives after that.
    pub room: (usize, Result<usize, ErrorKind>),
    pub written: Vec<u8>,
    flushed: usize,
}

impl ScriptedPort {
    pub fn new(script: &[Arrival], chunk: usize) -> Self {
        let script = script.iter().copied().collect();
        Self { script, chunk, room: (usize::MAX, Ok(0)), written: Vec::new(), flushed: 0 }
    }
}

impl ErrorType for ScriptedPort {
    type Error = ErrorKind;
}

impl Read for ScriptedPort {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        assert_eq!(self.flushed, self.written.len(), "a reply is flushed before the next read");
        let bytes =
            self.script.iter().take(buffer.len()).take_while(|arrival| arrival.is_ok()).count();
        let count = bytes.clamp(1, self.chunk.min(buffer.len())).min(self.script.len());
        for (byte, arrival) in buffer.iter_mut().zip(self.script.drain(..count)) {
            *byte = arrival?;
        }
        Ok(count)
    }
}

impl Write for ScriptedPort {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let count = bytes.len().min(self.chunk).min(self.room.0);
        self.room.0 -= count;
        self.written.extend(&bytes[..count]);
        if count == 0 { self.room.1 } else { Ok(count) }
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.flushed = self.written.len();
        Ok(())
    }
}

/// The lines that the serve loop writes after its first `Ready`.
pub fn replies(script: &[Arrival], chunk: usize) -> Vec<String> {
    let mut port = ScriptedPort::new(script, chunk);
    serve(&mut port, &mut Dungeon::new()).expect("the script ends, and the port does not fail");
    let text = String::from_utf8(port.written).expect("replies are UTF-8");
    let text = text.strip_suffix("\r\n").expect("each reply ends in CRLF");
    let mut lines = text.split("\r\n").map(str::to_owned);
    assert_eq!(lines.next().as_deref(), Some(READY));
    lines.inspect(|line| assert!(!line.contains(char::is_control), "{line:?}")).collect()
}

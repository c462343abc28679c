//! A serial port that plays a script, for running the serve loop on the host.

use std::collections::VecDeque;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use dungeon_core::protocol::{Action, Protocol};
use dungeon_core::{Dungeon, ServeError, serve, serve_async};
use embedded_io::{ErrorKind, ErrorType, Read, Write};

pub const READY: &str = concat!("Ready: dungeon ", env!("CARGO_PKG_VERSION"), ", up to 30x30x30");

/// A byte, or the error that a read gives in its place.
pub type Arrival = Result<u8, ErrorKind>;

/// How a port reports lost bytes.
pub const LOSS: Arrival = Err(ErrorKind::InvalidData);

pub fn arrivals(text: impl AsRef<[u8]>) -> Vec<Arrival> {
    text.as_ref().iter().copied().map(Ok).collect()
}

#[derive(Clone)]
pub struct ScriptedPort {
    pub script: VecDeque<Arrival>,
    /// The most bytes that one read or write moves.
    pub chunk: usize,
    /// How many more bytes it takes, and what a write gives after that.
    pub room: (usize, Result<usize, ErrorKind>),
    pub written: Vec<u8>,
    flushed: usize,
    /// Whether every second write or flush is interrupted, and whether the last one was.
    pub interrupts: (bool, bool),
}

impl ScriptedPort {
    pub fn new(script: &[Arrival], chunk: usize) -> Self {
        let script = script.iter().copied().collect();
        Self {
            script,
            chunk,
            room: (usize::MAX, Ok(0)),
            written: Vec::new(),
            flushed: 0,
            interrupts: (false, false),
        }
    }

    fn interrupt(&mut self) -> Result<(), ErrorKind> {
        self.interrupts.1 ^= self.interrupts.0;
        if self.interrupts.1 { Err(ErrorKind::Interrupted) } else { Ok(()) }
    }

    /// Runs the blocking and the async loop on the script. They have to do the same.
    pub fn serve(&mut self) -> Result<(), ServeError<ErrorKind>> {
        let mut twin = self.clone();
        let served = serve(self, &mut Dungeon::new());
        assert_eq!(block_on(serve_async(&mut twin, &mut Dungeon::new())).0, served);
        assert_eq!(twin.written, self.written);
        served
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
        self.interrupt()?;
        let count = bytes.len().min(self.chunk).min(self.room.0);
        self.room.0 -= count;
        self.written.extend(&bytes[..count]);
        if count == 0 { self.room.1 } else { Ok(count) }
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.interrupt()?;
        self.flushed = self.written.len();
        Ok(())
    }
}

impl embedded_io_async::Read for ScriptedPort {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        Read::read(self, buffer)
    }
}

impl embedded_io_async::Write for ScriptedPort {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        Write::flush(self)
    }
}

/// The future's output, and how often it let other tasks run.
pub fn block_on<T>(future: impl Future<Output = T>) -> (T, usize) {
    let (mut future, mut pauses) = (pin!(future), 0);
    loop {
        match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => return (output, pauses),
            Poll::Pending => pauses += 1,
        }
    }
}

/// The lines that both serve loops write after its first `Ready`.
pub fn replies(script: &[Arrival], chunk: usize) -> Vec<String> {
    let mut port = ScriptedPort::new(script, chunk);
    port.serve().expect("the script ends, and the port does not fail");
    let text = String::from_utf8(port.written).expect("replies are UTF-8");
    let text = text.strip_suffix("\r\n").expect("each reply ends in CRLF");
    let mut lines = text.split("\r\n").map(str::to_owned);
    assert_eq!(lines.next().as_deref(), Some(READY));
    lines.inspect(|line| assert!(!line.contains(char::is_control), "{line:?}")).collect()
}

/// All the lines of a `Protocol` that gets `text` in packets, with no loop of the core around it.
pub fn drive_by_hand(text: &[u8], packet: usize) -> Vec<String> {
    let (mut dungeon, mut rest, mut sent) = (Dungeon::new(), text, Vec::<u8>::new());
    let mut protocol = Protocol::new(&mut dungeon);
    loop {
        match protocol.poll() {
            Action::Send(bytes) => {
                sent.extend(bytes);
                protocol.sent(usize::MAX);
            }
            Action::Receive if rest.is_empty() => protocol.end_of_input(),
            Action::Receive => {
                let taken = protocol.receive(&rest[..packet.min(rest.len())]);
                assert!((1..=packet).contains(&taken), "it has asked for input");
                rest = &rest[taken..];
            }
            Action::Work => {}
            Action::Done => {
                return String::from_utf8_lossy(&sent).lines().map(Into::into).collect();
            }
        }
    }
}

//! The host's end of the serial protocol. Every wait has a deadline.

use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::time::{Duration, Instant};

use crate::dungeon::map::parse_size;
use dungeon_core::{Size, protocol};
use serialport::{ClearBuffer, SerialPort};

/// How long a board may take, beyond the time that the bytes spend on the wire.
const REPLY_TIMEOUT: Duration = Duration::from_secs(4);
/// A board that is still booting misses a Ctrl-C, so it is sent again this often.
const SYNC_INTERVAL: Duration = Duration::from_millis(500);
const READ_TIMEOUT: Duration = Duration::from_millis(50);

/// Small enough that a write does not wait when the port has any room.
const CHUNK: usize = 128;
/// Several times the longest route. A longer line is noise.
const LONGEST_LINE: usize = 1 << 20;

pub struct Link {
    port: BufReader<Box<dyn SerialPort>>,
    baud: u32,
    line: Vec<u8>,
    /// When the last byte sent will have left the wire.
    sent_by: Instant,
}

impl Link {
    pub fn open(path: &str, baud: u32) -> Result<Self, String> {
        let port = serialport::new(path, baud).open().map_err(|error| {
            let hint = match error.kind() {
                serialport::ErrorKind::NoDevice => "another program may be using it",
                serialport::ErrorKind::Io(io::ErrorKind::PermissionDenied) => {
                    "you may have to join the port's group, often `dialout`"
                }
                _ => "`dungeon board --list` shows the serial ports",
            };
            format!("cannot open the port: {error}; {hint}")
        })?;
        port.clear(ClearBuffer::Input).map_err(lost)?;
        Ok(Self { port: BufReader::new(port), baud, line: Vec::new(), sent_by: Instant::now() })
    }

    /// Brings the board to the start of a batch, and gives its capacity.
    pub fn sync(&mut self) -> Result<Size, String> {
        let deadline = Instant::now() + REPLY_TIMEOUT;
        while Instant::now() < deadline {
            self.send(&[protocol::RESTART], |_| {})?;
            let retry = Instant::now() + SYNC_INTERVAL;
            while let Some(line) = self.read_line(retry)? {
                if let Some(capacity) = capacity_in(&line) {
                    return Ok(capacity);
                }
            }
        }
        Err(format!("no reply at {} baud; is the board running the dungeon firmware?", self.baud))
    }

    /// Tells `progress` the percentage sent, as it goes.
    pub fn send(&mut self, bytes: &[u8], mut progress: impl FnMut(usize)) -> Result<(), String> {
        self.sent_by = Instant::now() + self.wire_time(bytes.len());
        // The system takes more only when its buffer of a few KiB is nearly empty.
        let timeout = REPLY_TIMEOUT + self.wire_time(4096);
        self.port.get_mut().set_timeout(timeout).map_err(lost)?;
        for (index, chunk) in bytes.chunks(CHUNK).enumerate() {
            self.port.get_mut().write_all(chunk).map_err(|error| match error.kind() {
                io::ErrorKind::TimedOut => "the board does not accept more bytes".to_owned(),
                _ => lost(error),
            })?;
            progress((index * CHUNK + chunk.len()) * 100 / bytes.len());
        }
        self.port.get_mut().set_timeout(READ_TIMEOUT).map_err(lost)
    }

    /// Waits for a line that begins with one of `beginnings`, which has to be `expected`.
    pub fn expect(&mut self, beginnings: &[&str], expected: &str) -> Result<(), String> {
        let deadline =
            self.sent_by.max(Instant::now()) + self.wire_time(expected.len()) + REPLY_TIMEOUT;
        let mut silence = "no answer from the board";
        while let Some(line) = self.read_line(deadline)? {
            if line == expected {
                return Ok(());
            } else if beginnings.iter().any(|beginning| line.starts_with(beginning)) {
                return Err(format!("the board says \"{line}\", but the host says \"{expected}\""));
            } else if line.starts_with(protocol::ERROR) {
                return Err(format!("the board says \"{line}\""));
            } else if capacity_in(&line).is_some() {
                // It may also be a late reply to a Ctrl-C, so the wait continues.
                silence = "no answer from the board, which seems to have restarted";
            }
        }
        Err(silence.to_owned())
    }

    /// A start bit, eight data bits and a stop bit for each byte.
    fn wire_time(&self, bytes: usize) -> Duration {
        Duration::from_secs(10 * bytes as u64) / self.baud
    }

    /// The next line without its end, or `None` at the deadline.
    fn read_line(&mut self, deadline: Instant) -> Result<Option<String>, String> {
        while Instant::now() < deadline {
            // In small pieces, so that endless noise cannot delay the deadline.
            match self.port.by_ref().take(16).read_until(b'\n', &mut self.line) {
                Ok(0) => return Err(lost("it was closed")),
                Err(error) if error.kind() != io::ErrorKind::TimedOut => return Err(lost(error)),
                _ => {}
            }
            if self.line.ends_with(b"\n") || self.line.len() > LONGEST_LINE {
                let line = std::mem::take(&mut self.line);
                return Ok(Some(String::from_utf8_lossy(&line).trim().to_owned()));
            }
        }
        Ok(None)
    }
}

fn lost(error: impl std::fmt::Display) -> String {
    format!("lost the port ({error}); was the board unplugged?")
}

/// The capacity in a `Ready` line, which may follow the noise of a reset.
fn capacity_in(line: &str) -> Option<Size> {
    let (_, capacity) = line.split_once(protocol::READY)?.1.split_once(protocol::CAPACITY)?;
    parse_size(capacity)
}

//! The host's end of the serial protocol. Every wait has a deadline.

use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::dungeon::map::{cube, parse_size, sides};
use dungeon_core::{Size, protocol};
use serialport::{ClearBuffer, SerialPort};

/// A board that is still booting misses a Ctrl-C, so it is sent again this often.
const SYNC_INTERVAL: Duration = Duration::from_millis(500);
const READ_TIMEOUT: Duration = Duration::from_millis(50);

/// This is small enough that a write does not wait when the port has any room.
const CHUNK: usize = 128;
/// This is several times the longest route. A longer line is noise.
const LONGEST_LINE: usize = 1 << 20;

/// Why a reply was not the expected one.
pub enum Trouble {
    /// Sending the case again may help.
    Temporary(String),
    /// The port does not work any more.
    Permanent(String),
}

impl From<String> for Trouble {
    fn from(problem: String) -> Self {
        Self::Permanent(problem)
    }
}

pub struct Link {
    port: BufReader<Box<dyn SerialPort>>,
    baud: u32,
    /// How long the board may take, in addition to the time that the bytes spend on the wire.
    timeout: Duration,
    line: Vec<u8>,
    /// When the last byte sent will have left the wire.
    sent_by: Instant,
}

impl Link {
    /// `if_missing` is the advice for a port that does not exist.
    pub fn open(
        path: &str,
        baud: u32,
        timeout: Duration,
        if_missing: &str,
    ) -> Result<Self, String> {
        let port = serialport::new(path, baud).open().map_err(|error| {
            let hint = match error.kind() {
                // Windows reports a missing port in the same way as a busy one.
                serialport::ErrorKind::NoDevice if exists(path) => {
                    "another program may be using it"
                }
                serialport::ErrorKind::Io(io::ErrorKind::PermissionDenied) => {
                    "you may have to join the port's group, often `dialout`"
                }
                _ => if_missing,
            };
            format!("cannot open the port: {error}; {hint}")
        })?;
        Ok(Self {
            port: BufReader::new(port),
            baud,
            timeout,
            line: Vec::new(),
            sent_by: Instant::now(),
        })
    }

    /// Brings the board to the start of a batch, and gives its capacity.
    pub fn sync(&mut self) -> Result<Size, String> {
        self.port.get_mut().clear(ClearBuffer::Input).map_err(lost)?;
        self.port.consume(self.port.buffer().len());
        self.line.clear();
        let (deadline, mut unconfirmed) = (Instant::now() + self.timeout, None);
        while Instant::now() < deadline {
            self.send(&[protocol::RESTART], |_| {})?;
            match (self.read_capacity(Instant::now() + SYNC_INTERVAL)?, unconfirmed) {
                // A damaged digit never gives a cube. Any other size is asked for again.
                (Some(size), _) if size == cube(size.levels) || unconfirmed == Some(size) => {
                    return Ok(size);
                }
                (None, Some(size)) => return Ok(size),
                (size, _) => unconfirmed = size,
            }
        }
        unconfirmed.ok_or_else(|| {
            format!("no reply at {} baud; is the board running the dungeon firmware?", self.baud)
        })
    }

    fn read_capacity(&mut self, deadline: Instant) -> Result<Option<Size>, String> {
        while let Some(line) = self.read_line(deadline)? {
            if let capacity @ Some(_) = capacity_in(&line) {
                return Ok(capacity);
            }
        }
        Ok(None)
    }

    /// Tells `progress` the percentage sent, as it goes.
    pub fn send(&mut self, bytes: &[u8], mut progress: impl FnMut(usize)) -> Result<(), String> {
        self.sent_by = Instant::now() + self.wire_time(bytes.len());
        // The system takes more only when its buffer of a few KiB is nearly empty.
        let timeout = self.timeout + self.wire_time(4096);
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
    pub fn expect(&mut self, beginnings: &[&str], expected: &str) -> Result<(), Trouble> {
        let deadline =
            self.sent_by.max(Instant::now()) + self.wire_time(expected.len()) + self.timeout;
        let mut silence = "no answer from the board";
        while let Some(line) = self.read_line(deadline)? {
            if line == expected {
                return Ok(());
            } else if beginnings.iter().any(|beginning| line.starts_with(beginning)) {
                let problem =
                    format!("the board says \"{line}\", but the host says \"{expected}\"");
                return Err(Trouble::Temporary(problem));
            } else if line.starts_with(protocol::ERROR) {
                return Err(Trouble::Temporary(format!("the board says \"{line}\"")));
            } else if capacity_in(&line).is_some() {
                // It may also be a late reply to a Ctrl-C, so the wait continues.
                silence = "no answer from the board, which seems to have restarted";
            }
        }
        Err(Trouble::Temporary(silence.to_owned()))
    }

    /// A start bit, eight data bits and a stop bit for each byte.
    fn wire_time(&self, bytes: usize) -> Duration {
        Duration::from_secs(10 * bytes as u64) / self.baud
    }

    /// The next line without its end, or `None` at the deadline.
    fn read_line(&mut self, deadline: Instant) -> Result<Option<String>, String> {
        while Instant::now() < deadline {
            // It reads in small pieces, so that endless noise cannot delay the deadline.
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

fn exists(path: &str) -> bool {
    let name = path.trim_start_matches(r"\\.\");
    let is_listed = |ports: Vec<serialport::SerialPortInfo>| {
        ports.iter().any(|port| port.port_name.eq_ignore_ascii_case(name))
    };
    if cfg!(windows) {
        serialport::available_ports().is_ok_and(is_listed)
    } else {
        Path::new(path).exists()
    }
}

fn lost(error: impl std::fmt::Display) -> String {
    format!("lost the port ({error}); was the board unplugged?")
}

/// The capacity in a `Ready` line, which may follow the noise of a reset.
fn capacity_in(line: &str) -> Option<Size> {
    let (_, capacity) = line.split_once(protocol::READY)?.1.split_once(protocol::CAPACITY)?;
    parse_size(capacity).filter(|&size| !sides(size).contains(&0))
}

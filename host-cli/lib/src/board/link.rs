//! The host's end of the serial protocol. Every wait has a deadline.

use std::io::{self, BufRead as _, BufReader, Read as _};
use std::thread;
use std::time::{Duration, Instant};

use dungeon_core::{Size, protocol};

use super::ports::Place;
use super::serial::Serial;
use crate::dungeon::map::{cube, parse_size, sides};

/// A board that is still booting misses a Ctrl-C, so it is sent again this often.
const SYNC_INTERVAL: Duration = Duration::from_millis(500);

/// How often a port that has gone away is looked for.
const REOPEN_INTERVAL: Duration = Duration::from_millis(50);

/// The progress is told after this many bytes.
const CHUNK: usize = 128;
/// This is several times the longest route. A longer line is noise.
const LONGEST_LINE: usize = 1 << 20;

// These are the guesses at why no answer has come.
const HAS_STOPPED: &str = "it may have stopped";
const HAS_RESTARTED: &str = "it seems to have restarted";
const HOLDS_A_BYTE_BACK: &str =
    "its `Ready` came late, so it may hold a byte back until the next one comes";

/// Why a reply was not the expected one.
pub enum Trouble {
    /// Another try may help. That holds for a lost port too: a Pico may only have restarted.
    Temporary(String),
    /// The port does not work any more.
    Permanent(String),
}

pub struct Link {
    place: Place,
    /// `None` after it has gone away.
    port: Option<BufReader<Serial>>,
    baud: u32,
    /// How long the board may take, in addition to the time that the bytes spend on the wire.
    pub(super) timeout: Duration,
    line: Vec<u8>,
    /// When the last byte sent will have left the wire.
    sent_by: Instant,
    /// How many Ctrl-Cs may still get their `Ready`.
    unanswered: usize,
}

impl Link {
    pub fn open(place: Place, baud: u32, timeout: Duration) -> Result<Self, String> {
        let serial = Serial::open(place.path(), baud)?;
        Ok(Self {
            place,
            port: Some(BufReader::new(serial)),
            baud,
            timeout,
            line: Vec::new(),
            sent_by: Instant::now(),
            unanswered: 0,
        })
    }

    /// Brings the board to the start of a batch, and gives its capacity. A port that goes away
    /// has the timeout to come back.
    pub fn sync(&mut self) -> Result<Size, String> {
        let mut deadline = None;
        loop {
            let problem = match self.restart() {
                Ok(capacity) => return Ok(capacity),
                Err(Trouble::Temporary(problem)) => problem,
                Err(Trouble::Permanent(problem)) => return Err(problem),
            };
            let deadline = *deadline.get_or_insert(Instant::now() + self.timeout);
            if Instant::now() >= deadline {
                return Err(format!("{problem}; was the board unplugged?"));
            }
            thread::sleep(REOPEN_INTERVAL);
        }
    }

    /// The only temporary trouble here is a lost port.
    fn restart(&mut self) -> Result<Size, Trouble> {
        self.drop_input()?;
        let mut deadline = Instant::now() + self.timeout;
        let mut unconfirmed = None;
        while Instant::now() < deadline {
            self.send(&[protocol::RESTART], |_| {})?;
            let Some(size) = self.read_capacity(Instant::now() + SYNC_INTERVAL)? else {
                self.unanswered += 1;
                continue;
            };
            // A damaged digit never gives a cube. Any other size has to come twice.
            if size == cube(size.levels) || unconfirmed == Some(size) {
                return Ok(size);
            }
            if unconfirmed.is_none() {
                deadline = Instant::now() + self.timeout;
            }
            unconfirmed = Some(size);
        }
        let baud = self.baud;
        let problem = match unconfirmed {
            Some(size) => format!(
                "the board gave its capacity as {size}, but did not say so again; \
                 that line may be damaged"
            ),
            None => format!("no reply at {baud} baud; the board may not have the dungeon firmware"),
        };
        Err(Trouble::Permanent(silence(&problem)))
    }

    /// Forgets all that the board has sent so far.
    fn drop_input(&mut self) -> Result<(), Trouble> {
        let port = self.port()?;
        port.consume(port.buffer().len());
        port.get_ref().drop_input().map_err(|error| self.lose(error))?;
        self.line.clear();
        self.unanswered = 0;
        Ok(())
    }

    /// Opens the port again, if it has gone away.
    fn port(&mut self) -> Result<&mut BufReader<Serial>, Trouble> {
        let port = match self.port.take() {
            Some(port) => port,
            None => {
                let path = self.place.find_again().map_err(Trouble::Temporary)?;
                let serial = Serial::open(&path, self.baud).map_err(Trouble::Temporary)?;
                BufReader::new(serial)
            }
        };
        Ok(self.port.insert(port))
    }

    /// Closes the port at once. While it is open, Linux cannot give its name to the board again.
    fn lose(&mut self, error: impl std::fmt::Display) -> Trouble {
        self.port = None;
        Trouble::Temporary(format!("lost the port ({error})"))
    }

    fn read_capacity(&mut self, deadline: Instant) -> Result<Option<Size>, Trouble> {
        while let Some(line) = self.read_line(deadline)? {
            if let capacity @ Some(_) = capacity_in(&line) {
                return Ok(capacity);
            }
        }
        Ok(None)
    }

    /// Tells `progress` the percentage sent, as it goes.
    pub fn send(&mut self, bytes: &[u8], mut progress: impl FnMut(usize)) -> Result<(), Trouble> {
        self.sent_by = Instant::now() + self.wire_time(bytes.len());
        // The system takes more only when its buffer of a few KiB is nearly empty.
        let timeout = self.timeout + self.wire_time(4096);
        for (index, chunk) in bytes.chunks(CHUNK).enumerate() {
            match self.port()?.get_mut().write_within(chunk, timeout) {
                Ok(()) => {}
                Err(error) if error.kind() == io::ErrorKind::TimedOut => {
                    let problem = "the board does not accept more bytes";
                    return Err(Trouble::Permanent(problem.to_owned()));
                }
                Err(error) => return Err(self.lose(error)),
            }
            progress((index * CHUNK + chunk.len()) * 100 / bytes.len());
        }
        Ok(())
    }

    /// Waits for a line that begins with one of `beginnings`, which has to be `expected`.
    pub fn expect(&mut self, beginnings: &[&str], expected: &str) -> Result<(), Trouble> {
        let deadline =
            self.sent_by.max(Instant::now()) + self.wire_time(expected.len()) + self.timeout;
        let mut guess = HAS_STOPPED;
        while let Some(line) = self.read_line(deadline)? {
            if line == expected {
                self.unanswered = 0;
                return Ok(());
            } else if beginnings.iter().any(|beginning| line.starts_with(beginning)) {
                let problem =
                    format!("the board says \"{line}\", but the host says \"{expected}\"");
                return Err(Trouble::Temporary(problem));
            } else if line.starts_with(protocol::ERROR) {
                return Err(Trouble::Temporary(format!("the board says \"{line}\"")));
            } else if capacity_in(&line).is_some() {
                // The answer may still follow a late reply to a Ctrl-C, so the wait continues.
                guess = if self.unanswered == 0 { HAS_RESTARTED } else { HOLDS_A_BYTE_BACK };
                self.unanswered = self.unanswered.saturating_sub(1);
            }
        }
        Err(Trouble::Temporary(silence(&format!("no answer from the board; {guess}"))))
    }

    /// A start bit, eight data bits and a stop bit for each byte.
    fn wire_time(&self, bytes: usize) -> Duration {
        Duration::from_secs(10 * bytes as u64) / self.baud
    }

    /// The next line without its end, or `None` at the deadline.
    pub(super) fn read_line(&mut self, deadline: Instant) -> Result<Option<String>, Trouble> {
        while Instant::now() < deadline {
            // The pieces are small, so that endless noise cannot delay the deadline.
            let mut piece = Vec::new();
            match self.port()?.take(16).read_until(b'\n', &mut piece) {
                Ok(0) => return Err(self.lose("it was closed")),
                Err(error) if error.kind() != io::ErrorKind::TimedOut => {
                    return Err(self.lose(error));
                }
                _ => self.line.append(&mut piece),
            }
            if self.line.ends_with(b"\n") || self.line.len() > LONGEST_LINE {
                let line = std::mem::take(&mut self.line);
                return Ok(Some(String::from_utf8_lossy(&line).trim().to_owned()));
            }
        }
        Ok(None)
    }
}

fn silence(problem: &str) -> String {
    format!("{problem}, or another program may be reading the port")
}

/// The capacity in a `Ready` line, which may follow the noise of a reset.
pub(super) fn capacity_in(line: &str) -> Option<Size> {
    let (_, after_ready) = line.split_once(protocol::READY)?;
    let (_, capacity) = after_ready.split_once(protocol::CAPACITY)?;
    parse_size(capacity).filter(|&size| !sides(size).contains(&0))
}

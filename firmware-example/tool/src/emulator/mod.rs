//! An emulated board: its serial port, and a probe on its memory. It runs until it is dropped.

mod guard;
mod log;
mod pico;
mod qemu;
mod renode;

use std::fs;
use std::io::{BufRead as _, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
pub use guard::Guard;
use log::Log;
pub use log::Message;
use tempfile::TempDir;

use crate::boards::{Board, Kind};
use crate::commands::install;
use crate::image::Image;

/// This limit exists only so that a broken emulator gives an error and not a hang.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// The address of a function has this bit set, and the address of its first instruction has not.
const THUMB_BIT: u32 = 1;

/// What a debug probe does for a real board.
pub trait Probe {
    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>>;

    fn write(&mut self, address: u32, word: u32) -> Result<()>;

    /// Continues at `address`, with `argument` in r0 to r3. The core will halt at `until`.
    fn jump(&mut self, address: u32, argument: u32, until: u32) -> Result<()>;

    fn wait_for_halt(&mut self) -> Result<()>;

    /// Continues after the halt.
    fn resume(&mut self) -> Result<()>;

    /// Runs one of the emulator's own commands.
    fn command(&mut self, command: &str) -> Result<String>;
}

/// What each emulator's module gives.
struct Started {
    process: Guard,
    to_board: Box<dyn Write + Send>,
    from_board: Box<dyn Read + Send>,
    /// `None` if the user's debugger has its place.
    probe: Option<Box<dyn Probe>>,
}

pub struct Emulator {
    input: Sender<Vec<u8>>,
    lines: Receiver<String>,
    probe: Option<Box<dyn Probe>>,
    log: Log,
    _process: Guard,
    folder: TempDir,
}

impl Emulator {
    /// Installs the board's emulator if it is missing.
    pub fn install(board: &Board) -> Result<()> {
        match kind(board)? {
            Kind::Qemu { .. } => install(&["qemu-system-arm"]),
            Kind::Renode { .. } => install(&["renode"]),
            Kind::Pico => pico::install(),
        }
    }

    /// With `for_debugger`, QEMU waits for one on [`socket`](Self::socket).
    pub fn start(image: &Image, for_debugger: bool) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let started = match kind(image.board)? {
            Kind::Qemu { machine, serial } => {
                qemu::start(image, machine, serial, folder.path(), for_debugger)
            }
            Kind::Renode { platform } => renode::start(image, platform, folder.path()),
            Kind::Pico => pico::start(image, folder.path()),
        };
        let Started { process, mut to_board, from_board, probe } =
            started.with_context(|| last_words(folder.path()))?;

        let (input, waiting) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || waiting.iter().try_for_each(|bytes| to_board.write_all(&bytes)));
        let lines = lines_of(from_board);
        Ok(Self { input, lines, probe, log: Log::new(image)?, _process: process, folder })
    }

    pub fn socket(&self) -> PathBuf {
        socket_in(self.folder.path())
    }

    /// What is sent here goes to the board's serial port.
    pub fn input(&self) -> Sender<Vec<u8>> {
        self.input.clone()
    }

    /// Does not wait. If the emulator has ended, reading reports that.
    pub fn send(&self, bytes: impl AsRef<[u8]>) {
        let _ = self.input.send(bytes.as_ref().to_vec());
    }

    /// The board's next line with its end, or `None` if it does not come in time.
    pub fn line_within(&self, time: Duration) -> Result<Option<String>> {
        match self.lines.recv_timeout(time) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!(last_words(self.folder.path())),
        }
    }

    pub fn probe(&mut self) -> Result<&mut (dyn Probe + 'static)> {
        self.probe.as_deref_mut().context("the debugger has the probe")
    }

    /// The messages since the last call.
    pub fn log(&mut self) -> Result<Vec<Message>> {
        self.log.read(self.probe.as_deref_mut().context("the debugger has the probe")?)
    }
}

fn kind(board: &Board) -> Result<Kind> {
    board.emulator.with_context(|| format!("there is no emulator for {}", board.name))
}

/// Reads on a thread, so that every wait can have a deadline. Each line has its end.
fn lines_of(source: Box<dyn Read + Send>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    let mut lines = BufReader::new(source).split(b'\n').map_while(Result::ok);
    thread::spawn(move || {
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned() + "\n"))
    });
    receiver
}

fn socket_in(folder: &Path) -> PathBuf {
    folder.join("probe")
}

fn errors_in(folder: &Path) -> PathBuf {
    folder.join("errors")
}

fn last_words(folder: &Path) -> String {
    let errors = fs::read_to_string(errors_in(folder)).unwrap_or_default();
    format!("the emulator has stopped\n{errors}").trim_end().to_owned()
}

fn from_hex(digits: &str) -> Result<Vec<u8>> {
    let byte = |pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?);
    digits.as_bytes().chunks(2).map(byte).collect()
}

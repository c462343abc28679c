//! An emulated board: its serial port, and a probe on its memory. It runs until it is dropped.
//!
//! Each emulator is a program of its own, and has a module here that starts it. All give the same
//! two things:
//!
//! - The *port* carries bytes to and from the firmware. Threads serve it, so no call waits for it.
//! - The *probe* does what a debug probe does. Through it, `log` reads the firmware's `defmt` log.
//!
//! A chip *stops* when it resets itself or locks up. The [`Mode`] says what happens then.

mod events;
mod gdb;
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

use anyhow::{Context as _, Result, anyhow, bail};
pub use guard::Guard;
use log::Log;
pub use log::{Message, place_of_error};
pub use qemu::tells_of_lock_up;
use tempfile::TempDir;

use crate::boards::{Board, Kind};
use crate::commands::install;
use crate::image::Image;

/// This limit exists only so that a broken emulator gives an error and not a hang.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// The address of a function has this bit set, and the address of its first instruction has not.
const THUMB_BIT: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// After a reset the chip boots again, as a real one does.
    LikeABoard,
    /// The chip stays as it was at the reset, so that its log can still be read.
    StopAtReset,
    /// QEMU waits for the user's debugger on [`Emulator::socket`]. There is no probe.
    ForDebugger,
}

/// Why a chip does not run any more.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    Reset,
    /// The core has had a fault that it cannot handle, such as one that leaves it no stack.
    LockUp,
}

/// What a debug probe does for a real board.
pub trait Probe {
    /// `None` while the chip runs. This is for [`Mode::StopAtReset`].
    fn stop(&mut self) -> Result<Option<Stop>>;

    fn program_counter(&mut self) -> Result<u32>;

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
    /// The error says why the image has no log that can be read.
    log: Result<Log>,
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

    /// Refuses a user's image that may be right, and still not run in the board's emulator.
    pub fn check_can_run(image: &Image) -> Result<()> {
        let is_from_the_example = image.find_symbol(|name| name == "_flash_start").is_ok();
        if is_from_the_example || matches!(kind(image.board)?, Kind::Qemu { .. }) {
            return Ok(());
        }
        bail!(
            "the emulator of {} has only the parts of the chip that firmware-example uses, so it \
             boots only an image that is built from that example; QEMU's boards take any image",
            image.board.name
        )
    }

    pub fn start(image: &Image, mode: Mode) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let started = match kind(image.board)? {
            Kind::Qemu { machine, serial } => {
                qemu::start(image, machine, serial, folder.path(), mode)
            }
            Kind::Renode { platform } => renode::start(image, platform, folder.path(), mode),
            Kind::Pico => pico::start(image, folder.path(), mode),
        };
        let Started { process, to_board, from_board, probe } =
            started.with_context(|| last_words(folder.path()))?;

        let input = sender_to(to_board);
        let lines = lines_of(from_board);
        Ok(Self { input, lines, probe, log: Log::new(image), _process: process, folder })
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

    /// QEMU ends when its core locks up. This tells that from any other end of an emulator.
    pub fn has_ended_in_lock_up(&self) -> bool {
        tells_of_lock_up(&last_words(self.folder.path()))
    }

    /// The messages since the last call. An image with no log has none.
    pub fn log(&mut self) -> Result<Vec<Message>> {
        match (&mut self.log, &mut self.probe) {
            (Ok(log), Some(probe)) => log.read(probe.as_mut()),
            _ => Ok(Vec::new()),
        }
    }

    /// The messages that were in the chip's buffer when the log was last read, or else the reason
    /// why it cannot be read.
    pub fn end_of_log(&self) -> Result<Vec<Message>> {
        anyhow::ensure!(self.probe.is_some(), "the debugger has the probe");
        self.log.as_ref().map(Log::end).map_err(|reason| anyhow!("{reason:#}"))
    }
}

fn kind(board: &Board) -> Result<Kind> {
    board.emulator.with_context(|| format!("there is no emulator for {}", board.name))
}

/// Writes on a thread, so that a reader that has stopped holds nothing else up.
pub fn sender_to(mut sink: impl Write + Send + 'static) -> Sender<Vec<u8>> {
    let (sender, waiting) = mpsc::channel::<Vec<u8>>();
    thread::spawn(move || waiting.iter().try_for_each(|bytes| sink.write_all(&bytes)));
    sender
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

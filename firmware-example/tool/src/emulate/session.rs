//! An emulator under watch. Each wait goes through [`Session::poll`], which fails if the chip stops.

use std::fmt;
use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use dungeon_boards::emulator::{Emulator, Stop};
use dungeon_core::protocol::{READY, RESTART};

use super::Options;

/// How soon a signal or a stop is noticed, and how often the log is read.
pub const POLL: Duration = Duration::from_millis(50);

/// What the firmware has done wrong. Any other error is not the firmware's.
#[derive(Debug)]
pub enum Fault {
    /// The text says what it has replied, and what is right.
    Wrong(String),
    Stop(Stop),
    Silence,
}

/// An error has to have this. The user sees the report in its place.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

pub struct Session<'a> {
    pub emulator: Emulator,
    pub options: &'a Options,
    /// How far the run has come, such as `case 2 of a.in`.
    pub place: String,
    /// The last line that the firmware has sent.
    pub last_line: Option<String>,
    signal: &'a AtomicUsize,
}

impl<'a> Session<'a> {
    pub fn new(emulator: Emulator, options: &'a Options, signal: &'a AtomicUsize) -> Self {
        Self { emulator, options, place: "before `Ready`".to_owned(), last_line: None, signal }
    }

    /// Gives all that the firmware sends up to its `Ready`. Bytes for it may be lost before that.
    pub fn boot(&mut self) -> Result<String> {
        let began = Instant::now();
        let mut greeting = String::new();
        loop {
            ensure!(began.elapsed() < self.options.time_for_boot(), Fault::Silence);
            let Some(line) = self.poll()? else { continue };
            greeting += &line;
            if line.contains(READY) {
                self.place = "after `Ready`".to_owned();
                return Ok(greeting);
            }
        }
    }

    /// The board's next line, if one comes soon.
    pub fn poll(&mut self) -> Result<Option<String>> {
        ensure!(self.signal.load(Ordering::SeqCst) == 0, "interrupted");
        let polled = self.line_or_stop();
        if polled.is_err() && self.emulator.has_ended_in_lock_up() {
            bail!(Fault::Stop(Stop::LockUp));
        }
        polled
    }

    fn line_or_stop(&mut self) -> Result<Option<String>> {
        let line = self.emulator.line_within(POLL)?;
        // The log is read before a reply goes on, so the next case cannot fill its small buffer.
        self.read_log();
        if line.is_some() {
            self.last_line.clone_from(&line);
        } else if !self.options.gdb
            && let Some(stop) = self.emulator.probe()?.stop()?
        {
            bail!(Fault::Stop(stop));
        }
        Ok(line)
    }

    /// Even a log that nobody sees is read, because some loggers drop what does not fit.
    pub fn read_log(&mut self) {
        // A log that the firmware has damaged is no reason to end, or to drop a line. If the
        // emulator itself has failed, the next wait for a line says so.
        let messages = self.emulator.log().unwrap_or_default();
        if self.options.log {
            for message in messages {
                eprintln!("{}", printable(&message.to_string()));
            }
        }
    }

    /// Sends all of `source` to the board. The thread counts the Ctrl-Cs in it.
    pub fn forward(&self, mut source: impl Read + Send + 'static) -> JoinHandle<usize> {
        let board = self.emulator.input();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            let mut restarts = 0;
            while let Ok(count @ 1..) = source.read(&mut buffer) {
                restarts += buffer[..count].iter().filter(|&&byte| byte == RESTART).count();
                let _ = board.send(buffer[..count].to_vec());
            }
            restarts
        })
    }
}

/// The firmware's `text`, with all escaped that a terminal would take for a command.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\n' | '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

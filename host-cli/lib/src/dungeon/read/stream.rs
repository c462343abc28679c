//! Where input comes from: a file, which has all its bytes, or a pipe or a terminal.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, IsTerminal as _, Read};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::waiting::{can_wait, has_input_within, standard_input};
use crate::error::Error;
use crate::terminal::escape::name_of;

/// How long a read may wait before it gives `WouldBlock`. `None` is for ever. The value is shared,
/// because the decoder of UTF-16 owns the reader.
pub(super) type Patience = Rc<Cell<Option<Duration>>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// A file, or bytes in memory.
    Whole,
    /// Or a socket or a device. Its input may never end.
    Pipe,
    Terminal,
}

/// A stream of bytes, and its name in messages.
pub struct Stream {
    pub name: String,
    pub bytes: Box<dyn Read>,
    pub(super) source: Source,
    pub(super) patience: Patience,
}

impl Stream {
    /// Reading `bytes` must never wait.
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        let (name, bytes) = (name.to_owned(), Box::new(bytes));
        Self { name, bytes, source: Source::Whole, patience: Patience::default() }
    }

    pub fn file(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Error::of_file(path, error))?;
        Ok(Self::of_open_file(&name_of(path), file))
    }

    /// `io::stdin` is not used, because its buffer would hide input that has come.
    pub fn standard_input() -> Result<Self, Error> {
        let file = standard_input().map_err(|error| Error::of("<stdin>", error))?;
        Ok(Self::of_open_file("<stdin>", file))
    }

    fn of_open_file(name: &str, file: File) -> Self {
        if !can_wait(&file) {
            // The look for a byte order mark then takes whole pages, and later reads stay aligned.
            return Self::new(name, io::BufReader::new(file));
        }
        let source = if file.is_terminal() { Source::Terminal } else { Source::Pipe };
        let patience = Patience::default();
        let reader = Waiting { file, patience: Rc::clone(&patience) };
        Self { source, patience, ..Self::new(name, reader) }
    }
}

struct Waiting {
    file: File,
    patience: Patience,
}

impl Read for Waiting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.patience.get() {
            Some(time) if !has_input_within(&self.file, time)? => {
                Err(io::ErrorKind::WouldBlock.into())
            }
            // Only `io::stdin` gives the letters of a Windows console as UTF-8.
            _ if cfg!(windows) && self.file.is_terminal() => io::stdin().read(buffer),
            _ => self.file.read(buffer),
        }
    }
}

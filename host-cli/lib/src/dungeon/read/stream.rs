//! Where input comes from, and its bytes as UTF-8, a block at a time.

use std::fs::File;
use std::io::{self, IsTerminal as _, Read};
use std::path::Path;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::system;
use crate::error::Error;
use crate::terminal::escape::name_of;

/// A block is large enough to make system calls rare, and small enough to stay in the cache.
const BLOCK: usize = 128 * 1024;
const HEAD: usize = 8 * 1024;

/// A writer may keep a pipe open, or never stop, after it has written all that we need.
const PIPE_TIME_FOR_THE_REST: Duration = Duration::from_secs(1);

/// A stream of bytes, and its name in messages.
pub struct Stream {
    pub name: String,
    pub bytes: Box<dyn Read>,
    /// The pipe or the terminal behind `bytes`, which can be asked whether input has come. A plain
    /// file has all its input from the start.
    live: Option<File>,
}

impl Stream {
    /// Reading `bytes` must never wait.
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        Self { name: name.to_owned(), bytes: Box::new(bytes), live: None }
    }

    pub fn file(path: &Path) -> Result<Self, Error> {
        Self::open(&name_of(path), File::open(path))
    }

    /// `io::stdin` is not used, because its buffer would hide input that has come.
    pub fn standard_input() -> Result<Self, Error> {
        Self::open("<stdin>", system::standard_input())
    }

    fn open(name: &str, file: io::Result<File>) -> Result<Self, Error> {
        let failed = |cause| Error::machine(name, cause);
        let file = file.map_err(failed)?;
        if system::is_plain_file(&file) {
            // The look for a byte order mark then takes whole pages, and later reads stay aligned.
            return Ok(Self::new(name, io::BufReader::new(file)));
        }
        let live = Some(file.try_clone().map_err(failed)?);
        // Only `io::stdin` gives the letters of a Windows console as UTF-8.
        let is_console = cfg!(windows) && file.is_terminal();
        let bytes: Box<dyn Read> = if is_console { Box::new(io::stdin()) } else { Box::new(file) };
        Ok(Self { name: name.to_owned(), bytes, live })
    }
}

/// The system copies faster to the start of a cache line.
#[repr(align(64))]
struct Block([u8; BLOCK]);

/// A stream that is being read.
pub(super) struct Blocks {
    utf8: Box<dyn Read>,
    live: Option<File>,
    block: Box<Block>,
    /// The bytes of the block from `next` up to `end` are unread.
    next: usize,
    end: usize,
    /// The beginning of the input, which is kept to explain an error.
    pub head: Vec<u8>,
    pub has_ended: bool,
}

impl Blocks {
    pub fn new(stream: Stream) -> Self {
        // A terminal gives more input after its end. A chain remembers the end.
        let bytes = stream.bytes.chain(io::empty());
        // UTF-16 with a byte order mark becomes UTF-8. Anything else is not changed.
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
        Self {
            utf8: Box::new(utf8),
            live: stream.live,
            block: Box::new(Block([0; BLOCK])),
            next: 0,
            end: 0,
            head: Vec::new(),
            has_ended: false,
        }
    }

    /// For how long the rest may be read. `None` means to its end.
    pub fn time_for_the_rest(&self) -> Option<Duration> {
        let is_terminal = self.live.as_ref()?.is_terminal();
        Some(if is_terminal { Duration::ZERO } else { PIPE_TIME_FOR_THE_REST })
    }

    #[inline(always)]
    pub fn unread(&self) -> &[u8] {
        &self.block.0[self.next..self.end]
    }

    #[inline(always)]
    pub fn leave_unread(&mut self, count: usize) {
        self.next = self.end - count;
    }

    /// Reads the next block, after all of this one has been used. Says `false` if nothing has come
    /// within `patience`. With no `patience`, it waits for as long as that takes.
    ///
    /// If all that has come is a part of a UTF-16 character, the decoder waits for the rest of it.
    pub fn refill(&mut self, patience: Option<Duration>) -> io::Result<bool> {
        self.next = 0;
        self.end = 0;
        if let Some(live) = &self.live
            && let Some(time) = patience
            && !system::has_input_within(live, time)?
        {
            return Ok(false);
        }
        self.end = self.utf8.read(&mut self.block.0)?;
        self.has_ended = self.end == 0;
        let room_in_head = HEAD - self.head.len();
        self.head.extend(self.block.0[..self.end].iter().take(room_in_head));
        Ok(true)
    }
}

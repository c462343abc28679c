//! The input's bytes as UTF-8, a block at a time.

use std::io::{self, Read};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::stream::Patience;

/// A block is large enough to make system calls rare, and small enough to stay in the cache.
const BLOCK: usize = 128 * 1024;
const HEAD: usize = 8 * 1024;

/// The system copies faster to the start of a cache line.
#[repr(align(64))]
struct Aligned([u8; BLOCK]);

pub struct Buffer {
    reader: Box<dyn Read>,
    patience: Patience,
    bytes: Box<Aligned>,
    next: usize,
    end: usize,
    /// The beginning of the input.
    pub head: Vec<u8>,
    pub has_ended: bool,
}

impl Buffer {
    pub fn new(reader: Box<dyn Read>, patience: Patience) -> Self {
        // A terminal gives more input after its end. A chain remembers the end.
        let reader = reader.chain(io::empty());
        // UTF-16 with a byte order mark becomes UTF-8. Anything else is not changed.
        let reader = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader));
        let bytes = Box::new(Aligned([0; BLOCK]));
        Self { reader, patience, bytes, next: 0, end: 0, head: Vec::new(), has_ended: false }
    }

    #[inline(always)]
    pub fn unread(&self) -> &[u8] {
        &self.bytes.0[self.next..self.end]
    }

    #[inline(always)]
    pub fn leave_unread(&mut self, count: usize) {
        self.next = self.end - count;
    }

    /// Reads the next block, after all of this one has been used. Says `false` if nothing has come
    /// within `patience`.
    pub fn refill(&mut self, patience: Option<Duration>) -> io::Result<bool> {
        self.patience.set(patience);
        (self.next, self.end) = (0, 0);
        match self.reader.read(&mut self.bytes.0) {
            Ok(count) => (self.end, self.has_ended) = (count, count == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.kind() == io::ErrorKind::WouldBlock && patience.is_some() => {
                return Ok(false);
            }
            Err(error) => return Err(error),
        }
        let block = &self.bytes.0[..self.end];
        self.head.extend(block.iter().take(HEAD - self.head.len()));
        Ok(true)
    }
}

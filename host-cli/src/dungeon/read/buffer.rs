//! The input's bytes as UTF-8, a block at a time, with a little memory of what came before.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
const BLOCK: usize = 128 * 1024;
/// How much of the block before is kept, so that the current line can be seen from its start.
const KEPT: usize = 256;
const HEAD: usize = 8 * 1024;

/// The system copies faster to the start of a cache line.
#[repr(align(64))]
struct Aligned([u8; KEPT + BLOCK]);

pub struct Buffer {
    reader: Box<dyn Read>,
    bytes: Box<Aligned>,
    next: usize,
    end: usize,
    /// The beginning of the input.
    pub head: Vec<u8>,
    pub has_ended: bool,
}

impl Buffer {
    pub fn new(reader: Box<dyn Read>) -> Self {
        // A terminal gives more input after its end. A chain remembers the end.
        let reader = reader.chain(io::empty());
        // UTF-16 with a byte order mark becomes UTF-8. Anything else is not changed.
        let reader = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader));
        let bytes = Box::new(Aligned([0; KEPT + BLOCK]));
        Self { reader, bytes, next: KEPT, end: KEPT, head: Vec::new(), has_ended: false }
    }

    #[inline(always)]
    pub fn unread(&self) -> &[u8] {
        &self.bytes.0[self.next..self.end]
    }

    #[inline(always)]
    pub fn leave_unread(&mut self, count: usize) {
        self.next = self.end - count;
    }

    /// Reads the next block, after all of this one has been used.
    pub fn refill(&mut self) -> io::Result<()> {
        self.bytes.0.copy_within(self.end - KEPT..self.end, 0);
        (self.next, self.end) = (KEPT, KEPT);
        match self.reader.read(&mut self.bytes.0[KEPT..]) {
            Ok(count) => (self.end, self.has_ended) = (KEPT + count, count == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        let block = &self.bytes.0[KEPT..self.end];
        self.head.extend(block.iter().take(HEAD - self.head.len()));
        Ok(())
    }

    /// Reads up to the end of the current line, and gives all of that line if it is short.
    pub fn finish_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let before = &self.bytes.0[self.next - KEPT..self.next];
        let mut line = match before.iter().rposition(is_line_end) {
            Some(last_end) if last_end + 1 < KEPT => before[last_end + 1..].to_vec(),
            _ => return Ok(None),
        };
        while line.len() < KEPT {
            match self.unread().first() {
                None if !self.has_ended => self.refill()?,
                Some(byte) if !is_line_end(byte) => {
                    line.push(*byte);
                    self.next += 1;
                }
                _ => return Ok(Some(line)),
            }
        }
        Ok(None)
    }
}

//! Reads the `defmt` log out of the RTT buffer, as a debug probe does.

use std::fmt;

use anyhow::{Context as _, Result, bail, ensure};
use defmt_decoder::{DecodeError, Frame, Locations, Table};

use super::Probe;
use crate::image::Image;

/// The first channel follows the header of the RTT block. It has five words: its name, its buffer,
/// that buffer's size, the offset up to which it is written, and the offset up to which it is read.
const HEADER_BYTES: u32 = 24;
const CHANNEL_BYTES: u32 = 20;
const PLACE_OF_READ_OFFSET: u32 = 16;

/// The header begins with this once the firmware has set it up, and until a bug overwrites it.
const SIGNATURE: &[u8] = b"SEGGER RTT";

/// No chip here has more RAM, so a larger buffer means that a bug has overwritten its size.
const MOST_BYTES: u32 = 1 << 20;

/// This byte ends each message, and stands nowhere else.
const END: u8 = 0;

#[derive(Debug)]
pub struct Message {
    /// In the form that the firmware has chosen. It is empty if the log has no times.
    pub time: String,
    pub level: &'static str,
    pub text: String,
    /// See [`place_of_error`].
    pub place: Option<String>,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.time.is_empty() {
            write!(f, "{:>11} ", self.time)?;
        }
        write!(f, "{:5} {}", self.level, self.text)
    }
}

pub struct Log {
    table: Table,
    places: Locations,
    /// The address of the RTT block.
    block: u32,
    /// The beginning of a message that the board was still writing.
    unfinished: Vec<u8>,
    /// The whole ring buffer at the last reading, from its oldest byte to its newest.
    ring: Vec<u8>,
}

impl Log {
    pub fn new(image: &Image) -> Result<Self> {
        let table = Table::parse(&image.elf)?.context("the image does not use defmt")?;
        let block = image.find_symbol(|name| name == "_SEGGER_RTT");
        let (block, _) = block.ok().context("the image does not send it over RTT")?;
        ensure!(table.encoding().can_recover(), "the image has defmt's feature `encoding-raw`");
        // An image with no debug information has no places.
        let places = table.get_locations(&image.elf).unwrap_or_default();
        Ok(Self { table, places, block, unfinished: Vec::new(), ring: Vec::new() })
    }

    /// The messages since the last call.
    pub fn read(&mut self, probe: &mut dyn Probe) -> Result<Vec<Message>> {
        self.fetch(probe)?;
        let last_end = self.unfinished.iter().rposition(|&byte| byte == END);
        let whole = last_end.map_or(0, |last| last + 1);
        let bytes: Vec<u8> = self.unfinished.drain(..whole).collect();
        Ok(self.decode(&bytes))
    }

    /// The newest messages. They are whole even if the firmware has logged more than its buffer
    /// holds between two readings, where [`read`](Self::read) may miss the very last.
    pub fn end(&self) -> Vec<Message> {
        // The oldest message may have lost its beginning.
        let first_end = self.ring.iter().position(|&byte| byte == END);
        self.decode(&self.ring[first_end.unwrap_or(0)..])
    }

    /// Takes the new bytes out of the board's ring buffer.
    fn fetch(&mut self, probe: &mut dyn Probe) -> Result<()> {
        let block = probe.read(self.block, HEADER_BYTES + CHANNEL_BYTES)?;
        if !block.starts_with(SIGNATURE) {
            return Ok(());
        }
        let (words, _) = block.as_chunks();
        let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
        let [.., buffer, size, written, read] = words[..] else { bail!("a short read") };
        let is_possible = size <= MOST_BYTES && buffer.checked_add(size).is_some();
        let is_set_up = is_possible && written < size && read < size;
        if !is_set_up || written == read {
            return Ok(());
        }
        let mut ring = probe.read(buffer, size)?;
        ensure!(ring.len() == size as usize, "a short read");
        probe.write(self.block + HEADER_BYTES + PLACE_OF_READ_OFFSET, written)?;
        ring.rotate_left(written as usize);
        let old_bytes = (read + size - written) % size;
        self.unfinished.extend(&ring[old_bytes as usize..]);
        self.ring = ring;
        Ok(())
    }

    fn decode(&self, bytes: &[u8]) -> Vec<Message> {
        let mut decoder = self.table.new_stream_decoder();
        decoder.received(bytes);
        let mut messages = Vec::new();
        loop {
            match decoder.decode() {
                Ok(frame) => messages.push(self.message_of(&frame)),
                Err(DecodeError::Malformed) => {
                    let text = "(messages were lost)".to_owned();
                    messages.push(Message {
                        time: String::new(),
                        level: "warn",
                        text,
                        place: None,
                    });
                }
                Err(DecodeError::UnexpectedEof) => return messages,
            }
        }
    }

    fn message_of(&self, frame: &Frame<'_>) -> Message {
        Message {
            time: frame.display_timestamp().map(|time| time.to_string()).unwrap_or_default(),
            level: frame.level().map_or("", |level| level.as_str()),
            text: frame.display_message().to_string(),
            place: place_of_error(frame, &self.places),
        }
    }
}

/// The file and the line that have logged an error. The text of `defmt::assert!` lacks them.
pub fn place_of_error(frame: &Frame<'_>, places: &Locations) -> Option<String> {
    frame.level().filter(|level| level.as_str() == "error")?;
    let place = places.get(&frame.index())?;
    Some(format!("{}:{}", place.file.display(), place.line))
}

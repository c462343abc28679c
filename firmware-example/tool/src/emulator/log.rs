//! Reads the `defmt` log out of the RTT buffer, as a debug probe does.

use anyhow::{Context as _, Result};
use defmt_decoder::{DecodeError, Frame, Table};

use super::Probe;
use crate::image::Image;

/// The first channel follows the header of the RTT block. It has five words: its name, its buffer,
/// that buffer's size, the offset up to which it is written, and the offset up to which it is read.
const HEADER_BYTES: u32 = 24;
const CHANNEL_BYTES: u32 = 20;
const PLACE_OF_READ_OFFSET: u32 = 16;

#[derive(Debug)]
pub struct Message {
    pub microseconds: u64,
    pub level: &'static str,
    pub text: String,
}

pub struct Log {
    table: Table,
    /// The address of the first channel.
    channel: u32,
    /// The beginning of a message that the board was still writing.
    unfinished: Vec<u8>,
}

impl Log {
    pub fn new(image: &Image) -> Result<Self> {
        let table = Table::parse(&image.elf)?.context("the image has no defmt table")?;
        let (header, _) = image.find_symbol(|name| name == "_SEGGER_RTT")?;
        Ok(Self { table, channel: header + HEADER_BYTES, unfinished: Vec::new() })
    }

    pub fn read(&mut self, probe: &mut dyn Probe) -> Result<Vec<Message>> {
        self.fetch(probe)?;
        // A zero ends each message.
        let whole = self.unfinished.iter().rposition(|&byte| byte == 0).map_or(0, |last| last + 1);
        let mut decoder = self.table.new_stream_decoder();
        decoder.received(self.unfinished.drain(..whole).as_slice());
        let mut messages = Vec::new();
        loop {
            match decoder.decode() {
                Ok(frame) => messages.push(message_of(&frame)?),
                Err(DecodeError::Malformed) => {
                    let text = "(messages were lost)".to_owned();
                    messages.push(Message { microseconds: 0, level: "warn", text });
                }
                Err(DecodeError::UnexpectedEof) => return Ok(messages),
            }
        }
    }

    /// Takes the new bytes out of the board's ring buffer.
    fn fetch(&mut self, probe: &mut dyn Probe) -> Result<()> {
        let channel = probe.read(self.channel, CHANNEL_BYTES)?;
        let (words, _) = channel.as_chunks();
        let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
        let [_, buffer, size, written, read] = words[..] else { anyhow::bail!("a short read") };
        let is_set_up = written < size && read < size;
        if !is_set_up || written == read {
            return Ok(());
        }
        let mut bytes = probe.read(buffer, size)?;
        probe.write(self.channel + PLACE_OF_READ_OFFSET, written)?;
        bytes.rotate_left(read as usize);
        let new_bytes = (written + size - read) % size;
        self.unfinished.extend(&bytes[..new_bytes as usize]);
        Ok(())
    }
}

fn message_of(frame: &Frame<'_>) -> Result<Message> {
    let seconds = frame.display_timestamp().context("a message has no time")?.to_string();
    Ok(Message {
        // The time has six digits after its point.
        microseconds: seconds.replace('.', "").parse()?,
        level: frame.level().map_or("", |level| level.as_str()),
        text: frame.display_message().to_string(),
    })
}

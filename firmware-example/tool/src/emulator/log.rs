//! Reads the `defmt` log out of the RTT buffer, as a debug probe does.

use anyhow::{Context as _, Result};
use defmt_decoder::{DecodeError, Table};

use super::Probe;
use crate::image::Image;

#[derive(Debug)]
pub struct Message {
    pub microseconds: u64,
    pub level: &'static str,
    pub text: String,
}

pub struct Log {
    table: Table,
    /// The address of the first channel: its name, buffer, size, write offset and read offset.
    channel: u32,
    /// The beginning of a message that the board was still writing.
    unfinished: Vec<u8>,
}

impl Log {
    pub fn new(image: &Image) -> Result<Self> {
        let table = Table::parse(&image.elf)?.context("the image has no defmt table")?;
        let (header, _) = image.find_symbol(|name| name == "_SEGGER_RTT")?;
        Ok(Self { table, channel: header + 24, unfinished: Vec::new() })
    }

    pub fn read(&mut self, probe: &mut dyn Probe) -> Result<Vec<Message>> {
        let channel = probe.read(self.channel, 20)?;
        let words: Vec<u32> =
            channel.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let [_, buffer, size, written, read] = words[..] else { anyhow::bail!("a short read") };
        if written == read || written.max(read) >= size {
            return Ok(Vec::new());
        }
        let mut bytes = probe.read(buffer, size)?;
        probe.write(self.channel + 16, written)?;
        bytes.rotate_left(read as usize);
        self.unfinished.extend(&bytes[..((written + size - read) % size) as usize]);

        // A zero ends each message.
        let whole = self.unfinished.iter().rposition(|&byte| byte == 0).map_or(0, |last| last + 1);
        let mut decoder = self.table.new_stream_decoder();
        decoder.received(self.unfinished.drain(..whole).as_slice());
        let mut messages = Vec::new();
        loop {
            messages.push(match decoder.decode() {
                Ok(frame) => {
                    let stamp = frame.display_timestamp().context("a message has no time")?;
                    Message {
                        microseconds: stamp.to_string().replace('.', "").parse()?,
                        level: frame.level().map_or("", |level| level.as_str()),
                        text: frame.display_message().to_string(),
                    }
                }
                Err(DecodeError::UnexpectedEof) => return Ok(messages),
                Err(DecodeError::Malformed) => {
                    Message { microseconds: 0, level: "warn", text: "(messages were lost)".into() }
                }
            });
        }
    }
}

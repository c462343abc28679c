//! Judge text, streamed through the core's parser one case at a time.

use std::fs::File;
use std::io::{self, BufRead as _, BufReader, Read, Write};
use std::path::Path;

use dungeon_core::{Cause, Dungeon, Event, ParseError, Parser, Size, Storage};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::map::Map;
use super::solve::AnyDungeon;
use super::storage::{Chosen, LargeDungeon, Storages};
use crate::error::Error;

/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
const BUFFER: usize = 128 * 1024;

/// A stream of bytes, and its name in messages.
pub struct Source {
    pub name: String,
    pub bytes: Box<dyn Read>,
}

impl Source {
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        Self { name: name.to_owned(), bytes: Box::new(bytes) }
    }

    pub fn file(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Error::of_file(path, error))?;
        Ok(Self::new(&path.display().to_string(), file))
    }
}

/// The cases of one batch. `Small` holds those of up to 30 a side.
pub struct Cases<Small> {
    text: Text,
    storages: Storages<Small>,
}

impl<Small: Storage + Default> Cases<Small> {
    pub fn new(source: Source) -> Self {
        Self::with_limit(source, LargeDungeon::CAPACITY)
    }

    /// Refuses sizes above `limit`.
    pub fn with_limit(source: Source, limit: Size) -> Self {
        // A terminal gives more input after its end. A chain remembers the end.
        let bytes = source.bytes.chain(io::empty());
        // UTF-16 with a byte order mark becomes UTF-8. Anything else is not changed.
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
        let reader = BufReader::with_capacity(BUFFER, Box::new(utf8) as Box<dyn Read>);
        let text =
            Text { name: source.name, reader, parser: Parser::new(limit), ended: false, cases: 0 };
        Self { text, storages: Storages::default() }
    }

    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// The next case, or `None` at the end of the batch. `answers` is flushed before each read,
    /// because the writer of the input may be waiting for them.
    #[inline(always)]
    pub fn next_case(
        &mut self,
        answers: &mut impl Write,
    ) -> Result<Option<Chosen<'_, Small>>, Error> {
        let Event::Header(size) = self.text.next_event(&mut *self.storages.small, answers)? else {
            return Ok(None);
        };
        let mut chosen = self.storages.choose(size);
        match &mut chosen {
            Chosen::Small(small) => self.text.next_event(*small, answers)?,
            Chosen::Large(large) => self.text.next_event(*large, answers)?,
        };
        self.text.cases += 1;
        Ok(Some(chosen))
    }
}

impl Cases<Dungeon> {
    /// Like [`next_case`](Self::next_case), with the case's number from 1.
    pub fn next_dungeon(
        &mut self,
        answers: &mut impl Write,
    ) -> Result<Option<(u64, &mut dyn AnyDungeon)>, Error> {
        let number = self.text.cases + 1;
        Ok(self.next_case(answers)?.map(|chosen| (number, chosen.any())))
    }
}

/// All the cases of a batch.
pub fn read_maps(source: Source) -> Result<Vec<Map>, Error> {
    let (mut cases, mut maps) = (Cases::new(source), Vec::new());
    while let Some((_, dungeon)) = cases.next_dungeon(&mut io::sink())? {
        maps.push(dungeon.map());
    }
    Ok(maps)
}

struct Text {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    parser: Parser,
    ended: bool,
    cases: u64,
}

impl Text {
    #[inline(always)] // For tiny cases, passing the event through memory costs a twentieth.
    fn next_event(
        &mut self,
        storage: &mut impl Storage,
        answers: &mut impl Write,
    ) -> Result<Event, Error> {
        while !self.ended {
            let mut rest = self.reader.buffer();
            let available = rest.len();
            let pushed = self.parser.push(&mut rest, storage);
            self.reader.consume(available - rest.len());
            match pushed {
                Ok(Some(event)) => return Ok(event),
                Ok(None) => self.refill(answers)?,
                Err(error) => return Err(self.bad_input(error)),
            }
        }
        self.finish(storage)
    }

    #[cold]
    fn finish(&mut self, storage: &mut impl Storage) -> Result<Event, Error> {
        self.parser.finish(storage).map_err(|error| self.bad_input(error))
    }

    #[cold]
    fn refill(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        answers.flush().map_err(Error::output)?;
        match self.reader.fill_buf() {
            Ok(bytes) => self.ended = bytes.is_empty(),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::of(&self.name, error)),
        }
        Ok(())
    }

    #[cold]
    fn bad_input(&self, error: ParseError) -> Error {
        // A surplus row belongs to the case that has just been answered.
        let case = self.cases + u64::from(error.cause() != Cause::SurplusRow);
        Error::at(&self.name, error.line(), error.column(), case, error.cause())
    }
}

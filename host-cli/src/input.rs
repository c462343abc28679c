//! Files and standard input, streamed through the core's parser one case at a time.

use std::fs::File;
use std::io::{self, BufRead as _, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::RangedU64ValueParser;
use dungeon_cli::engine::{Engine, JUDGE_SIDE, LargeDungeon, MAX_SIDE, new_large};
use dungeon_core::{Cause, Dungeon, Event, ParseError, Parser, Size, Storage};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::Failure;

/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
const BUFFER: usize = 128 * 1024;

const STANDARD_INPUT: &str = "-";

#[derive(Args)]
pub struct MaxSide {
    /// The longest side that the problem allows, up to 128
    #[arg(long, value_name = "N", default_value_t = JUDGE_SIDE)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_SIDE as u64))]
    pub max_side: usize,
}

/// The files named, or standard input if there are none.
pub fn paths(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let default = files.is_empty().then_some(Path::new(STANDARD_INPUT));
    files.iter().map(PathBuf::as_path).chain(default)
}

/// Bytes as they are, and the name that messages give them.
pub struct Source {
    pub name: String,
    pub bytes: Box<dyn Read>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new(STANDARD_INPUT) {
            return Ok(Self { name: "<stdin>".to_owned(), bytes: Box::new(io::stdin().lock()) });
        }
        let file = File::open(path).map_err(|error| Failure::of_file(path, error))?;
        Ok(Self { name: path.display().to_string(), bytes: Box::new(file) })
    }
}

/// Where a case has been put.
pub enum Case<'a, S> {
    Small(&'a mut S),
    Large(&'a mut LargeDungeon),
}

/// The cases of one batch. `S` holds those of up to 30 a side.
pub struct Cases<S> {
    text: Text,
    small: Box<S>,
    large: Option<Box<LargeDungeon>>,
}

impl<S: Storage + Default> Cases<S> {
    /// Refuses sizes above `limit`.
    pub fn new(source: Source, limit: Size) -> Self {
        // A terminal gives more input after its end. A chain remembers the end.
        let bytes = source.bytes.chain(io::empty());
        // UTF-16 with a mark becomes UTF-8. Anything else passes untouched.
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
        let reader = BufReader::with_capacity(BUFFER, Box::new(utf8) as Box<dyn Read>);
        let text =
            Text { name: source.name, reader, parser: Parser::new(limit), ended: false, cases: 0 };
        Self { text, small: Box::default(), large: None }
    }

    pub fn open(path: &Path) -> Result<Self, Failure> {
        Ok(Self::new(Source::open(path)?, LargeDungeon::CAPACITY))
    }

    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// The next case, or `None` at the end of the batch. `answers` is flushed before each read,
    /// because whoever writes the input may be waiting for them.
    #[inline(always)]
    pub fn next_case(&mut self, answers: &mut impl Write) -> Result<Option<Case<'_, S>>, Failure> {
        let Event::Header(size) = self.text.next_event(&mut *self.small, answers)? else {
            return Ok(None);
        };
        let case = if size.fits(Dungeon::CAPACITY) {
            self.text.next_event(&mut *self.small, answers)?;
            Case::Small(&mut *self.small)
        } else {
            let large = &mut **self.large.get_or_insert_with(new_large);
            self.text.next_event(large, answers)?;
            Case::Large(large)
        };
        self.text.cases += 1;
        Ok(Some(case))
    }
}

impl Cases<Dungeon> {
    /// Like [`next_case`](Self::next_case), with the case's number from 1.
    pub fn next_engine(
        &mut self,
        answers: &mut impl Write,
    ) -> Result<Option<(u64, &mut dyn Engine)>, Failure> {
        let number = self.text.cases + 1;
        Ok(self.next_case(answers)?.map(|case| match case {
            Case::Small(small) => (number, small as &mut dyn Engine),
            Case::Large(large) => (number, large as &mut dyn Engine),
        }))
    }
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
    ) -> Result<Event, Failure> {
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
    fn finish(&mut self, storage: &mut impl Storage) -> Result<Event, Failure> {
        self.parser.finish(storage).map_err(|error| self.bad_input(error))
    }

    #[cold]
    fn refill(&mut self, answers: &mut impl Write) -> Result<(), Failure> {
        answers.flush().map_err(Failure::output)?;
        match self.reader.fill_buf() {
            Ok(bytes) => self.ended = bytes.is_empty(),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Failure::of(&self.name, error)),
        }
        Ok(())
    }

    #[cold]
    fn bad_input(&self, error: ParseError) -> Failure {
        // A surplus row belongs to the case that has just been answered.
        let case = self.cases + u64::from(error.cause() != Cause::SurplusRow);
        Failure::at(&self.name, error.line(), error.column(), case, error.cause())
    }
}

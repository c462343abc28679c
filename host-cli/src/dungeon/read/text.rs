//! Feeds the core's parser, and turns its errors into messages.

use std::io::Write;

use dungeon_core::{Cause, Dungeon, Event, ParseError, Parser, Size, Storage};

use super::Stream;
use super::buffer::Buffer;
use super::mistakes::real_cause;
use crate::error::Error;
use crate::terminal::escape::visible;

pub struct Text {
    pub name: String,
    /// The number of cases that have been read.
    pub cases: u64,
    buffer: Buffer,
    limit: Size,
    parser: Parser,
}

impl Text {
    pub fn new(Stream { name, bytes }: Stream, limit: Size) -> Self {
        let (buffer, parser) = (Buffer::new(bytes), new_parser(limit));
        Self { name, cases: 0, buffer, limit, parser }
    }

    #[inline(always)] // For tiny cases, passing the event through memory costs 5%.
    pub fn next_event(
        &mut self,
        storage: &mut impl Storage,
        answers: &mut impl Write,
    ) -> Result<Event, Error> {
        while !self.buffer.has_ended {
            let mut rest = self.buffer.unread();
            let pushed = self.parser.push(&mut rest, storage);
            self.buffer.leave_unread(rest.len());
            match pushed {
                Ok(Some(event)) => return Ok(event),
                Ok(None) => self.refill(answers)?,
                Err(error) => return Err(self.bad_input(error)),
            }
        }
        self.finish(storage)
    }

    pub fn has_ignored_case(&self) -> bool {
        let (mut parser, mut rest) = (new_parser(self.limit), self.buffer.unread());
        let (mut dungeon, mut is_in_case) = (None::<Box<Dungeon>>, false);
        while !rest.trim_ascii_start().is_empty() {
            is_in_case = match parser.push(&mut rest, &mut **dungeon.get_or_insert_default()) {
                Ok(Some(Event::Header(size))) if !size.fits(Dungeon::CAPACITY) => return true,
                Ok(Some(Event::Case)) => return true,
                Ok(Some(Event::Header(_))) => true,
                Ok(None) => return is_in_case,
                _ => false,
            };
        }
        false
    }

    #[cold]
    fn finish(&mut self, storage: &mut impl Storage) -> Result<Event, Error> {
        self.parser.finish(storage).map_err(|error| self.bad_input(error))
    }

    #[cold]
    fn refill(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        answers.flush().map_err(Error::output)?;
        self.buffer.refill().map_err(|error| Error::of(&self.name, error))
    }

    #[cold]
    fn bad_input(&self, error: ParseError) -> Error {
        if self.cases == 0
            && let Some((line, column, message)) = real_cause(&self.buffer.head, error)
        {
            return Error::at(&self.name, line, column, 1, message);
        }
        // An extra row belongs to the case that has just been answered.
        let case = self.cases + u64::from(error.cause() != Cause::SurplusRow);
        Error::at(&self.name, error.line(), error.column(), case, message(error.cause()))
    }
}

/// The cause, with the letters of every language as they are.
pub fn message(cause: Cause) -> String {
    visible(format!("{cause:#}"))
}

/// The parser with the options that the program uses.
pub fn new_parser(limit: Size) -> Parser {
    let mut parser = Parser::new(limit);
    parser.accept_pasted_characters();
    parser.accept_titles_between_cases();
    parser
}

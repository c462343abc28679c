//! Feeds the core's parser, and turns its errors into messages.

use std::io::Write;

use dungeon_core::{Cause, Dungeon, Event, ParseError, Parser, Size, Storage};

use super::Source;
use super::buffer::Buffer;
use super::mistakes::real_cause;
use super::title::Title;
use crate::error::Error;

pub struct Text {
    pub name: String,
    /// How many have been read.
    pub cases: u64,
    buffer: Buffer,
    limit: Size,
    parser: Parser,
    /// The lines before the one at which `parser` began.
    earlier_lines: u32,
}

impl Text {
    pub fn new(Source { name, bytes }: Source, limit: Size) -> Self {
        let (buffer, parser) = (Buffer::new(bytes), new_parser(limit));
        Self { name, cases: 0, buffer, limit, parser, earlier_lines: 0 }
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
                Err(error) => match self.skip_title(error, answers)? {
                    Title::Input => {}
                    Title::Output => return Ok(Event::End),
                },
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

    /// The parser refuses any title between two cases. Fails unless `error` is about a known one.
    #[cold]
    fn skip_title(&mut self, error: ParseError, answers: &mut impl Write) -> Result<Title, Error> {
        let is_between_cases = matches!(
            error.cause(),
            Cause::NotAHeader { .. } | Cause::NotANumber { .. } | Cause::SurplusRow
        );
        if !is_between_cases || self.cases == 0 {
            return Err(self.bad_input(error));
        }
        answers.flush().map_err(Error::output)?;
        let line = self.buffer.finish_line().map_err(|error| Error::of(&self.name, error))?;
        let title = line.as_deref().and_then(Title::of).ok_or_else(|| self.bad_input(error))?;
        self.parser = new_parser(self.limit);
        self.earlier_lines = self.earlier_lines.saturating_add(error.line() - 1);
        Ok(title)
    }

    fn bad_input(&self, error: ParseError) -> Error {
        if self.cases == 0
            && let Some((line, column, message)) = real_cause(&self.buffer.head, error)
        {
            return Error::at(&self.name, line, column, 1, message);
        }
        // An extra row belongs to the case that has just been answered.
        let case = self.cases + u64::from(error.cause() != Cause::SurplusRow);
        let line = self.earlier_lines.saturating_add(error.line());
        Error::at(&self.name, line, error.column(), case, message(error.cause()))
    }
}

fn new_parser(limit: Size) -> Parser {
    let mut parser = Parser::new(limit);
    parser.accept_pasted_characters();
    parser
}

/// To save flash, the core escapes the letters of most languages. This puts them back.
pub fn message(cause: Cause) -> String {
    match cause {
        Cause::NotACell { found, .. }
        | Cause::NotAHeader { found, .. }
        | Cause::NotANumber { found, .. } => {
            let (escaped, shown) = (found.escape_unicode(), found.escape_debug());
            cause.to_string().replace(&escaped.to_string(), &shown.to_string())
        }
        _ => cause.to_string(),
    }
}

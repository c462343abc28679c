//! Feeds the core's parser, and turns its errors into messages.

use std::io::Write;
use std::time::{Duration, Instant};

use dungeon_core::{Cause, Event, ParseError, Parser, Size, Storage};

use super::after_end::AfterEnd;
use super::buffer::Buffer;
use super::mistakes::real_cause;
use super::stream::{Source, Stream};
use crate::error::Error;
use crate::terminal::escape::visible;

/// A writer may keep a pipe open, or never stop, after it has written all that we need.
const LONGEST_WAIT_FOR_THE_REST: Duration = Duration::from_secs(1);

pub struct Text {
    pub name: String,
    /// The number of cases that have been read.
    pub cases: u64,
    source: Source,
    /// After this, no more is read.
    deadline: Option<Instant>,
    buffer: Buffer,
    parser: Parser,
}

/// Why there is no next event.
pub enum Stop {
    /// The input that has come is used up.
    WouldWait,
    /// The case before has more rows than its header says.
    ExtraRow(Error),
    Failed(Error),
}

impl Stop {
    /// `None` only when the time for the rest of the input is over.
    pub fn error(self) -> Option<Error> {
        match self {
            Self::WouldWait => None,
            Self::ExtraRow(error) | Self::Failed(error) => Some(error),
        }
    }
}

impl Text {
    pub fn new(Stream { name, bytes, source, patience }: Stream, limit: Size) -> Self {
        let (buffer, parser) = (Buffer::new(bytes, patience), new_parser(limit));
        Self { name, cases: 0, source, deadline: None, buffer, parser }
    }

    /// `answers` is flushed before each read, because the writer of the input may wait for them.
    #[inline(always)] // For tiny cases, passing the event through memory costs 5%.
    pub fn next_event(
        &mut self,
        storage: &mut impl Storage,
        may_wait: bool,
        answers: &mut impl Write,
    ) -> Result<Event, Stop> {
        while !self.buffer.has_ended {
            let mut rest = self.buffer.unread();
            let pushed = self.parser.push(&mut rest, storage);
            self.buffer.leave_unread(rest.len());
            match pushed {
                Ok(Some(event)) => return Ok(event),
                Ok(None) if self.refill(may_wait, answers).map_err(Stop::Failed)? => {}
                Ok(None) => return Err(Stop::WouldWait),
                Err(error) => return Err(self.stop(error)),
            }
        }
        self.finish(storage)
    }

    /// From now on, a pipe is read only for a short time, and a terminal not at all.
    pub fn begin_the_rest(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        answers.flush().map_err(Error::output)?;
        self.deadline = self.deadline.or(match self.source {
            Source::Whole => None,
            Source::Pipe => Some(Instant::now() + LONGEST_WAIT_FOR_THE_REST),
            Source::Terminal => Some(Instant::now()),
        });
        Ok(())
    }

    /// Fails if what follows the end of the batch is a case, or shows that it was no batch at all.
    #[cold]
    pub fn check_after_end(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        self.begin_the_rest(answers)?;
        let mut after = AfterEnd::default();
        let case = loop {
            let mut rest = self.buffer.unread();
            let case = std::iter::from_fn(|| self.parser.skip_character(&mut rest))
                .find_map(|(found, line, column)| after.read(found, (line, column)));
            if case.is_some() || self.buffer.has_ended || !self.refill(true, answers)? {
                break case.or(after.end());
            }
        };
        let ((line, column), problem) = match (case, after.first_text) {
            (Some(header), _) => (
                header,
                "found a case after the end of the batch (0 0 0, or a title that says \"output\"); \
                 do not join files, but give them as arguments",
            ),
            (None, Some(text)) if self.cases == 0 => {
                (text, "found 0 0 0 and then other text, but no case; is the format another one?")
            }
            _ => return Ok(()),
        };
        let error = Error::at(&self.name, line, column, self.cases + 1, problem);
        Err(Error::AfterEnd(error.message().to_owned()))
    }

    #[cold]
    fn finish(&mut self, storage: &mut impl Storage) -> Result<Event, Stop> {
        self.parser.finish(storage).map_err(|error| self.stop(error))
    }

    /// Says `false` if it would have to wait longer than it may.
    #[cold]
    fn refill(&mut self, may_wait: bool, answers: &mut impl Write) -> Result<bool, Error> {
        answers.flush().map_err(Error::output)?;
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        if left.is_some_and(|left| left.is_zero()) {
            return Ok(false);
        }
        let patience = if may_wait { left } else { Some(Duration::ZERO) };
        self.buffer.refill(patience).map_err(|error| Error::of(&self.name, error))
    }

    #[cold]
    fn stop(&self, error: ParseError) -> Stop {
        let at = |case, problem| Error::at(&self.name, error.line(), error.column(), case, problem);
        if error.cause() == Cause::SurplusRow {
            let problem = "found an extra row, expected a header or 0 0 0";
            return Stop::ExtraRow(at(self.cases, problem.to_owned()));
        }
        Stop::Failed(match real_cause(&self.buffer.head, error).filter(|_| self.cases == 0) {
            Some((line, column, message)) => Error::at(&self.name, line, column, 1, message),
            None => at(self.cases + 1, message(error.cause())),
        })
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

//! Feeds the core's parser, and turns its errors into messages.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use dungeon_core::{CaseFinder, Cause, Event, ParseError, Parser, Size, Storage};

use super::mistakes;
use super::stream::{Blocks, Stream};
use crate::error::{BadInput, Error, Place};
use crate::terminal::escape::visible;

const CASE_AFTER_END: &str = "found a case after the end of the batch (0 0 0, or a title that says \
    \"output\"); do not join files, but give them as arguments; if this is only a title, remove it";
const TEXT_BUT_NO_CASE: &str = "found text but no case, expected a header of levels, rows and \
    columns before 0 0 0; is the format another one?";
const EXTRA_ROW: &str = "found an extra row, expected a header or 0 0 0";

/// The parser with the options that the program uses.
pub fn new_parser(limit: Size) -> Parser {
    let mut parser = Parser::new(limit);
    parser.accept_pasted_characters();
    parser.accept_titles_between_cases();
    parser
}

/// The cause, with the letters of every language as they are.
pub fn message(cause: Cause) -> String {
    visible(format!("{cause:#}"))
}

/// Whether a read may wait for input that has not come yet.
#[derive(Clone, Copy)]
pub enum Wait {
    Yes,
    No,
}

pub struct Events {
    pub name: String,
    /// The number of cases that have been read.
    pub cases: u64,
    /// After this, no more is read.
    deadline: Option<Instant>,
    blocks: Blocks,
    parser: Parser,
}

impl Events {
    pub fn new(stream: Stream, limit: Size) -> Self {
        let name = stream.name.clone();
        let blocks = Blocks::new(stream);
        Self { name, cases: 0, deadline: None, blocks, parser: new_parser(limit) }
    }

    /// Gives `None` if the next event would take longer than it may wait.
    #[inline(always)] // For tiny cases, passing the event through memory costs 5%.
    pub fn next(
        &mut self,
        storage: &mut impl Storage,
        wait: Wait,
        answers: &mut impl Write,
    ) -> Result<Option<Event>, Error> {
        while !self.blocks.has_ended {
            let mut unread = self.blocks.unread();
            let pushed = self.parser.push(&mut unread, storage);
            self.blocks.leave_unread(unread.len());
            let event = pushed.map_err(|error| self.explain(error))?;
            if event.is_some() || !self.refill(wait, answers)? {
                return Ok(event);
            }
        }
        self.finish(storage).map(Some)
    }

    pub fn begin_the_rest(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        // The flush comes first, because a slow reader of the answers must not use up the time.
        answers.flush().map_err(Error::output)?;
        if self.deadline.is_none() {
            self.deadline = self.blocks.time_for_the_rest().map(|time| Instant::now() + time);
        }
        Ok(())
    }

    /// Fails if a case follows the end of the batch, or if the input has text but no case at all.
    #[cold]
    pub fn check_after_end(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        let case = self.find_case_in_the_rest(answers)?;
        let ((line, column), problem) = match (case, self.parser.first_text()) {
            (Some(header), _) => (header, CASE_AFTER_END),
            (None, Some(text)) if self.cases == 0 => (text, TEXT_BUT_NO_CASE),
            (None, _) => return Ok(()),
        };
        let place = Place { line, column, case: self.cases + 1 };
        Err(Error::InputAfterEnd(BadInput::new(&self.name, Some(place), problem)))
    }

    /// Gives the line and the column of the first one.
    pub fn find_case_in_the_rest(
        &mut self,
        answers: &mut impl Write,
    ) -> Result<Option<(u32, u32)>, Error> {
        self.begin_the_rest(answers)?;
        let mut finder = CaseFinder::NEW;
        loop {
            let mut unread = self.blocks.unread();
            while let Some((found, line, column)) = self.parser.skip_character(&mut unread) {
                if let Some(header) = finder.read(found, line, column) {
                    return Ok(Some(header));
                }
            }
            if self.blocks.has_ended || !self.refill(Wait::Yes, answers)? {
                return Ok(finder.finish());
            }
        }
    }

    #[cold]
    fn finish(&mut self, storage: &mut impl Storage) -> Result<Event, Error> {
        self.parser.finish(storage).map_err(|error| self.explain(error))
    }

    /// Says `false` if it would have to wait longer than it may.
    #[cold]
    fn refill(&mut self, wait: Wait, answers: &mut impl Write) -> Result<bool, Error> {
        answers.flush().map_err(Error::output)?;
        let time_left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        if time_left == Some(Duration::ZERO) {
            return Ok(false);
        }
        let patience = match wait {
            Wait::Yes => time_left,
            Wait::No => Some(Duration::ZERO),
        };
        match self.blocks.refill(patience) {
            // The block is empty then, so the caller comes here again.
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => Ok(true),
            refilled => refilled.map_err(|cause| Error::machine(&self.name, cause)),
        }
    }

    #[cold]
    fn explain(&self, error: ParseError) -> Error {
        let mut place = Place { line: error.line(), column: error.column(), case: self.cases + 1 };
        let problem = if error.cause() == Cause::SurplusRow {
            place.case = self.cases;
            EXTRA_ROW.to_owned()
        } else if self.cases == 0
            && let Some(mistake) = mistakes::behind(error, &self.blocks.head)
        {
            place.line = mistake.line;
            place.column = mistake.column;
            mistake.problem.to_owned()
        } else {
            message(error.cause())
        };
        Error::Input(BadInput::new(&self.name, Some(place), problem))
    }
}

//! Judge text, streamed through the core's parser one case at a time.
//!
//! ```text
//! for each case:
//!     read its header, and pick a storage that fits
//!     read its rows
//!     look ahead, but do not wait: if an extra row has come, the case gets no answer
//!     give the case to the caller
//! after the end of the batch:
//!     look through the rest for a case that would get no answer
//! ```
//!
//! The writer of a pipe may wait for an answer before it sends more. So the answers are flushed
//! before each read, and the look ahead takes only what has come already.
//!
//! # Words
//!
//! | word     | meaning |
//! |----------|---------|
//! | stream   | The bytes of a file, a pipe or a terminal. |
//! | batch    | The cases up to `0 0 0`, or up to the end of the stream. |
//! | the rest | What follows the last case that the caller wants. A file is read to its end, a pipe for one more second, and a terminal not at all. |
//!
//! ```text
//! stream ─▶ events ─▶ Cases
//! system    mistakes
//! ```

mod events;
mod mistakes;
mod stream;
mod system;

use std::io::{self, Write};

use dungeon_core::{Dungeon, Event, Size};
pub(super) use events::message;
pub use events::new_parser;
use events::{Events, Wait};
pub use stream::Stream;

use super::map::Map;
use super::solve::AnyDungeon;
use super::storage::{Chosen, Engine, LargeDungeon, Storages};
use crate::error::Error;

/// The cases of one batch.
pub struct Cases<E: Engine> {
    events: Events,
    storages: Storages<E>,
    /// What the look ahead has found. It is `Ok(None)` if nothing had come yet.
    ahead: Result<Option<Event>, Error>,
}

impl<E: Engine> Cases<E> {
    pub fn new(stream: Stream) -> Self {
        Self::with_limit(stream, LargeDungeon::CAPACITY)
    }

    /// Refuses sizes above `limit`.
    pub fn with_limit(stream: Stream, limit: Size) -> Self {
        Self { events: Events::new(stream, limit), storages: Storages::default(), ahead: Ok(None) }
    }

    pub fn name(&self) -> &str {
        &self.events.name
    }

    /// How many cases have been read.
    pub fn count(&self) -> u64 {
        self.events.cases
    }

    /// The next case, or `None` at the end of the batch. `answers` is flushed before each read.
    #[inline(always)]
    pub fn next_case(&mut self, answers: &mut impl Write) -> Result<Option<Chosen<'_, E>>, Error> {
        let size = match self.ahead {
            Ok(Some(Event::Header(size))) => Some(size),
            _ => self.wait_for_header(answers)?,
        };
        let Some(size) = size else { return Ok(None) };
        let case = match self.storages.choose(size) {
            Chosen::Small(small) => self.events.next(small, Wait::Yes, answers)?,
            Chosen::Large(large) => self.events.next(large, Wait::Yes, answers)?,
        };
        if case.is_none() {
            // The time for the rest is over.
            return Ok(None);
        }
        self.events.cases += 1;
        self.look_ahead(Wait::No, answers)?;
        Ok(Some(self.storages.choose(size)))
    }

    /// Begins the rest. Fails if that begins with an extra row of the last case.
    pub fn wait_for_extra_row(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        self.events.begin_the_rest(answers)?;
        if matches!(self.ahead, Ok(None)) {
            self.look_ahead(Wait::Yes, answers)?;
        }
        Ok(())
    }

    /// Passes over the other cases, which may be bad, and fails only for one after the end.
    pub fn skip_the_rest(mut self, answers: &mut impl Write) -> Result<(), Error> {
        self.events.begin_the_rest(answers)?;
        loop {
            match self.next_case(answers) {
                Ok(Some(_)) => {}
                Err(error @ Error::InputAfterEnd(_)) => return Err(error),
                Ok(None) | Err(_) => return Ok(()),
            }
        }
    }

    /// Fails only if the last case turns out to be bad. Any other error waits for its turn.
    #[inline(always)]
    fn look_ahead(&mut self, wait: Wait, answers: &mut impl Write) -> Result<(), Error> {
        // Between two cases, the parser does not touch the storage.
        match self.events.next(&mut *self.storages.small, wait, answers) {
            Err(error) if self.is_in_last_case(&error) => return Err(error),
            ahead => self.ahead = ahead,
        }
        Ok(())
    }

    /// Only an extra row can be.
    fn is_in_last_case(&self, error: &Error) -> bool {
        let Error::Input(input) = error else { return false };
        input.place.is_some_and(|place| place.case == self.count())
    }

    #[cold]
    fn wait_for_header(&mut self, answers: &mut impl Write) -> Result<Option<Size>, Error> {
        if matches!(self.ahead, Ok(None)) {
            self.look_ahead(Wait::Yes, answers).map_err(with_doubt_on_the_answer)?;
        }
        match std::mem::replace(&mut self.ahead, Ok(None))? {
            Some(Event::Header(size)) => return Ok(Some(size)),
            Some(_) => self.events.check_after_end(answers)?,
            None => {}
        }
        Ok(None)
    }
}

/// For an extra row that has come after the answer to its case.
fn with_doubt_on_the_answer(mut error: Error) -> Error {
    if let Error::Input(input) = &mut error {
        input.problem += "; its answer may be wrong";
    }
    error
}

impl Cases<Dungeon> {
    /// Like [`next_case`](Self::next_case), with the case's number from 1.
    pub fn next_dungeon(
        &mut self,
        answers: &mut impl Write,
    ) -> Result<Option<(u64, &mut dyn AnyDungeon)>, Error> {
        let number = self.count() + 1;
        let chosen = self.next_case(answers)?;
        Ok(chosen.map(|chosen| (number, chosen.any())))
    }
}

/// All the cases of a batch, whatever follows its end.
pub fn read_batch(stream: Stream) -> Result<Vec<Map>, Error> {
    let mut cases = Cases::new(stream);
    let mut maps = Vec::new();
    loop {
        match cases.next_dungeon(&mut io::sink()) {
            Ok(Some((_, dungeon))) => maps.push(dungeon.map()),
            Ok(None) | Err(Error::InputAfterEnd(_)) => return Ok(maps),
            Err(error) => return Err(error),
        }
    }
}

/// Whether `text` holds a case, even a bad one, by the rule for text that is skipped.
pub fn holds_a_case(text: Stream) -> bool {
    let mut events = Events::new(text, LargeDungeon::CAPACITY);
    events.find_case_in_the_rest(&mut io::sink()).is_ok_and(|case| case.is_some())
}

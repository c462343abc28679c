//! Judge text, streamed through the core's parser one case at a time.

mod after_end;
mod buffer;
mod mistakes;
mod stream;
mod text;
mod waiting;

use std::io::{self, Write};

use dungeon_core::{Dungeon, Event, Size};
pub use stream::Stream;
pub(super) use text::message;
pub use text::new_parser;
use text::{Stop, Text};

use super::map::Map;
use super::solve::AnyDungeon;
use super::storage::{Chosen, Engine, LargeDungeon, Storages};
use crate::error::Error;

/// The cases of one batch.
pub struct Cases<E: Engine> {
    text: Text,
    storages: Storages<E>,
    /// What follows the last case. It is read before that case is given out, to find an extra row.
    ahead: Result<Event, Stop>,
}

impl<E: Engine> Cases<E> {
    pub fn new(stream: Stream) -> Self {
        Self::with_limit(stream, LargeDungeon::CAPACITY)
    }

    /// Refuses sizes above `limit`.
    pub fn with_limit(stream: Stream, limit: Size) -> Self {
        let text = Text::new(stream, limit);
        Self { text, storages: Storages::default(), ahead: Err(Stop::WouldWait) }
    }

    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// The next case, or `None` at the end of the batch. `answers` is flushed before each read.
    #[inline(always)]
    pub fn next_case(&mut self, answers: &mut impl Write) -> Result<Option<Chosen<'_, E>>, Error> {
        let size = match self.ahead {
            Ok(Event::Header(size)) => size,
            _ => match self.wait_for_header(answers)? {
                Some(size) => size,
                None => return Ok(None),
            },
        };
        let read = match self.storages.choose(size) {
            Chosen::Small(small) => self.text.next_event(small, true, answers),
            Chosen::Large(large) => self.text.next_event(large, true, answers),
        };
        if let Err(stop) = read {
            return stop.error().map_or(Ok(None), Err);
        }
        self.text.cases += 1;
        match self.text.next_event(&mut *self.storages.small, false, answers) {
            Err(Stop::ExtraRow(error)) => return Err(error),
            ahead => self.ahead = ahead,
        }
        Ok(Some(self.storages.choose(size)))
    }

    /// Fails if an extra row follows the last case. A pipe has only a short time to give it.
    pub fn wait_for_extra_row(&mut self, answers: &mut impl Write) -> Result<(), Error> {
        self.text.begin_the_rest(answers)?;
        self.ahead = match self.take_what_follows(answers) {
            Err(Stop::ExtraRow(error)) => return Err(error),
            ahead => ahead,
        };
        Ok(())
    }

    /// Passes over the other cases, which may be bad, and fails only for one after the end.
    pub fn skip_the_rest(mut self, answers: &mut impl Write) -> Result<(), Error> {
        self.text.begin_the_rest(answers)?;
        loop {
            match self.next_case(answers) {
                Ok(Some(_)) => {}
                Err(error @ Error::AfterEnd(_)) => return Err(error),
                Ok(None) | Err(_) => return Ok(()),
            }
        }
    }

    fn take_what_follows(&mut self, answers: &mut impl Write) -> Result<Event, Stop> {
        match std::mem::replace(&mut self.ahead, Err(Stop::WouldWait)) {
            Err(Stop::WouldWait) => self.text.next_event(&mut *self.storages.small, true, answers),
            ahead => ahead,
        }
    }

    #[cold]
    fn wait_for_header(&mut self, answers: &mut impl Write) -> Result<Option<Size>, Error> {
        match self.take_what_follows(answers) {
            Ok(Event::Header(size)) => Ok(Some(size)),
            Ok(_) => self.text.check_after_end(answers).map(|()| None),
            Err(Stop::ExtraRow(error)) => {
                Err(Error::Failed(format!("{}; its answer may be wrong", error.message())))
            }
            Err(stop) => stop.error().map_or(Ok(None), Err),
        }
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

/// All the cases of a batch, whatever follows its end.
pub fn read_batch(stream: Stream) -> Result<Vec<Map>, Error> {
    let (mut cases, mut maps) = (Cases::new(stream), Vec::new());
    loop {
        match cases.next_dungeon(&mut io::sink()) {
            Ok(Some((_, dungeon))) => maps.push(dungeon.map()),
            Ok(None) | Err(Error::AfterEnd(_)) => return Ok(maps),
            Err(error) => return Err(error),
        }
    }
}

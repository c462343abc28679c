//! Judge text, streamed through the core's parser one case at a time.

mod buffer;
mod mistakes;
mod text;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use dungeon_core::{Dungeon, Event, Size};
use text::Text;
pub(super) use text::message;
pub use text::new_parser;

use super::map::Map;
use super::solve::AnyDungeon;
use super::storage::{Chosen, Engine, LargeDungeon, Storages};
use crate::error::Error;
use crate::terminal::escape::name_of;

/// A stream of bytes, and its name in messages.
pub struct Stream {
    pub name: String,
    pub bytes: Box<dyn Read>,
}

impl Stream {
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        Self { name: name.to_owned(), bytes: Box::new(bytes) }
    }

    pub fn file(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Error::of_file(path, error))?;
        Ok(Self::new(&name_of(path), file))
    }
}

/// The cases of one batch.
pub struct Cases<E: Engine> {
    text: Text,
    storages: Storages<E>,
}

impl<E: Engine> Cases<E> {
    pub fn new(stream: Stream) -> Self {
        Self::with_limit(stream, LargeDungeon::CAPACITY)
    }

    /// Refuses sizes above `limit`.
    pub fn with_limit(stream: Stream, limit: Size) -> Self {
        Self { text: Text::new(stream, limit), storages: Storages::default() }
    }

    /// After the batch has ended: whether the bytes that were already read hold another case.
    pub fn has_ignored_case(&self) -> bool {
        self.text.has_ignored_case()
    }

    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// The next case, or `None` at the end of the batch. `answers` is flushed before each read,
    /// because the writer of the input may be waiting for them.
    #[inline(always)]
    pub fn next_case(&mut self, answers: &mut impl Write) -> Result<Option<Chosen<'_, E>>, Error> {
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
pub fn read_maps(stream: Stream) -> Result<Vec<Map>, Error> {
    let (mut cases, mut maps) = (Cases::new(stream), Vec::new());
    while let Some((_, dungeon)) = cases.next_dungeon(&mut io::sink())? {
        maps.push(dungeon.map());
    }
    Ok(maps)
}

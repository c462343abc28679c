//! One test: an input and the output that is expected of it.

use std::fs::File;
use std::io::{Seek as _, Write as _};
use std::path::PathBuf;

use crate::dungeon::map::{Map, batch_text};

use crate::error::Error;

/// A file, because some programs ask for the size of their standard input.
pub enum Input {
    File(PathBuf),
    Temporary(File),
}

pub struct Test {
    pub name: String,
    /// What a built-in test is there to catch.
    pub stresses: Option<&'static str>,
    pub input: Input,
    pub expected: Vec<u8>,
    /// What is unusual about the test itself.
    pub notes: Vec<String>,
}

impl Test {
    /// A test of these cases in clean form, with our solver's answers.
    pub fn of_maps(name: &str, maps: &[Map]) -> Result<Self, Error> {
        let file = tempfile::tempfile()
            .and_then(|mut file| file.write_all(batch_text(maps).as_bytes()).map(|()| file))
            .map_err(|error| Error::of("cannot write a temporary file", error))?;
        let answers = maps.iter().map(|map| format!("{}\n", map.outcome()));
        let expected = answers.collect::<String>().into_bytes();
        let input = Input::Temporary(file);
        Ok(Self { name: name.to_owned(), stresses: None, input, expected, notes: Vec::new() })
    }

    /// The input, from its beginning.
    pub fn open(&self) -> Result<File, Error> {
        let file = match &self.input {
            Input::File(path) => File::open(path),
            Input::Temporary(file) => (&*file).rewind().and_then(|()| file.try_clone()),
        };
        file.map_err(|error| Error::of(&self.name, error))
    }
}

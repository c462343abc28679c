//! One test: an input and the output that is expected of it.

use std::fs::{self, File};
use std::io::{self, Cursor, Seek as _, Write as _};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use dungeon_host::dungeon::map::{Map, batch_text};
use dungeon_host::dungeon::read::Stream;
use dungeon_host::error::Error;

use crate::lock::lock;

#[derive(Clone)]
pub enum Input {
    File(PathBuf),
    Text(String),
}

#[derive(Clone)]
pub struct Test {
    pub name: String,
    /// What a built-in test is there to catch.
    pub stresses: Option<&'static str>,
    /// The user's file that it comes from.
    pub file: Option<PathBuf>,
    /// What a program gets.
    pub input: Input,
    pub expected: Vec<u8>,
    /// What is unusual about the test itself.
    pub notes: Vec<String>,
    /// The first place where the input is not in the strict format.
    pub format_error: Option<String>,
}

/// A test that cannot be read.
pub struct BadTest {
    pub name: String,
    pub problem: String,
}

type Loaded = Result<Test, BadTest>;

/// The tests of a run. Each is made or read when it is first needed, and then serves every solution.
pub struct Tests {
    loaded: Vec<OnceLock<Option<Loaded>>>,
    rest: Mutex<Box<dyn Iterator<Item = Loaded> + Send>>,
}

impl Tests {
    pub fn new(tests: impl Iterator<Item = Loaded> + Send + 'static) -> Self {
        let most = tests.size_hint().1.expect("the tests come from a list");
        Self {
            loaded: (0..most).map(|_| OnceLock::new()).collect(),
            rest: Mutex::new(Box::new(tests)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Loaded> {
        let next = || lock(&self.rest).next();
        self.loaded.iter().map_while(move |test| test.get_or_init(next).as_ref())
    }
}

impl Test {
    /// A test of these cases in clean form, with our solver's answers.
    pub fn of_maps(name: &str, maps: &[Map]) -> Self {
        Self::new(name, Input::Text(batch_text(maps)), answers(maps))
    }

    pub fn new(name: &str, input: Input, expected: Vec<u8>) -> Self {
        let name = name.to_owned();
        Self {
            name,
            stresses: None,
            file: None,
            input,
            expected,
            notes: Vec::new(),
            format_error: None,
        }
    }

    pub fn stream(&self) -> Result<Stream, Error> {
        Ok(Stream::new(&self.name, Cursor::new(self.bytes()?)))
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        match &self.input {
            Input::File(path) => fs::read(path).map_err(|cause| Error::file(path, cause)),
            Input::Text(text) => Ok(text.clone().into_bytes()),
        }
    }

    /// The input is always a file, because some programs ask for the size of their standard input.
    pub fn open(&self) -> Result<File, Error> {
        match &self.input {
            Input::File(path) => File::open(path).map_err(|cause| Error::file(path, cause)),
            Input::Text(text) => temporary_file_with(text)
                .map_err(|cause| Error::machine("cannot write a temporary file", cause)),
        }
    }
}

fn temporary_file_with(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Our solver's output.
pub fn answers(maps: &[Map]) -> Vec<u8> {
    maps.iter().map(|map| format!("{}\n", map.outcome())).collect::<String>().into_bytes()
}

//! One test: an input and the output that is expected of it.

use std::fs::{self, File};
use std::io::{Read as _, Seek as _, Write as _};
use std::path::{Path, PathBuf};

use crate::dungeon::map::{Map, batch_text};

use crate::dungeon::read::Source;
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
        Self::of_text(name, &batch_text(maps), answers(maps))
    }

    pub fn of_text(name: &str, input: &str, expected: Vec<u8>) -> Result<Self, Error> {
        let file = tempfile::tempfile()
            .and_then(|mut file| file.write_all(input.as_bytes()).map(|()| file))
            .map_err(|error| Error::of("cannot write a temporary file", error))?;
        let input = Input::Temporary(file);
        Ok(Self { name: name.to_owned(), stresses: None, input, expected, notes: Vec::new() })
    }

    pub fn source(&self) -> Result<Source, Error> {
        Ok(Source::new(&self.name, self.open()?))
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes).map_err(|error| Error::of(&self.name, error))?;
        Ok(bytes)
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

/// Our solver's output.
pub fn answers(maps: &[Map]) -> Vec<u8> {
    maps.iter().map(|map| format!("{}\n", map.outcome())).collect::<String>().into_bytes()
}

/// A file's bytes without a byte order mark. UTF-16 with a mark becomes UTF-8.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = fs::read(path).map_err(|error| Error::of_file(path, error))?;
    Ok(match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => bytes[mark..].to_vec(),
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

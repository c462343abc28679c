//! The files that the user names as arguments.

use std::io;
use std::path::{Path, PathBuf};

use dungeon_cli::dungeon::read::Source;
use dungeon_cli::error::Error;

/// As a file's name, this means standard input or standard output.
pub const STANDARD: &str = "-";

/// The files named, or standard input if there are none.
pub fn paths(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let default = files.is_empty().then_some(Path::new(STANDARD));
    files.iter().map(PathBuf::as_path).chain(default)
}

pub fn open(path: &Path) -> Result<Source, Error> {
    if path == Path::new(STANDARD) {
        return Ok(Source::new("<stdin>", io::stdin().lock()));
    }
    Source::file(path)
}

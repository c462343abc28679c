//! The files that the user names as arguments.

use std::io;
use std::path::{Path, PathBuf};

use dungeon_cli::dungeon::read::{Cases, Stream};
use dungeon_cli::dungeon::storage::Engine;
use dungeon_cli::error::Error;

use super::output::tell;

/// As a file's name, this means standard input or standard output.
pub const STANDARD: &str = "-";

/// The files named, or standard input if there are none.
pub fn paths(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let default = files.is_empty().then_some(Path::new(STANDARD));
    files.iter().map(PathBuf::as_path).chain(default)
}

pub fn open(path: &Path) -> Result<Stream, Error> {
    if path == Path::new(STANDARD) {
        return Ok(Stream::new("<stdin>", io::stdin().lock()));
    }
    Stream::file(path)
}

/// After a batch: `cat a.in b.in | dungeon` must not lose the second file silently.
pub fn warn_of_ignored_case(cases: &Cases<impl Engine>) {
    if cases.has_ignored_case() {
        tell(&format!(
            "warning: {}: there is another case after the end of the input (0 0 0, or a title \
             that says \"output\"), and it is ignored; give each file as its own argument",
            cases.name()
        ));
    }
}

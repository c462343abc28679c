//! The files of judge input that the user names as arguments.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dungeon_host::dungeon::read::Stream;
use dungeon_host::error::Error;
use dungeon_host::output::{STANDARD, is_standard};

use super::exit::report;

/// The files named, or standard input if there are none.
pub fn paths(files: &[PathBuf]) -> Vec<&Path> {
    if files.is_empty() {
        return vec![Path::new(STANDARD)];
    }
    files.iter().map(PathBuf::as_path).collect()
}

pub fn open(path: &Path) -> Result<Stream, Error> {
    if is_standard(path) { Stream::standard_input() } else { Stream::file(path) }
}

/// Stops at the first error inside a batch. After one behind a batch's end, the next file is read.
pub fn for_each_batch<'a>(
    files: &'a [PathBuf],
    mut answer: impl FnMut(&'a Path) -> Result<(), Error>,
) -> Result<ExitCode, Error> {
    let mut code = ExitCode::SUCCESS;
    for path in paths(files) {
        match answer(path) {
            Ok(()) => {}
            Err(error @ Error::InputAfterEnd(_)) => code = report(&error),
            Err(Error::ClosedPipe) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(code)
}

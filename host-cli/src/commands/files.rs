//! The files that the user names as arguments.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dungeon_host::dungeon::read::Stream;
use dungeon_host::error::Error;

use super::output::report;

/// As a file's name, this means standard input or standard output.
pub const STANDARD: &str = "-";

/// The files named, or standard input if there are none.
pub fn paths(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let default = files.is_empty().then_some(Path::new(STANDARD));
    files.iter().map(PathBuf::as_path).chain(default)
}

/// The file that an output flag names. `None` for `-`, and for a flag that is not given.
pub fn output_file(flag: Option<&Path>) -> Option<&Path> {
    flag.filter(|&path| path != Path::new(STANDARD))
}

pub fn open(path: &Path) -> Result<Stream, Error> {
    if path == Path::new(STANDARD) { Stream::standard_input() } else { Stream::file(path) }
}

/// Stops at the first error inside a batch. After one behind a batch's end, the next file is read.
pub fn for_each_batch(
    files: &[PathBuf],
    mut answer: impl FnMut(&Path) -> Result<(), Error>,
) -> Result<ExitCode, Error> {
    let mut code = ExitCode::SUCCESS;
    for path in paths(files) {
        match answer(path) {
            Err(error @ Error::AfterEnd(_)) => code = report(error),
            Err(Error::ClosedPipe) => break,
            answered => answered?,
        }
    }
    Ok(code)
}

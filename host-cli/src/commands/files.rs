//! The files that the user names as arguments.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use dungeon_cli::dungeon::read::{Cases, Source};
use dungeon_cli::dungeon::storage::Engine;
use same_file::Handle;

use super::output::tell;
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

/// Fails if the `output` of `flag` is one of `inputs`, under any name or through any link.
pub fn refuse_to_overwrite<'a>(
    flag: &str,
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Error> {
    // Only plain files are opened. Opening a named pipe would wait.
    let handle = |path: &Path| {
        fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Handle::from_path(path).ok()
    };
    let Some(written) = handle(output) else { return Ok(()) };
    for input in inputs {
        let is_standard = input == Path::new(STANDARD);
        let read = if is_standard { Handle::stdin().ok() } else { handle(input) };
        if read.as_ref() == Some(&written) {
            let name = if is_standard { Path::new("on standard input") } else { input }.display();
            let output = output.display();
            return Err(Error::Usage(format!(
                "{flag} {output} would overwrite the file {name}; choose another name"
            )));
        }
    }
    Ok(())
}

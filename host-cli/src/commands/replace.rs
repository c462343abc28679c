//! Writes an output that the user has named: a file, which is replaced, or a stream.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use dungeon_host::error::Error;
use dungeon_host::interrupt;
use dungeon_host::output::OutputFile;
use dungeon_host::terminal::escape::name_of;

use super::files::output_file;
use super::output::tell;
use super::overwrite::standard_stream;

/// Another run that writes a whole file at once needs far less than this.
pub const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Old content that `can_be_made_again` gets no backup. The path `-` is standard output.
pub fn write(path: &Path, bytes: &[u8], can_be_made_again: fn(&[u8]) -> bool) -> Result<(), Error> {
    if output_file(Some(path)).is_none() {
        return io::stdout().write_all(bytes).map_err(Error::output);
    }
    if let Some(stream) = open_stream(path) {
        let written = stream.and_then(|mut stream| stream.write_all(bytes));
        return written.map_err(|error| failure(path, error));
    }
    let claim = || {
        // Ctrl-C must not leave a new file empty either.
        let delay = interrupt::delay()?;
        Ok((OutputFile::claim(path)?, delay))
    };
    let (mut file, _delay) =
        when_it_is_free(LONGEST_WAIT, claim).map_err(|error| failure(path, error))?;
    replace(path, &mut file, bytes, can_be_made_again)
}

/// Tries to `open` a file again for as long as another program has it, or until `patience` ends.
pub fn when_it_is_free<T>(patience: Duration, open: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let began = Instant::now();
    loop {
        match open() {
            Err(error) if is_in_use(&error) && began.elapsed() < patience => {
                sleep(Duration::from_millis(10));
            }
            opened => return opened,
        }
    }
}

/// Replaces the content of a file that was claimed as `path`, and tells the user of its backup.
pub fn replace(
    path: &Path,
    file: &mut OutputFile,
    bytes: &[u8],
    can_be_made_again: impl Fn(&[u8]) -> bool,
) -> Result<(), Error> {
    let backup = file.replace(bytes, can_be_made_again).map_err(|error| failure(path, error))?;
    if let Some(backup) = backup {
        tell(&format!("the old {} is kept as {}", name_of(path), name_of(&backup)));
    }
    Ok(())
}

/// Opens a pipe, a device or our own output. These are only added to.
pub fn open_stream(path: &Path) -> Option<io::Result<File>> {
    // To open `/dev/stdout` again would write over the start of the file that it goes to.
    if let Some(stream) = standard_stream(path) {
        return Some(stream.as_file().try_clone());
    }
    let is_stream = fs::metadata(path).is_ok_and(|file| !file.is_file());
    is_stream.then(|| File::options().write(true).open(path))
}

pub fn failure(path: &Path, error: io::Error) -> Error {
    if is_in_use(&error) {
        let name = name_of(path);
        return Error::Usage(format!(
            "{name} is in use; close it in the program that has it open, wait for another run \
             to end, or choose another name"
        ));
    }
    Error::of_file(path, error)
}

fn is_in_use(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::WouldBlock
}

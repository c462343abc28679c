//! Writes an output that the user has named, which may take the place of an old file. The judge's
//! `--export` does not come here, because it only makes new files.
//!
//! **Nothing that the user has is lost.** An [`Output`] exists only after a check, which a command
//! makes before it does any work. The check refuses to replace one of the run's inputs, a file of
//! another kind, or a file of which no backup can be made.
//!
//! A file is then written in place, because only the same file is sure to keep its owner, its group
//! and its access list. That needs three guards:
//!
//! 1. A lock keeps other runs away.
//! 2. The old content is first copied to a backup, and is put back if the write fails.
//! 3. Ctrl-C waits until the file is whole.
//!
//! A *stream*, such as a pipe or a device, is only added to, and needs none of that.
//!
//! | file     | job |
//! |----------|-----|
//! | `check`, `inputs` | The check. |
//! | `locked` | The three guards. |
//! | `rows`   | An output that grows during a long run. |
//! | `backup`, `private` | The name of a backup, and who can read it. |
//! | `disk`   | The write itself, for an output and for its backup. |

mod backup;
mod check;
mod disk;
mod inputs;
mod locked;
pub mod private;
mod rows;

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

pub use backup::is_backup;
pub use inputs::Inputs;
use locked::LockedFile;
pub use rows::Rows;
use same_file::Handle;

use crate::error::Error;
use crate::interrupt;
use crate::terminal::escape::name_of;
use crate::terminal::tell;

/// As a file's name, this means standard input or standard output.
pub const STANDARD: &str = "-";

/// Another run that writes a whole file at once needs far less than this.
pub const USUAL_PATIENCE: Duration = Duration::from_secs(10);

pub fn is_standard(path: &Path) -> bool {
    path == Path::new(STANDARD)
}

/// What a flag writes.
pub struct Kind {
    pub flag: &'static str,
    pub name: &'static str,
    pub is_of_kind: fn(&str) -> bool,
    /// Such content needs no backup.
    pub can_be_made_again: fn(&[u8]) -> bool,
    /// How long to wait for another run that has the file.
    pub patience: Duration,
}

/// A path that may be written.
pub struct Output {
    kind: &'static Kind,
    path: PathBuf,
}

impl Output {
    /// Fails if `path` is one of `inputs`, under any name, or if what it holds would be lost.
    pub fn check(kind: &'static Kind, path: &Path, inputs: &Inputs) -> Result<Self, Error> {
        let output = Self { kind, path: path.to_owned() };
        if !is_standard(path) {
            output.check_that_nothing_is_lost(inputs)?;
        }
        Ok(output)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole output at once.
    pub fn write(&self, content: &[u8]) -> Result<(), Error> {
        if is_standard(&self.path) {
            return io::stdout().write_all(content).map_err(Error::output);
        }
        if let Some(mut stream) = self.open_stream()? {
            return stream.write_all(content).map_err(|cause| self.failure(cause));
        }
        let (mut file, _delay) = self.when_it_is_free(|| {
            // Ctrl-C must not leave a new file empty either.
            let delay = interrupt::delay()?;
            Ok((LockedFile::claim(&self.path)?, delay))
        })?;
        self.replace(&mut file, content, self.kind.can_be_made_again)
    }

    /// Tells the user where the old content is, if it has got a backup.
    fn replace(
        &self,
        file: &mut LockedFile,
        content: &[u8],
        needs_no_backup: impl Fn(&[u8]) -> bool,
    ) -> Result<(), Error> {
        let backup = file.replace(content, needs_no_backup).map_err(|cause| self.failure(cause))?;
        if let Some(backup) = backup {
            tell(&format!("the old {} is kept as {}", name_of(&self.path), name_of(&backup)));
        }
        Ok(())
    }

    /// `None` if the path is for a plain file.
    fn open_stream(&self) -> Result<Option<File>, Error> {
        let opened = if let Some(own_output) = own_output_at(&self.path) {
            // To open `/dev/stdout` again would write over the start of the file that it goes to.
            own_output.as_file().try_clone()
        } else if fs::metadata(&self.path).is_ok_and(|file| !file.is_file()) {
            File::options().write(true).open(&self.path)
        } else {
            return Ok(None);
        };
        opened.map(Some).map_err(|cause| self.failure(cause))
    }

    /// Tries to `open` the file again for as long as another program has it, and patience lasts.
    fn when_it_is_free<T>(&self, open: impl Fn() -> io::Result<T>) -> Result<T, Error> {
        let began = Instant::now();
        loop {
            match open() {
                Err(cause) if is_in_use(&cause) && began.elapsed() < self.kind.patience => {
                    sleep(Duration::from_millis(10));
                }
                opened => return opened.map_err(|cause| self.failure(cause)),
            }
        }
    }

    fn failure(&self, cause: io::Error) -> Error {
        if !is_in_use(&cause) {
            return Error::file(&self.path, cause);
        }
        let name = name_of(&self.path);
        Error::Usage(format!(
            "{name} is in use; close it in the program that has it open, wait for another run to \
             end, or choose another name"
        ))
    }
}

fn is_in_use(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::WouldBlock
}

/// Only plain files are opened, because opening a named pipe would wait.
fn plain_file_at(path: &Path) -> Option<Handle> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Handle::from_path(path).ok()
}

/// Standard output or standard error, if that goes to the plain file at `path`.
fn own_output_at(path: &Path) -> Option<Handle> {
    let file = plain_file_at(path)?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

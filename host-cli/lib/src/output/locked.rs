//! A plain file that no other run can write, and the steps that change it safely.

use std::fs::{self, File};
use std::io::{self, Read as _, Seek as _, SeekFrom, Write as _};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};
use same_file::Handle;

use super::backup;
use super::disk::{fill, sync};
use crate::interrupt;

/// Linux gives up after this many links too.
const MOST_LINKS: usize = 40;

/// An open file that no other run can write for as long as this lives.
pub struct LockedFile {
    path: PathBuf,
    file: File,
    /// Whether this run has made the file, and has written nothing to it yet.
    is_new: bool,
    /// Whether something has been added that may not be on the disk yet.
    needs_sync: bool,
}

/// An existing file, open for reading, that no other run can write for as long as this lives.
pub struct OldFile {
    path: PathBuf,
    file: File,
}

impl OldFile {
    /// An error of the kind `WouldBlock` means that another program has it. That has to be known
    /// before any read, which such a lock refuses on Windows and on its network drives.
    pub fn open(path: &Path) -> io::Result<Self> {
        let path = behind_links(path);
        let file = File::open(&path)?;
        unless_in_use(FileExt::try_lock_shared(&file))?;
        Ok(Self { path, file })
    }

    pub fn first_bytes(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (&self.file).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Makes an empty backup and removes it, so that a run can refuse before it does any work.
    pub fn try_backup(&self) -> io::Result<()> {
        let _delay = interrupt::delay()?;
        backup::try_out(&self.path, &self.file)
    }
}

impl LockedFile {
    /// Opens the file or makes it. An error of the kind `WouldBlock` means that another program
    /// has it.
    pub fn claim(path: &Path) -> io::Result<Self> {
        let path = behind_links(path);
        let is_new = !path.exists();
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        unless_in_use(FileExt::try_lock(&file))?;
        Ok(Self { path, file, is_new, needs_sync: false })
    }

    pub fn content(&self) -> io::Result<Vec<u8>> {
        let mut content = Vec::new();
        (&self.file).rewind()?;
        (&self.file).read_to_end(&mut content)?;
        Ok(content)
    }

    /// Gives the name of the backup. Old content that is empty, equal, or `can_be_made_again`
    /// gets none.
    pub fn replace(
        &mut self,
        content: &[u8],
        can_be_made_again: impl Fn(&[u8]) -> bool,
    ) -> io::Result<Option<PathBuf>> {
        let _delay = interrupt::delay()?;
        if !self.is_still_at_its_path()? {
            let _ = FileExt::unlock(&self.file);
            *self = Self::claim(&self.path)?;
        }
        let old = self.content()?;
        if old == content {
            if std::mem::take(&mut self.needs_sync) {
                sync(&self.file)?;
            }
            return Ok(None);
        }
        let needs_backup = !old.is_empty() && !can_be_made_again(&old);
        let backup =
            if needs_backup { Some(backup::make(&self.path, &self.file, &old)?) } else { None };
        if let Err(error) = fill(&self.file, content) {
            return Err(self.undo(error, &old, backup));
        }
        self.is_new = false;
        Ok(backup)
    }

    /// Adds `text` to the end, and gives `true`, if the file still has the `length` that this run
    /// has left. The next `replace` waits for the disk, so that this does not have to.
    pub fn append(&mut self, text: &[u8], length: u64) -> io::Result<bool> {
        let _delay = interrupt::delay()?;
        if !self.is_still_at_its_path()? || self.file.seek(SeekFrom::End(0))? != length {
            return Ok(false);
        }
        self.needs_sync = true;
        if let Err(error) = self.file.write_all(text) {
            let _ = self.file.set_len(length);
            return Err(error);
        }
        Ok(true)
    }

    /// An editor saves a file by putting a new one at its path.
    fn is_still_at_its_path(&self) -> io::Result<bool> {
        let ours = Handle::from_file(self.file.try_clone()?)?;
        Ok(Handle::from_path(&self.path).is_ok_and(|found| found == ours))
    }

    /// Leaves all as it was before a write that has failed. If it cannot, the backup stays.
    fn undo(&self, error: io::Error, old: &[u8], backup: Option<PathBuf>) -> io::Error {
        // This may fail at the same place, after it has mended all that was changed.
        let _ = fill(&self.file, old);
        let is_whole = self.content().is_ok_and(|content| content == old);
        match backup {
            Some(backup) if is_whole => drop(fs::remove_file(backup)),
            Some(backup) => {
                let message = format!("{error}; the old content is in {}", backup.display());
                return io::Error::new(error.kind(), message);
            }
            None if self.is_new && old.is_empty() => drop(fs::remove_file(&self.path)),
            None => {}
        }
        error
    }
}

/// Any other error comes from a drive that has no locks, which is no reason to refuse it.
fn unless_in_use(locked: Result<(), TryLockError>) -> io::Result<()> {
    match locked {
        Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        _ => Ok(()),
    }
}

/// The backup lies beside the file that a link leads to. That file need not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 1..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.set_file_name(target);
    }
    path
}

//! Writes a file whole or not at all, and keeps what it replaces as a backup.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use dungeon_host::backup;
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use super::output::tell;
use super::overwrite::standard_stream;

/// Linux gives up after this many links too.
const MOST_LINKS: usize = 40;

/// An old file that is empty, equal, or `can_be_made_again` gets no backup.
pub fn write(path: &Path, bytes: &[u8], can_be_made_again: fn(&[u8]) -> bool) -> Result<(), Error> {
    let written = match open_stream(path) {
        Some(stream) => stream.and_then(|mut stream| stream.write_all(bytes)),
        None => write_file(&behind_links(path), bytes, can_be_made_again),
    };
    written.map_err(|error| Error::of_file(path, error))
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

/// What the file holds, if there is one. Fails if it is protected from writing.
pub fn old_content(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => opened.and_then(|_| fs::read(path)).map(Some),
    }
}

fn write_file(path: &Path, bytes: &[u8], can_be_made_again: fn(&[u8]) -> bool) -> io::Result<()> {
    let old = old_content(path)?;
    if old.as_deref() == Some(bytes) {
        return Ok(());
    }
    // The draft's name is hidden, so it is never taken for a test or a solution.
    let mut draft =
        tempfile::Builder::new().make_in(backup::folder_of(path), |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    if old.is_some_and(|old| !old.is_empty() && !can_be_made_again(&old)) {
        let kept = backup::move_away(path)?;
        tell(&format!("the old {} is kept as {}", name_of(path), name_of(&kept)));
    }
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The file behind a link is replaced, and the link stays. That file need not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

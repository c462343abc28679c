//! Backups with the names that `cp --backup=numbered` gives: `marks.csv.~1~`, and so on.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::locked::fill;
use super::private;

pub fn is_backup(path: &Path) -> bool {
    number_of(path).is_some()
}

/// Keeps the `content` of the file at `path`, which is open as `original`. Gives the backup's name.
pub fn make(path: &Path, original: &File, content: &[u8]) -> io::Result<PathBuf> {
    let (name, backup) = create(path, original, highest_number(path)?)?;
    if let Err(error) = fill(&backup, content) {
        let _ = fs::remove_file(&name);
        return Err(error);
    }
    // The date helps people to find the right backup, but not every drive can set it.
    let _ = original.metadata().and_then(|original| backup.set_modified(original.modified()?));
    Ok(name)
}

/// Fails if `make` would fail for another cause than a full disk.
pub fn try_out(path: &Path, original: &File) -> io::Result<()> {
    // Any free number will do here. To list the whole folder for each report of a class would be
    // slow, so this only shows that it can be listed.
    fs::read_dir(folder_of(path))?;
    let (name, backup) = create(path, original, 0)?;
    drop(backup);
    fs::remove_file(name)
}

/// An empty backup that the right people can read. Its number is the first free one after `last`.
fn create(path: &Path, original: &File, last: u64) -> io::Result<(PathBuf, File)> {
    let (name, backup) = create_with_next_number(path, last)?;
    if let Err(error) = private::share_as(original, &backup, &name) {
        let _ = fs::remove_file(&name);
        return Err(error);
    }
    Ok((name, backup))
}

/// The highest number among the backups of `path`, or 0.
fn highest_number(path: &Path) -> io::Result<u64> {
    let mut highest = 0;
    for entry in fs::read_dir(folder_of(path))? {
        let other = entry?.path();
        if other.file_stem() == path.file_name() {
            highest = highest.max(number_of(&other).unwrap_or(0));
        }
    }
    Ok(highest)
}

fn create_with_next_number(path: &Path, last: u64) -> io::Result<(PathBuf, File)> {
    let mut number = u128::from(last);
    loop {
        number += 1;
        let mut name = path.to_owned();
        name.as_mut_os_string().push(format!(".~{number}~"));
        match private::create(&name) {
            // The name of another backup may differ only in upper and lower case.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return Ok((name, created?)),
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn number_of(backup: &Path) -> Option<u64> {
    backup.extension()?.to_str()?.strip_prefix('~')?.strip_suffix('~')?.parse().ok()
}

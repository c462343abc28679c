//! Backups with the names that `cp --backup=numbered` gives: `marks.csv.~1~`, and so on.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::disk::fill;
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
    // A class may have thousands of reports in one folder, so a run lists each folder once. A
    // backup that is made after that is not in the list, and `create` steps over it.
    static LISTED: Mutex<BTreeMap<PathBuf, HighestNumbers>> = Mutex::new(BTreeMap::new());
    let mut listed = LISTED.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = folder_of(path);
    if !listed.contains_key(folder) {
        listed.insert(folder.to_owned(), list_backups(folder)?);
    }
    let name = path.file_name().unwrap_or_default();
    Ok(listed[folder].get(name).copied().unwrap_or(0))
}

/// For each file's name, the highest number among its backups.
type HighestNumbers = HashMap<OsString, u64>;

fn list_backups(folder: &Path) -> io::Result<HighestNumbers> {
    let mut numbers = HighestNumbers::new();
    for entry in fs::read_dir(folder)? {
        let backup = entry?.path();
        if let Some((name, number)) = backup.file_stem().zip(number_of(&backup)) {
            let highest = numbers.entry(name.to_owned()).or_default();
            *highest = number.max(*highest);
        }
    }
    Ok(numbers)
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

//! Backups with the names that `cp --backup=numbered` gives: `marks.csv.~1~`, and so on.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub fn is_backup(path: &Path) -> bool {
    number_of(path).is_some()
}

/// Renames the file, with a number above those of all its backups. Gives the new name.
pub fn move_away(path: &Path) -> io::Result<PathBuf> {
    let mut highest = 0;
    for entry in fs::read_dir(folder_of(path))? {
        let other = entry?.path();
        if other.file_stem() == path.file_name() {
            highest = highest.max(number_of(&other).unwrap_or(0));
        }
    }
    let mut number = u128::from(highest);
    let backup = loop {
        number += 1;
        let mut backup = path.as_os_str().to_owned();
        backup.push(format!(".~{number}~"));
        // A rename alone would replace a backup whose name differs only in upper and lower case.
        match File::create_new(&backup) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            reserved => break reserved.map(|_| backup)?,
        }
    };
    fs::rename(path, &backup).inspect_err(|_| drop(fs::remove_file(&backup)))?;
    Ok(backup.into())
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn number_of(backup: &Path) -> Option<u64> {
    backup.extension()?.to_str()?.strip_prefix('~')?.strip_suffix('~')?.parse().ok()
}

//! The temporary disk, which all the programs share.

use std::io::{self, Write as _};
use std::path::{Path, is_separator};

use walkdir::WalkDir;

/// Random letters and digits follow this in the name of a temporary folder.
pub const FOLDER_PREFIX: &str = ".tmp";

/// What even an empty file takes of a disk.
const BLOCK: u64 = 4096;

/// The bytes of the files under `folder`.
pub fn used_by(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len().max(BLOCK)).sum()
}

/// Fails if the disk is full.
pub fn try_to_write_in(folder: &Path) -> io::Result<()> {
    let mut file = tempfile::tempfile_in(folder)?;
    file.write_all(&[0; 16 * BLOCK as usize])
}

/// `message` with no path through a folder that the supervisor has made in `scratch`.
pub fn without_temporary_folders(message: &str, scratch: &Path) -> String {
    // A tool may name the folder behind a link, and a compiler has a relative path to it.
    let parents = [scratch.canonicalize().unwrap_or_default(), scratch.into(), "..".into()];
    let mut message = message.to_owned();
    for parent in parents.iter().filter(|parent| !parent.as_os_str().is_empty()) {
        let beginning = parent.join(FOLDER_PREFIX).display().to_string();
        while let Some((before, rest)) = message.split_once(&beginning) {
            let rest = rest.trim_start_matches(|character: char| character.is_ascii_alphanumeric());
            message = format!("{before}{}", rest.strip_prefix(is_separator).unwrap_or(rest));
        }
    }
    message
}

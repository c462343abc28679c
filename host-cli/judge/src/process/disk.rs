//! The temporary disk, which all the programs share.

use std::io::Write as _;
use std::path::Path;

use walkdir::WalkDir;

/// What even an empty file takes of a disk.
const BLOCK: u64 = 4096;

/// The bytes of the files under `folder`.
pub fn used_by(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len().max(BLOCK)).sum()
}

pub fn is_full(folder: &Path) -> bool {
    let block = [0; 16 * BLOCK as usize];
    tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&block)).is_err()
}

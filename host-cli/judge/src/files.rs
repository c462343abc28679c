//! Finds and reads the user's files: tests and solutions.

use std::fs;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;
use walkdir::{DirEntry, WalkDir};

/// Any `u64` has room in this many.
const DIGITS_OF_A_NUMBER: usize = 20;

/// The files under `folder` that are not hidden. A part that cannot be read is in the list too, so
/// that it is reported and not silently left out.
pub fn files_under(folder: &Path, skips_folder: fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    let is_wanted = |entry: &DirEntry| {
        let is_skipped =
            entry.file_type().is_dir() && skips_folder(&entry.file_name().to_string_lossy());
        entry.depth() == 0 || !(is_hidden(entry.path()) || is_skipped)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if error.depth() == 0 => return Err(Error::Usage(error.to_string())),
            Err(error) if error.loop_ancestor().is_none() => {
                files.extend(error.path().filter(|path| !is_hidden(path)).map(Path::to_owned));
            }
            _ => {}
        }
    }
    sort_naturally(&mut files);
    Ok(files)
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// These folders hold copies of the program or of other people's, which would look like a second one.
pub fn is_made_by_a_tool(folder: &str) -> bool {
    ["build", "target", "node_modules", "__pycache__", "venv", "__MACOSX"].contains(&folder)
        || folder.starts_with("cmake-build-")
}

/// What to tell the user, if `path` is an archive.
pub fn advice_on_archive(path: &Path) -> Option<String> {
    let endings =
        ["zip", "zipx", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst", "alz", "egg"];
    let is_archive = has_ending(path, &endings);
    is_archive.then(|| format!("{} is an archive; unpack it first", name_of(path)))
}

/// Upper and lower case mean the same.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Sorts folder by folder, with 2 before 10.
pub fn sort_naturally(paths: &mut [PathBuf]) {
    paths.sort_by_cached_key(|path| (path.parent().map(Path::to_owned), natural_order(path)));
}

/// The name with each number padded to the same length.
fn natural_order(path: &Path) -> Vec<u8> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let mut padded = Vec::new();
    for run in name.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let zeros = DIGITS_OF_A_NUMBER.saturating_sub(run.len());
            padded.extend(std::iter::repeat_n(b'0', zeros));
        }
        padded.extend(run);
    }
    padded
}

/// A file's bytes without a byte order mark. UTF-16 with a mark becomes UTF-8.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Error> {
    // To read a named pipe would wait for ever.
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        return Err(Error::file(path, "this cannot be read as a plain file"));
    }
    let bytes = fs::read(path).map_err(|cause| Error::file(path, cause))?;
    Ok(match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => bytes[mark..].to_vec(),
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

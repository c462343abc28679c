//! Writes a file into one of the judge's temporary folders.

use std::fs;
use std::path::Path;

use dungeon_host::error::Error;

pub(super) fn write_file(path: &Path, text: &[u8]) -> Result<(), Error> {
    let failed = |cause| Error::machine("cannot write a temporary file", cause);
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(failed)?;
    }
    fs::write(path, text).map_err(failed)
}

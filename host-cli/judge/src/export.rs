//! Writes the built-in tests to a folder, for other judges.

use std::fs::{self, File};
use std::io::Write as _;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::interrupt;

use crate::suite;

/// Writes `NN-name.in` and `NN-name.ENDING`, and gives the number of tests. If one of those files
/// exists or cannot be written, it leaves none.
pub fn export(folder: &Path, ending: &str, seed: u64, max_side: usize) -> Result<usize, Error> {
    let mut files = Vec::new();
    for (number, test) in (1..).zip(suite::tests(seed, max_side)) {
        let path = |ending| folder.join(format!("{number:02}-{}.{ending}", test.name));
        files.push((path("in"), test.bytes()?));
        files.push((path(ending), test.expected));
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let path = path.display();
        return Err(Error::Usage(format!("that would overwrite {path}; choose an empty folder")));
    }
    let _delay = interrupt::delay().map_err(|cause| Error::file(folder, cause))?;
    fs::create_dir_all(folder).map_err(|cause| Error::file(folder, cause))?;
    let mut made = Vec::new();
    for (path, bytes) in &files {
        let written = File::create_new(path).and_then(|mut file| {
            made.push(path);
            file.write_all(bytes)
        });
        if let Err(cause) = written {
            for path in made {
                let _ = fs::remove_file(path);
            }
            return Err(Error::file(path, cause));
        }
    }
    Ok(files.len() / 2)
}

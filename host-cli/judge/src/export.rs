//! Writes the built-in tests to a folder, for other judges.

use std::fs::{self, File};
use std::io::Write as _;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::interrupt;

use super::suite;

/// Writes `NN-name.in` and `NN-name.ENDING`, and gives the number of tests. If one of those files
/// exists or cannot be written, it leaves none.
pub fn export(folder: &Path, ending: &str, seed: u64, max_side: usize) -> Result<usize, Error> {
    let mut files = Vec::new();
    for (number, test) in (1..).zip(suite::tests(seed, max_side)) {
        let path = |ending| folder.join(format!("{number:02}-{}.{ending}", test.name));
        files.extend([(path("in"), test.bytes()?), (path(ending), test.expected.clone())]);
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let path = path.display();
        return Err(Error::Usage(format!("that would overwrite {path}; choose an empty folder")));
    }
    let _delay = interrupt::delay().map_err(|error| Error::of_file(folder, error))?;
    fs::create_dir_all(folder).map_err(|error| Error::of_file(folder, error))?;
    let mut made = Vec::new();
    for (path, bytes) in &files {
        let file = File::create_new(path).inspect(|_| made.push(path));
        if let Err(error) = file.and_then(|mut file| file.write_all(bytes)) {
            made.into_iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(Error::of_file(path, error));
        }
    }
    Ok(files.len() / 2)
}

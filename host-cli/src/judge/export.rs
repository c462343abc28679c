//! Writes the built-in tests to a folder, for other judges.

use std::fs::{self, File};
use std::io::Write as _;
use std::path::Path;

use super::suite;
use crate::error::Error;

/// Writes `NN-name.in` and `NN-name.ENDING`, and gives the number of tests. If one of those files
/// exists, it writes none.
pub fn export(folder: &Path, ending: &str, seed: u64, max_side: usize) -> Result<usize, Error> {
    let mut files = Vec::new();
    for (number, test) in (1..).zip(suite::tests(seed, max_side)) {
        let test = test.map_err(|bad| bad.error)?;
        let path = |ending| folder.join(format!("{number:02}-{}.{ending}", test.name));
        files.extend([(path("in"), test.bytes()?), (path(ending), test.expected.clone())]);
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let path = path.display();
        return Err(Error::Usage(format!(
            "--export would overwrite {path}; choose an empty folder"
        )));
    }
    fs::create_dir_all(folder).map_err(|error| Error::of_file(folder, error))?;
    for (path, bytes) in &files {
        let written = File::create_new(path).and_then(|mut file| file.write_all(bytes));
        written.map_err(|error| Error::of_file(path, error))?;
    }
    Ok(files.len() / 2)
}

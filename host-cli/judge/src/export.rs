//! Writes the built-in tests to a folder, for other judges.

use std::fs;
use std::path::Path;

use dungeon_host::error::Error;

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
    // They get their names only when all are whole. Until then they are hidden, so never tests.
    let hidden = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
    let hidden = hidden.map_err(|error| Error::of_file(folder, error))?;
    let draft = |index: usize| hidden.path().join(index.to_string());
    for (index, (path, bytes)) in files.iter().enumerate() {
        fs::write(draft(index), bytes).map_err(|error| Error::of_file(path, error))?;
    }
    for (index, (path, _)) in files.iter().enumerate() {
        if let Err(error) = fs::rename(draft(index), path) {
            files[..index].iter().for_each(|(path, _)| drop(fs::remove_file(path)));
            return Err(Error::of_file(path, error));
        }
    }
    Ok(files.len() / 2)
}

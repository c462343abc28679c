//! The files that a run reads, so that no output replaces one of them under another name.

use std::collections::HashMap;
use std::hash::{BuildHasher as _, RandomState};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{is_standard, plain_file_at};

/// A class may have thousands of inputs and as many reports, so a file is looked up by its identity.
/// Only a hash of that is kept, because a `Handle` holds its file open.
#[derive(Default)]
pub struct Inputs {
    hasher: RandomState,
    paths: HashMap<u64, Vec<PathBuf>>,
}

impl Inputs {
    /// Among the `paths`, `-` stands for standard input.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            if let Some(file) = file_at(path) {
                let hash = inputs.hasher.hash_one(file);
                inputs.paths.entry(hash).or_default().push(path.to_owned());
            }
        }
        inputs
    }

    /// The name under which the run reads `file`, if it does.
    pub(super) fn path_of(&self, file: &Handle) -> Option<&Path> {
        let mut paths = self.paths.get(&self.hasher.hash_one(file))?.iter().map(PathBuf::as_path);
        paths.find(|path| file_at(path).as_ref() == Some(file))
    }
}

fn file_at(path: &Path) -> Option<Handle> {
    if is_standard(path) { Handle::stdin().ok() } else { plain_file_at(path) }
}

//! The folders that a student's editor or makefile may have told the tool to search.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::submission::File;

pub struct WiderSearch {
    /// The tool reads its list of folders from this variable.
    pub variable: &'static str,
    /// Picks the folders to try from the files of a submission, of which the program is the first.
    pub folders: fn(&[File]) -> BTreeSet<PathBuf>,
}

impl WiderSearch {
    pub const NONE: Self = Self { variable: "", folders: |_| BTreeSet::new() };

    /// `#include <search.h>` may mean the student's header, although the system has one too.
    pub const HEADERS: Self = Self {
        variable: "CPATH",
        folders: |files| {
            let texts: Vec<_> = files.iter().map(File::as_text).collect();
            let lines = texts.iter().flat_map(|text| text.lines());
            let names: Vec<&str> = lines.filter_map(name_in_angle_brackets).collect();
            let folder_for = |file: &File| {
                let name = names.iter().find(|name| file.path.ends_with(name))?;
                folders_above(&file.path).find(|folder| folder.join(name) == file.path)
            };
            files.iter().filter_map(folder_for).collect()
        },
    };

    /// `from src.search import …` in `src/main.py` works only from the folder above.
    pub const MODULES: Self = Self {
        variable: "PYTHONPATH",
        folders: |files| {
            let program = &files[0];
            let has_a_part = files[1..].iter().any(|file| program.imports(file));
            // Python searches the program's own folder by itself.
            folders_above(&program.path).skip(1).filter(|_| has_a_part).collect()
        },
    };
}

/// From the file's own folder up to the top of the submission, which has an empty path.
pub fn folders_above(file: &Path) -> impl Iterator<Item = PathBuf> {
    file.ancestors().skip(1).map(Path::to_owned)
}

fn name_in_angle_brackets(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let rest = directive.strip_prefix("include")?.trim_start().strip_prefix('<')?;
    let (name, _) = rest.split_once('>')?;
    Some(name)
}

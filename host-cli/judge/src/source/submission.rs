//! Which files make up a solution: one alone, or one with what lies beside it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use walkdir::{DirEntry, WalkDir};

use super::{Language, cargo};
use crate::files::read_text;

/// The languages look for these files without being told their names.
const UNNAMED: [&str; 4] = ["__init__", "index", "mod", "package"];

pub struct Submission {
    pub language: &'static Language,
    /// The program is the first.
    pub(super) files: Vec<File>,
    pub(super) needs_cargo: bool,
}

#[derive(Clone)]
pub(super) struct File {
    /// The path inside the submission.
    pub path: PathBuf,
    pub text: Vec<u8>,
    /// Whether the compiler may be told to build it. Otherwise it is only there to be found.
    pub is_built: bool,
}

impl File {
    pub fn read(folder: &Path, path: &Path, is_built: bool) -> Result<Self, Error> {
        let inside = path.strip_prefix(folder).unwrap_or(path);
        Ok(Self { path: inside.to_owned(), text: read_text(path)?, is_built })
    }

    /// Whether its language could use the `other` file.
    pub fn may_use(&self, other: &Self) -> bool {
        let languages = [Language::that_reads(&self.path), second_language(&self.path)];
        languages.into_iter().flatten().any(|language| language.may_use(&other.path))
    }

    /// Whether it includes or imports the `other` file.
    pub fn imports(&self, other: &Self) -> bool {
        let Some(language) = Language::that_reads(&self.path) else { return false };
        let text = String::from_utf8_lossy(&self.text);
        text.lines().any(|line| (language.imports)(line.trim(), &other.path))
    }

    pub fn is_imported_by(&self, files: &[Self]) -> bool {
        files.iter().any(|other| other.path != self.path && other.imports(self))
    }
}

impl Submission {
    pub fn alone(path: &Path, language: &'static Language) -> Result<Self, Error> {
        let file = File::read(path.parent().unwrap_or(path), path, true)?;
        Ok(Self { language, files: vec![file], needs_cargo: cargo::is_needed_for(path) })
    }

    /// The file, and the headers, classes and modules beside it that it may use. Only those that
    /// it names are read, because the folder may hold thousands of other solutions.
    pub fn with_neighbours(path: &Path, language: &'static Language) -> Result<Self, Error> {
        let Self { mut files, needs_cargo, .. } = Self::alone(path, language)?;
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let mut names: HashSet<String> = UNNAMED.map(str::to_owned).into();
        let mut known = 0;
        while known < files.len() {
            for file in &files[known..] {
                names.extend(names_in(&String::from_utf8_lossy(&file.text)).map(str::to_owned));
            }
            known = files.len();
            for path in paths_with_names(&folder, &names).filter(|path| language.may_use(path)) {
                if files.iter().all(|file| folder.join(&file.path) != path) {
                    // If a file that cannot be read is needed, the compiler will say so.
                    files.extend(File::read(&folder, &path, false));
                }
            }
        }
        Ok(Self { language, files, needs_cargo })
    }

    /// The path of the program's file inside the submission.
    pub fn program(&self) -> &Path {
        &self.files[0].path
    }
}

/// What lies under `folder` and has only these `names` on the way to it.
fn paths_with_names(folder: &Path, names: &HashSet<String>) -> impl Iterator<Item = PathBuf> {
    let is_named = |entry: &DirEntry| {
        let stem = entry.path().file_stem().unwrap_or_default().to_string_lossy();
        !stem.starts_with('.') && names_in(&stem).all(|name| names.contains(name))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    walk.filter_entry(is_named).flatten().map(DirEntry::into_path)
}

/// The language to try if a file does not build. To compilers, `.C` means C++, but old Windows
/// tools give that ending to C.
pub(super) fn second_language(path: &Path) -> Option<&'static Language> {
    path.extension().filter(|&ending| ending == "C")?;
    Language::of(Path::new("any.cpp"))
}

/// Every run of letters and digits, also in quotes and comments.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !super::words::is_in_name(character)).filter(|name| !name.is_empty())
}

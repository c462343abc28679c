//! Which files make up a solution: one alone, or one with what lies beside it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use walkdir::{DirEntry, WalkDir};

use super::{Language, cargo};
use crate::files::read_text;

/// The languages look for these files without being told their names.
const UNNAMED: [&str; 4] = ["__init__", "index", "mod", "package"];

/// Visual Studio Code saves a selection under this name when it is asked to run it.
const SAVED_SELECTION: &str = "tempCodeRunnerFile";

#[derive(Clone)]
pub struct Submission {
    pub language: &'static Language,
    /// The program is the first.
    pub(super) files: Vec<File>,
    pub(super) needs_cargo: bool,
    /// One of its folders, in which the tool looks for headers or modules before the system's.
    pub(super) searched_first: Option<PathBuf>,
    /// Why a failure may come from how the judge has put the files together.
    pub(super) doubt: Option<String>,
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

    pub fn as_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.text)
    }

    /// Otherwise it is a header, or data.
    pub fn is_source(&self) -> bool {
        Language::of(&self.path).is_some()
    }

    pub fn is_saved_selection(&self) -> bool {
        self.path.file_stem().is_some_and(|stem| stem == SAVED_SELECTION)
    }

    pub fn looks_like_a_start(&self) -> bool {
        Language::of(&self.path).is_some_and(|language| (language.can_begin_a_run)(&self.as_text()))
    }

    /// A script needs no `main`, so it can be run whatever it looks like.
    pub fn is_script(&self) -> bool {
        Language::of(&self.path).is_some_and(|language| language.run.contains("{script}"))
    }

    /// Whether its language could use the `other` file.
    pub fn may_use(&self, other: &Self) -> bool {
        let languages = [Language::that_reads(&self.path), second_language(&self.path)];
        languages.into_iter().flatten().any(|language| language.may_use(&other.path))
    }

    /// Whether it includes or imports the `other` file.
    pub fn imports(&self, other: &Self) -> bool {
        let Some(language) = Language::that_reads(&self.path) else { return false };
        self.as_text().lines().any(|line| (language.imports)(line.trim(), &other.path))
    }

    pub fn is_imported_by(&self, files: &[Self]) -> bool {
        files.iter().any(|other| other.path != self.path && other.imports(self))
    }
}

impl Submission {
    pub(super) fn new(language: &'static Language, files: Vec<File>) -> Self {
        Self { language, files, needs_cargo: false, searched_first: None, doubt: None }
    }

    pub fn alone(path: &Path, language: &'static Language) -> Result<Self, Error> {
        let file = File::read(path.parent().unwrap_or(path), path, true)?;
        Ok(Self { needs_cargo: cargo::is_needed_for(path), ..Self::new(language, vec![file]) })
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
                names.extend(names_in(&file.as_text()).map(str::to_owned));
            }
            known = files.len();
            for path in paths_with_names(&folder, &names).filter(|path| language.may_use(path)) {
                if files.iter().all(|file| folder.join(&file.path) != path) {
                    // If a file that cannot be read is needed, the compiler will say so.
                    files.extend(File::read(&folder, &path, false));
                }
            }
        }
        Ok(Self { needs_cargo, ..Self::new(language, files) })
    }

    /// The path of the program's file inside the submission.
    pub fn program(&self) -> &Path {
        &self.files[0].path
    }

    pub(super) fn without(&self, paths: &[&Path]) -> Self {
        let mut smaller = self.clone();
        smaller.files.retain(|file| !paths.contains(&&*file.path));
        smaller
    }

    /// The same files, with each folder searched that could change anything. These are only later
    /// tries, because a student's `math.h` or `queue.py` then hides the system's.
    pub(super) fn with_wider_searches(&self) -> Vec<Self> {
        let folders = (self.language.wider_search.folders)(&self.files).into_iter();
        folders.map(|folder| Self { searched_first: Some(folder), ..self.clone() }).collect()
    }
}

/// Many folders of one project may each have such a file.
pub(super) fn is_found_with_no_name(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| UNNAMED.iter().any(|&name| stem == name))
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

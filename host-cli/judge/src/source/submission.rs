//! Which files make up a solution: one alone, one with what lies beside it, or a student's folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;
use walkdir::{DirEntry, WalkDir};

use super::words::words;
use super::{Entry, Language};
use crate::files::{advice_on_archive, files_under, is_made_by_a_tool, read_text};

/// The languages look for these files without being told their names.
const UNNAMED: [&str; 4] = ["__init__", "index", "mod", "package"];

/// Each file is compared with every other, which would take minutes for a copy of a library.
const MOST_SOURCES: usize = 100;

pub struct Submission {
    pub language: &'static Language,
    /// The program is the first.
    pub(super) files: Vec<File>,
}

pub(super) struct File {
    /// The path inside the submission.
    pub path: PathBuf,
    pub text: Vec<u8>,
    /// Whether the compiler is told to build it. Otherwise it is only there to be found.
    pub is_built: bool,
}

impl File {
    fn read(folder: &Path, path: &Path, is_built: bool) -> Result<Self, Error> {
        let inside = path.strip_prefix(folder).unwrap_or(path);
        Ok(Self { path: inside.to_owned(), text: read_text(path)?, is_built })
    }

    /// Whether one of the other `files` includes or imports it.
    pub fn is_used_by(&self, files: &[Self]) -> bool {
        let uses_it = |other: &Self| {
            let uses = Language::of(&self.path).map(|language| language.uses);
            let text = String::from_utf8_lossy(&other.text);
            uses.is_some_and(|uses| text.lines().any(|line| uses(line.trim(), &self.path)))
        };
        files.iter().filter(|other| other.path != self.path).any(uses_it)
    }

    fn may_be_program(&self, files: &[Self]) -> bool {
        let text = String::from_utf8_lossy(&self.text);
        match Language::of(&self.path).map(|language| &language.entry) {
            Some(Entry::Function) => words(&text).windows(2).any(|pair| pair == ["main", "("]),
            Some(Entry::Script { guard }) => {
                let is_module = self.path.ends_with("__init__.py") || self.is_used_by(files);
                text.contains(guard) || !(is_module || text.trim().is_empty())
            }
            None => false,
        }
    }
}

impl Submission {
    pub fn alone(path: &Path, language: &'static Language) -> Result<Self, Error> {
        let file = File::read(path.parent().unwrap_or(path), path, true)?;
        Ok(Self { language, files: vec![file] })
    }

    /// The file, and the headers, classes and modules beside it that it may use. Only those that
    /// it names are read, because the folder may hold thousands of other solutions.
    pub fn with_neighbours(path: &Path, language: &'static Language) -> Result<Self, Error> {
        let Self { mut files, .. } = Self::alone(path, language)?;
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let mut names: HashSet<String> = UNNAMED.map(str::to_owned).into();
        let mut known = 0;
        while known < files.len() {
            for file in &files[known..] {
                names.extend(names_in(&String::from_utf8_lossy(&file.text)).map(str::to_owned));
            }
            known = files.len();
            let is_named = |entry: &DirEntry| {
                let stem = entry.path().file_stem().unwrap_or_default().to_string_lossy();
                !stem.starts_with('.') && names_in(&stem).all(|name| names.contains(name))
            };
            let walk = WalkDir::new(&folder).min_depth(1).follow_links(true).into_iter();
            let paths = walk.filter_entry(is_named).flatten().map(DirEntry::into_path);
            for path in paths.filter(|path| language.may_use(path)) {
                if files.iter().all(|file| folder.join(&file.path) != path) {
                    // If a file that cannot be read is needed, the compiler will say so.
                    files.extend(File::read(&folder, &path, false));
                }
            }
        }
        Ok(Self { language, files })
    }

    /// The language to try if it does not build. To compilers, `.C` means C++, but old Windows
    /// tools give that ending to C.
    pub(super) fn second_language(&self) -> Option<&'static Language> {
        self.files[0].path.extension().filter(|&ending| ending == "C")?;
        Language::of(Path::new("any.cpp"))
    }

    /// All the source files under `folder`. Fails unless it is clear which one is the program.
    pub fn of_folder(folder: &Path) -> Result<Self, Error> {
        let paths = files_under(folder, is_made_by_a_tool)?;
        // A folder is in the list only if it cannot be read, and may then hide the program.
        let sources = paths.iter().filter(|path| Language::of(path).is_some() || path.is_dir());
        if sources.clone().count() > MOST_SOURCES {
            let problem =
                format!("it has over {MOST_SOURCES} source files; remove those of libraries");
            return Err(Error::Failed(problem));
        }
        let mut files: Vec<File> =
            sources.map(|path| File::read(folder, path, false)).collect::<Result<_, _>>()?;
        if files.is_empty() {
            return Err(Error::Failed(why_no_source(folder, &paths)));
        }
        let program = files.remove(find_program(&files)?);
        let language = Language::of(&program.path).expect("it is a source file");
        files.retain(|file| language.may_use(&file.path));
        files.insert(0, program);
        let is_header = |path: &&PathBuf| Language::of(path).is_none() && language.may_use(path);
        for path in paths.iter().filter(is_header) {
            files.push(File::read(folder, path, false)?);
        }
        for index in 0..files.len() {
            // To build a file that another one includes would define its functions twice.
            let is_own_part =
                Language::of(&files[index].path).is_some() && !files[index].is_used_by(&files);
            files[index].is_built = index == 0 || language.builds_all && is_own_part;
        }
        Ok(Self { language, files })
    }
}

fn find_program(files: &[File]) -> Result<usize, Error> {
    let is_candidate = |&index: &usize| files.len() == 1 || files[index].may_be_program(files);
    let names = |indices: &[usize]| list(indices.iter().map(|&index| &*files[index].path));
    let all: Vec<usize> = (0..files.len()).collect();
    let problem = match all.iter().copied().filter(is_candidate).collect::<Vec<_>>()[..] {
        [only] => return Ok(only),
        [] => format!("none of these files looks like the program: {}", names(&all)),
        ref several => format!("each of these files may be the program: {}", names(several)),
    };
    Err(Error::Failed(problem))
}

fn why_no_source(folder: &Path, paths: &[PathBuf]) -> String {
    let inside = paths.iter().map(|path| path.strip_prefix(folder).unwrap_or(path));
    match inside.clone().find_map(advice_on_archive) {
        Some(advice) => advice,
        None if paths.is_empty() => "the folder has no files to judge".to_owned(),
        None => format!("no file is in a known language: {}", list(inside)),
    }
}

fn list<'a>(paths: impl Iterator<Item = &'a Path>) -> String {
    paths.map(name_of).collect::<Vec<_>>().join(", ")
}

/// Every run of letters and digits, also in quotes and comments.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !super::words::is_in_name(character)).filter(|name| !name.is_empty())
}

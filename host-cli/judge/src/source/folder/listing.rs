//! The files of a student's folder: those that the judge can build, and those that it cannot.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use crate::files::{advice_on_archive, files_under, has_ending, is_made_by_a_tool, read_text};
use crate::source::sign::{has_both_answers, has_the_sign, has_the_sign_as_code};
use crate::source::submission::File;
use crate::source::{Language, Parts};

/// Each file is compared with every other, which would take minutes for a copy of a library.
const MOST_SOURCES: usize = 100;
const MOST_STUDIED: usize = 3 * MOST_SOURCES;

/// A notebook, and languages that students use. Any other file shows itself by its text.
const OTHER_LANGUAGES: &[&str] = &[
    "ipynb", "cs", "dart", "go", "hs", "jl", "kt", "lua", "m", "ml", "pas", "php", "pl", "r", "rb",
    "scala", "swift", "ts", "vb", "zig",
];

/// A larger file is data, and no program.
const MOST_BYTES_OF_A_PROGRAM: u64 = 1 << 20;

pub struct Listing {
    pub folder: PathBuf,
    /// Every file, by its path in the folder.
    pub paths: Vec<PathBuf>,
    /// The source files, and then the headers and the data that those may use.
    pub files: Vec<File>,
    studied: usize,
}

impl Listing {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let paths = without_libraries(folder, files_under(folder, is_made_by_a_tool)?);
        let mut files = read_sources(folder, &paths)?;
        let is_header_or_data =
            |path: &&PathBuf| Language::of(path).is_none() && Language::that_reads(path).is_some();
        // If a header that cannot be read is needed, the compiler will say so.
        let others = paths.iter().filter(is_header_or_data);
        let mut others: Vec<File> =
            others.flat_map(|path| File::read(folder, path, false)).collect();

        move_telling_headers(&mut others, &mut files);
        let studied = files.len();
        files.append(&mut others);
        let inside = paths.iter().map(|path| path.strip_prefix(folder).unwrap_or(path).to_owned());
        Ok(Self { folder: folder.to_owned(), paths: inside.collect(), files, studied })
    }

    /// The first of the `files`: the sources, and the headers that may tell something about them.
    pub fn studied(&self) -> &[File] {
        &self.files[..self.studied]
    }

    /// A doubt, if a file that the judge cannot build may hold the student's real work.
    pub fn unseen_work(&self) -> Option<String> {
        let mut unseen = self.paths.iter().filter(|path| Language::of(path).is_none());
        let path = unseen.find(|path| self.may_hold_work(path))?;
        let advice = advice_on_archive(path).unwrap_or_else(|| {
            format!(
                "{} may be the real solution, and is no source file in a known language",
                name_of(path)
            )
        });
        Some(format!("the program has failed, but {advice}"))
    }

    fn may_hold_work(&self, path: &Path) -> bool {
        if advice_on_archive(path).is_some() || has_ending(path, OTHER_LANGUAGES) {
            return true;
        }
        let Some(text) = plain_text(&self.folder.join(path)) else { return false };
        // Windows hides the last ending of `main.py.txt`.
        let has_two_endings = Language::of(&path.with_extension("")).is_some();
        let is_seen = self.studied().iter().any(|file| file.text == text);
        !is_seen && (has_two_endings || has_the_sign_as_code(&String::from_utf8_lossy(&text)))
    }
}

/// `None` for a program that the student has built, which has the words of its source too.
fn plain_text(path: &Path) -> Option<Vec<u8>> {
    fs::metadata(path).ok().filter(|file| file.len() <= MOST_BYTES_OF_A_PROGRAM)?;
    read_text(path).ok().filter(|text| !text.contains(&0))
}

/// Moves the headers with the sign to `studied`, and then each that a file there names. A library
/// may have thousands of others.
fn move_telling_headers(others: &mut Vec<File>, studied: &mut Vec<File>) {
    let is_header = |file: &File| {
        Language::that_reads(&file.path).is_some_and(|language| language.parts == Parts::Linked)
    };
    studied.extend(others.extract_if(.., |file| is_header(file) && has_the_sign(&file.as_text())));
    let mut done = 0;
    while done < studied.len() && studied.len() < MOST_STUDIED {
        let text = studied[done].as_text().into_owned();
        let is_named = |file: &File| {
            text.contains(&*file.path.file_name().unwrap_or_default().to_string_lossy())
        };
        studied.extend(others.extract_if(.., |file| is_header(file) && is_named(file)));
        done += 1;
    }
}

/// There is at least one.
fn read_sources(folder: &Path, paths: &[PathBuf]) -> Result<Vec<File>, Error> {
    // A folder is in the list only if it cannot be read, and may then hide the program.
    let sources = paths.iter().filter(|path| Language::of(path).is_some() || path.is_dir());
    match sources.clone().count() {
        0 => Err(Error::Submission(why_no_source(folder, paths))),
        1..=MOST_SOURCES => sources.map(|path| File::read(folder, path, false)).collect(),
        _ => Err(Error::Submission(format!(
            "it has over {MOST_SOURCES} source files; remove those of libraries"
        ))),
    }
}

/// A library, such as a virtual environment, is a folder that has very many source files, and
/// none with the words of the answers.
fn without_libraries(top: &Path, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut sources: HashMap<&Path, Vec<&Path>> = HashMap::new();
    for path in paths.iter().filter(|path| Language::of(path).is_some()) {
        for folder in path.ancestors().skip(1).take_while(|&folder| folder != top) {
            sources.entry(folder).or_default().push(path);
        }
    }
    let is_solution = |path: &&Path| {
        read_text(path).is_ok_and(|text| has_both_answers(&String::from_utf8_lossy(&text)))
    };
    sources.retain(|_, inside| inside.len() > MOST_SOURCES && !inside.iter().any(is_solution));
    let libraries: Vec<PathBuf> = sources.into_keys().map(Path::to_owned).collect();
    paths.retain(|path| !libraries.iter().any(|library| path.starts_with(library)));
    paths
}

fn why_no_source(folder: &Path, paths: &[PathBuf]) -> String {
    let inside = paths.iter().map(|path| path.strip_prefix(folder).unwrap_or(path));
    match inside.clone().find_map(advice_on_archive) {
        Some(advice) => advice,
        None if paths.is_empty() => "the folder has no files to judge".to_owned(),
        None => format!("no file is in a known language: {}", list(inside)),
    }
}

pub fn list<'a>(paths: impl Iterator<Item = &'a Path>) -> String {
    paths.map(name_of).collect::<Vec<_>>().join(", ")
}

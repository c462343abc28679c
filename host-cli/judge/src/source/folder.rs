//! A student's folder: the files that may be the program, each with the files that it may use.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use super::submission::File;
use super::words::words;
use super::{Entry, Language, Parts, Submission, java};
use crate::files::{advice_on_archive, files_under, is_made_by_a_tool, read_text};

/// Each file is compared with every other, which would take minutes for a copy of a library.
const MOST_SOURCES: usize = 100;

/// A file that may be the program, and what its text suggests.
pub struct Candidate {
    pub submission: Submission,
    /// Otherwise it is a module that has the words of the answers, and may be a program as well.
    pub looks_like_a_program: bool,
    pub has_both_answers: bool,
    /// Whether its whole text is a part of another file, as a selection that an editor has saved.
    pub is_scrap: bool,
}

impl Candidate {
    pub fn path(&self) -> &Path {
        &self.submission.files[0].path
    }

    pub fn uses(&self, other: &Self) -> bool {
        other.submission.files[0].is_used_by(&self.submission.files[..1])
    }
}

/// There is at least one.
pub fn candidates(folder: &Path) -> Result<Vec<Candidate>, Error> {
    let paths = without_libraries(folder, files_under(folder, is_made_by_a_tool)?);
    // A folder is in the list only if it cannot be read, and may then hide the program.
    let sources = paths.iter().filter(|path| Language::of(path).is_some() || path.is_dir());
    if sources.clone().count() > MOST_SOURCES {
        let problem = format!("it has over {MOST_SOURCES} source files; remove those of libraries");
        return Err(Error::Failed(problem));
    }
    let sources: Vec<File> =
        sources.map(|path| File::read(folder, path, false)).collect::<Result<_, _>>()?;
    if sources.is_empty() {
        return Err(Error::Failed(why_no_source(folder, &paths)));
    }

    let mut candidates = Vec::new();
    for file in &sources {
        let language = Language::of(&file.path).expect("it is a source file");
        let looks_like_a_program =
            sources.len() == 1 || looks_like_a_program(file, language, &sources);
        let has_both_answers = has_both_answers(&file.text);
        let is_script = matches!(language.entry, Entry::Script { .. });
        if looks_like_a_program || is_script && has_both_answers {
            let submission = submission(file, language, &sources, folder, &paths);
            let is_scrap = sources.iter().any(|other| is_part_of(file, other));
            candidates.push(Candidate {
                submission,
                looks_like_a_program,
                has_both_answers,
                is_scrap,
            });
        }
    }
    if candidates.is_empty() {
        let names = list(sources.iter().map(|file| &*file.path));
        return Err(Error::Failed(format!("none of these files looks like the program: {names}")));
    }
    Ok(candidates)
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
    let is_solution = |path: &&Path| read_text(path).is_ok_and(|text| has_both_answers(&text));
    sources.retain(|_, inside| inside.len() > MOST_SOURCES && !inside.iter().any(is_solution));
    let libraries: Vec<PathBuf> = sources.into_keys().map(Path::to_owned).collect();
    paths.retain(|path| !libraries.iter().any(|library| path.starts_with(library)));
    paths
}

fn has_both_answers(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_ascii_lowercase();
    text.contains("trapped") && text.contains("escaped in")
}

fn looks_like_a_program(file: &File, language: &Language, sources: &[File]) -> bool {
    let text = String::from_utf8_lossy(&file.text);
    match language.entry {
        Entry::Function => words(&text).windows(2).any(|pair| pair == ["main", "("]),
        Entry::Script { guard } => {
            let is_module = file.path.ends_with("__init__.py") || file.is_used_by(sources);
            text.contains(guard) || !(is_module || text.trim().is_empty())
        }
    }
}

fn is_part_of(file: &File, other: &File) -> bool {
    let [part, whole] = [file, other].map(|file| String::from_utf8_lossy(file.text.trim_ascii()));
    part.len() < whole.len() && whole.contains(&*part)
}

fn submission(
    program: &File,
    language: &'static Language,
    sources: &[File],
    folder: &Path,
    paths: &[PathBuf],
) -> Submission {
    let mut submission = Submission { language, files: vec![program.clone()] };
    let second = submission.second_language();
    let may_use = |path: &Path| language.may_use(path) || second.is_some_and(|it| it.may_use(path));
    let files = &mut submission.files;
    let others = sources.iter().filter(|file| file.path != program.path && may_use(&file.path));
    files.extend(others.cloned());
    match language.parts {
        Parts::Imported => files[0].is_built = true,
        Parts::Linked => files.iter_mut().for_each(|file| file.is_built = true),
        Parts::Classes => java::mark_needed(files),
    }
    // The files that are built have the first right to their names.
    files.sort_by_key(|file| !file.is_built);
    let headers = paths.iter().filter(|path| Language::of(path).is_none() && may_use(path));
    // If a header that cannot be read is needed, the compiler will say so.
    files.extend(headers.flat_map(|path| File::read(folder, path, false)));
    submission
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

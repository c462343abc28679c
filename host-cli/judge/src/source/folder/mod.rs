//! A student's folder: its files, and the submission that they make.
//!
//! This file reads the folder. `signs` says what the text of one file shows, and `choice` picks
//! the program by that. Nothing is built or run, so a bug cannot hide an attempt.

mod choice;
mod signs;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use super::submission::File;
use super::{Language, Parts, Submission, cargo, java};
use crate::files::{advice_on_archive, files_under, is_made_by_a_tool, read_text};

pub(super) use signs::compares_cells;

/// Each file is compared with every other, which would take minutes for a copy of a library.
const MOST_SOURCES: usize = 100;

/// Fails unless the folder has exactly one attempt at the problem.
pub fn program_in(folder: &Path) -> Result<Submission, Error> {
    let paths = without_libraries(folder, files_under(folder, is_made_by_a_tool)?);
    let sources = read_sources(folder, &paths)?;
    let is_header_or_data =
        |path: &&PathBuf| Language::of(path).is_none() && Language::that_reads(path).is_some();
    // If a header that cannot be read is needed, the compiler will say so.
    let others = paths.iter().filter(is_header_or_data);
    let others: Vec<File> = others.flat_map(|path| File::read(folder, path, false)).collect();

    let telling = others.iter().filter(|header| may_tell_something(header, &sources));
    let studied: Vec<File> = sources.iter().chain(telling).cloned().collect();
    let program = choice::program_among(&studied)?;
    submission(folder, program, &[sources, others].concat())
}

/// A library may have thousands of headers, and the choice cannot compare them all.
fn may_tell_something(header: &File, sources: &[File]) -> bool {
    let text = String::from_utf8_lossy(&header.text);
    let name = header.path.file_name().unwrap_or_default().to_string_lossy();
    let names_it = |source: &File| String::from_utf8_lossy(&source.text).contains(&*name);
    signs::has_an_answer(&text) || signs::compares_cells(&text) || sources.iter().any(names_it)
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
        read_text(path).is_ok_and(|text| signs::has_both_answers(&String::from_utf8_lossy(&text)))
    };
    sources.retain(|_, inside| inside.len() > MOST_SOURCES && !inside.iter().any(is_solution));
    let libraries: Vec<PathBuf> = sources.into_keys().map(Path::to_owned).collect();
    paths.retain(|path| !libraries.iter().any(|library| path.starts_with(library)));
    paths
}

fn submission(folder: &Path, program: &File, all: &[File]) -> Result<Submission, Error> {
    let language = Language::of(&program.path).expect("the program is a source file");
    let needs_cargo = cargo::is_needed_for(&folder.join(&program.path));
    let is_usable = |file: &&File| file.path != program.path && program.may_use(file);
    let mut others: Vec<&File> = all.iter().filter(is_usable).collect();
    // Of equal files, the one with the shortest name is built: `maze.c`, and not `maze (1).c`.
    others.sort_by_key(|file| file.path.as_os_str().len());
    let mut files = vec![program.clone()];
    files.extend(others.into_iter().cloned());

    let built = match language.parts {
        Parts::Imported => vec![0],
        Parts::Linked => original_sources(&files),
        Parts::Classes => java::needed(&files, &original_sources(&files))?,
    };
    for index in built {
        files[index].is_built = true;
    }
    // The files that are built have the first right to their names.
    files.sort_by_key(|file| !file.is_built);
    Ok(Submission { language, files, needs_cargo })
}

/// The places of the source files that are neither a copy of an earlier one nor an editor's scrap.
fn original_sources(files: &[File]) -> Vec<usize> {
    let mut seen = HashSet::new();
    let mut originals = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let is_scrap = index > 0 && signs::is_saved_selection(&file.path);
        if Language::of(&file.path).is_some() && !is_scrap && seen.insert(&file.text) {
            originals.push(index);
        }
    }
    originals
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

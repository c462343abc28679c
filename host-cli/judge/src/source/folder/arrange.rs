//! Puts a start together with its parts, and tells when the student may have meant other parts.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use super::listing::Listing;
use crate::source::search::folders_above;
use crate::source::submission::{File, is_found_with_no_name};
use crate::source::{Language, Parts, Submission, cargo, java};

/// Which source files the compiler gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    WholeFolder,
    /// Only those that the text is seen to use. With many old exercises in a folder, to compile all
    /// of them for the trial of each would take far too long.
    OwnParts,
}

/// `reached` are the files that the `start` is seen to use.
pub fn submission(
    listing: &Listing,
    start: usize,
    reached: &BTreeSet<usize>,
    scope: Scope,
) -> Result<Submission, Error> {
    let program = &listing.files[start];
    let language = Language::of(&program.path).expect("a start is a source file");
    let needs_cargo = cargo::is_needed_for(&listing.folder.join(&program.path));
    let parts: Vec<&File> =
        reached.iter().filter(|&&part| part != start).map(|&part| &listing.files[part]).collect();
    let is_usable = |file: &&File| file.path != program.path && program.may_use(file);
    let mut others: Vec<&File> = listing.files.iter().filter(is_usable).collect();
    // Of equal files, the one with the shortest name is built: `maze.c`, and not `maze (1).c`.
    others.sort_by_key(|file| file.path.as_os_str().len());
    let mut files = vec![program.clone()];
    files.extend(others.into_iter().cloned());

    let is_in_scope = |file: &File| {
        scope == Scope::WholeFolder || parts.iter().any(|part| part.path == file.path)
    };
    let sources = sources_to_build(&files, is_in_scope);
    let mut doubt = None;
    let built = match language.parts {
        Parts::Imported => vec![0],
        Parts::Linked => sources,
        Parts::Classes => java::needed(&files, &sources, &mut doubt)?,
    };
    for index in built {
        files[index].is_built = true;
    }
    // The files that are built have the first right to their names.
    files.sort_by_key(|file| !file.is_built);
    let doubt = doubt.or_else(|| second_version(program, &parts, &listing.files));
    Ok(Submission { needs_cargo, doubt, ..Submission::new(language, files) })
}

/// The places of the program, and of the source files that are no copy and no editor's scrap.
fn sources_to_build(files: &[File], is_in_scope: impl Fn(&File) -> bool) -> Vec<usize> {
    let mut seen = HashSet::from([&files[0].text]);
    let mut sources = vec![0];
    for (index, file) in files.iter().enumerate().skip(1) {
        let is_wanted = file.is_source() && is_in_scope(file) && !file.is_saved_selection();
        if is_wanted && seen.insert(&file.text) {
            sources.push(index);
        }
    }
    sources
}

/// A doubt, if a part has another version, such as `old/maze.h` or `search (1).py`.
fn second_version(program: &File, parts: &[&File], all: &[File]) -> Option<String> {
    let is_version_of = |part: &File, other: &File| {
        let has_its_name = other.path.file_name() == part.path.file_name();
        let is_used_too = parts.iter().chain([&program]).any(|used| used.path == other.path);
        // `step1.py` and `step2.py` are two parts if the program uses both.
        let has_a_like_name = !is_used_too
            && other.path.extension() == part.path.extension()
            && letters_of_name(&other.path) == letters_of_name(&part.path);
        other.text != part.text && (has_its_name || has_a_like_name)
    };
    parts.iter().filter(|part| !is_found_with_no_name(&part.path)).find_map(|part| {
        let other = all.iter().find(|other| is_version_of(part, other))?;
        let [program, part, other] = [program, part, other].map(|file| name_of(&file.path));
        Some(format!("{program} has failed with {part}, but {other} may be meant"))
    })
}

/// A doubt, if the `messages` of a failure tell of a header or a module that was not found, and
/// the folder has a file that may be meant.
pub fn doubt_in(messages: &str, submission: &Submission, listing: &Listing) -> Option<String> {
    let language = submission.language;
    let missing = messages.lines().find_map(language.phrases.missing_part)?;
    let missing = missing.replace('\\', "/");
    let missing = Path::new(&missing);
    let letters = letters_of_name(missing);
    let ending = missing.extension().and_then(|ending| ending.to_str());
    let ending = format!(".{}", ending.unwrap_or(language.endings[0])).to_lowercase();

    let may_be_meant = |path: &&Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_in_that_folder =
            folders_above(path).any(|folder| letters_of_name(&folder) == letters);
        name.contains(&ending) && (letters_of_name(path).contains(&letters) || is_in_that_folder)
    };
    let program = submission.program();
    let mut others = listing.paths.iter().map(|path| &**path).filter(|&path| path != program);
    let meant = others.find(may_be_meant)?;
    let [program, meant] = [program, meant].map(name_of);
    Some(format!("{program} needs a file that was not found, and {meant} may be meant"))
}

/// What stays of a name when a system numbers it, or marks it as a copy: `maze` of `Maze (1).h`.
fn letters_of_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.replace("copy", "").chars().filter(|character| character.is_alphabetic()).collect()
}

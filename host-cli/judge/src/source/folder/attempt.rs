//! Finds the one attempt, and its starts. Nothing is built or run, so a bug cannot hide an attempt.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use dungeon_host::error::Error;

use super::listing::list;
use super::uses::Uses;
use crate::source::sign::has_the_sign;
use crate::source::submission::File;

type Attempt = BTreeSet<usize>;

/// The starts of the one attempt. With no attempt, a program is judged if it is the only one.
pub fn starts(files: &[File], uses: &Uses) -> Result<Vec<usize>, Error> {
    let originals = originals(files, uses);
    let whole: BTreeSet<usize> =
        originals.iter().copied().filter(|&file| !is_scrap(&files[file], files)).collect();
    let sources: Vec<usize> = whole.iter().copied().filter(|&at| files[at].is_source()).collect();
    let starts_among = |set: &Attempt| -> Vec<usize> {
        set.iter().copied().filter(|&file| files[file].looks_like_a_start()).collect()
    };
    let names = |places: &[usize]| list(places.iter().map(|&at| &*files[at].path));

    let attempts = attempts(files, uses, &originals, &whole);
    let mut starts = starts_among(attempts.first().unwrap_or(&whole));
    let problem = match (&attempts[..], &starts[..]) {
        ([_, _, ..], _) => {
            let name_giver =
                |attempt| starts_among(attempt).into_iter().chain(attempt.clone()).next();
            return Err(several(files, &Vec::from_iter(attempts.iter().flat_map(name_giver))));
        }
        // The compiler can say best what the only file lacks.
        (_, []) if sources.len() == 1 => return Ok(sources),
        ([], []) => format!("none of these files looks like the program: {}", names(&sources)),
        ([attempt], []) => {
            let files = names(&Vec::from_iter(attempt.clone()));
            format!("no program uses the file with the words of the answers: {files}")
        }
        ([], [_, _, ..]) => return Err(several(files, &starts)),
        _ => {
            // If a program passes, so may a script that only calls it. The program comes first.
            starts.sort_by_key(|&start| uses.reached_from(start).len());
            return Ok(starts);
        }
    };
    Err(Error::Submission(problem))
}

pub fn several(files: &[File], programs: &[usize]) -> Error {
    let programs = BTreeSet::from_iter(programs);
    Error::Submission(several_paths(programs.into_iter().map(|&at| &*files[at].path)))
}

pub fn several_paths<'a>(programs: impl Iterator<Item = &'a Path>) -> String {
    format!("each of these files may be the program: {}", list(programs))
}

/// Files that reach the same file with the sign are in one attempt.
fn attempts(
    files: &[File],
    uses: &Uses,
    originals: &[usize],
    whole: &BTreeSet<usize>,
) -> Vec<Attempt> {
    let with_the_sign: BTreeSet<usize> =
        whole.iter().copied().filter(|&file| has_the_sign(&files[file].as_text())).collect();
    let mut attempts: Vec<Attempt> = Vec::new();
    for &file in whole {
        let reached = uses.reached_from(file).iter().map(|&part| originals[part]);
        let mut attempt: Attempt = reached.filter(|part| with_the_sign.contains(part)).collect();
        if attempt.is_empty() {
            continue;
        }
        let joined: Vec<Attempt> =
            attempts.extract_if(.., |other| !other.is_disjoint(&attempt)).collect();
        attempt.extend(joined.into_iter().flatten());
        attempt.insert(file);
        attempts.push(attempt);
    }
    attempts
}

/// For each file, the one that stands for it and for its copies, whatever their names.
///
/// Equal files are still two programs if their parts differ. Of copies, the one with the most files
/// beside it stands for all, because it may need them. Next comes the one with the shortest name.
fn originals(files: &[File], uses: &Uses) -> Vec<usize> {
    let first_equal = |file: &File| files.iter().position(|other| other.text == file.text);
    let contents: Vec<Option<usize>> = files.iter().map(first_equal).collect();
    let with_parts = |file: usize| {
        let parts = uses.reached_from(file).iter().map(|&part| contents[part]);
        (contents[file], BTreeSet::from_iter(parts))
    };
    let identities: Vec<_> = (0..files.len()).map(with_parts).collect();
    let rank = |&file: &usize| {
        let path = &files[file].path;
        let beside = files.iter().filter(|other| other.path.parent() == path.parent()).count();
        let is_second_choice = !files[file].is_source() || files[file].is_saved_selection();
        (is_second_choice, Reverse(beside), path.as_os_str().len())
    };
    let original_of = |file: usize| {
        let copies = (0..files.len()).filter(|&other| identities[other] == identities[file]);
        copies.min_by_key(rank).unwrap_or(file)
    };
    (0..files.len()).map(original_of).collect()
}

/// Whether a file is a small piece of another. One that has lost only a few lines is no scrap,
/// because it may be a broken attempt.
fn is_scrap(file: &File, all: &[File]) -> bool {
    let text = file.as_text();
    let holds_it = |other: &File| {
        other.text.len() > 2 * file.text.len() && other.as_text().contains(text.trim())
    };
    let has_company = all.iter().any(|other| other.is_source() && other.text != file.text);
    has_company && (file.is_saved_selection() || all.iter().any(holds_it))
}

//! Which file of a student's folder is the program.
//!
//! - A *program* is a file where a run can begin. The files that it uses are its *parts*.
//! - A *test* says that it is one, and has no search of its own. It is left out.
//! - An *attempt* is a program that reads input, has the words of an answer, or compares cells:
//!   itself, or in a part. A file that is no program's part is an attempt too, if it has a search.
//!
//! One attempt is judged, and two are refused. With none, a program is judged if it is the only one.

use std::cmp::Reverse;
use std::collections::HashSet;

use dungeon_host::error::Error;

use super::{list, signs};
use crate::source::Language;
use crate::source::submission::File;
use crate::source::words::words;

/// A file, with what its text shows.
struct Study<'a> {
    file: &'a File,
    /// Otherwise it is a header, or data.
    is_source: bool,
    can_begin_a_run: bool,
    reads_input: bool,
    has_an_answer: bool,
    compares_cells: bool,
    has_a_test_library: bool,
    /// The places in the list of the files that it uses directly.
    uses: Vec<usize>,
}

/// Each file is known by its place in the list.
struct Folder<'a> {
    studies: Vec<Study<'a>>,
}

pub fn program_among(files: &[File]) -> Result<&File, Error> {
    let folder = Folder::study(files);
    let sources: Vec<usize> = (0..files.len()).filter(|&at| folder.studies[at].is_source).collect();
    let is_whole = |&at: &usize| sources.len() == 1 || !signs::is_scrap(&files[at], files);
    let whole: Vec<usize> = sources.iter().copied().filter(is_whole).collect();
    if let [only] = folder.without_copies(whole.clone())[..] {
        return Ok(&files[only]);
    }
    let candidates = folder.without_copies(folder.candidates(&whole));
    let names = |places: &[usize]| list(places.iter().map(|&at| &*files[at].path));
    let problem = match candidates[..] {
        [only] if folder.is_program(only) => return Ok(&files[only]),
        [] => format!("none of these files looks like the program: {}", names(&sources)),
        [_] => format!("{} has a search, but no program uses it", names(&candidates)),
        _ => format!("each of these files may be the program: {}", names(&candidates)),
    };
    Err(Error::Submission(problem))
}

impl<'a> Folder<'a> {
    fn study(files: &'a [File]) -> Self {
        let texts: Vec<_> = files.iter().map(|file| String::from_utf8_lossy(&file.text)).collect();
        let words: Vec<Vec<&str>> = texts.iter().map(|text| words(text)).collect();
        let languages: Vec<_> = files.iter().map(|file| Language::of(&file.path)).collect();
        let offers = |at: usize| languages[at].map(|language| (language.offers)(&words[at]));
        let offers: Vec<_> = (0..files.len()).map(|at| offers(at).unwrap_or_default()).collect();

        let study = |at: usize| {
            let file = &files[at];
            let text = &*texts[at];
            let lacks = names_not_defined(file, &words[at]);
            let is_used = |&other: &usize| {
                let offers_a_name = offers[other].iter().any(|name| lacks.contains(name));
                let part = &files[other];
                other != at && file.may_use(part) && (offers_a_name || file.imports(part))
            };
            Study {
                file,
                is_source: languages[at].is_some(),
                can_begin_a_run: languages[at].is_some_and(|it| (it.can_begin_a_run)(text)),
                reads_input: signs::reads_input(text),
                has_an_answer: signs::has_an_answer(text),
                compares_cells: signs::compares_cells(text),
                has_a_test_library: signs::has_a_test_library(text),
                uses: (0..files.len()).filter(is_used).collect(),
            }
        };
        Self { studies: (0..files.len()).map(study).collect() }
    }

    /// The attempts, or all the programs if there is no attempt.
    fn candidates(&self, sources: &[usize]) -> Vec<usize> {
        let programs = self.programs(sources);
        let parts: Vec<usize> = programs.iter().flat_map(|&at| self.with_parts(at)).collect();
        let is_attempt = |&at: &usize| {
            if programs.contains(&at) {
                return self.works_on_the_problem(at);
            }
            let is_a_part = parts
                .iter()
                .any(|&part| self.studies[part].file.text == self.studies[at].file.text);
            let Study { compares_cells, reads_input, has_an_answer, .. } = self.studies[at];
            let has_a_search = compares_cells || reads_input && has_an_answer;
            has_a_search && !is_a_part && !self.is_test(at)
        };
        let attempts: Vec<usize> = sources.iter().copied().filter(is_attempt).collect();
        if attempts.is_empty() { programs } else { attempts }
    }

    fn programs(&self, sources: &[usize]) -> Vec<usize> {
        let all = sources.iter().copied().filter(|&at| self.is_program(at));
        let (mut tests, others): (Vec<usize>, Vec<usize>) = all.partition(|&at| self.is_test(at));
        if !others.is_empty() {
            return others;
        }
        // Many students call their only program `Test`.
        tests.retain(|&at| !self.studies[at].has_a_test_library && self.works_on_the_problem(at));
        tests
    }

    /// A part may have a small `main` that tries it out. That makes no program of it, unless it
    /// also reads input.
    fn is_program(&self, at: usize) -> bool {
        let is_used = self.studies.iter().any(|other| other.uses.contains(&at));
        self.studies[at].can_begin_a_run && (self.studies[at].reads_input || !is_used)
    }

    fn is_test(&self, at: usize) -> bool {
        let study = &self.studies[at];
        let uses_a_source =
            self.with_parts(at)[1..].iter().any(|&part| self.studies[part].is_source);
        let says_so = study.has_a_test_library
            || uses_a_source && signs::has_the_name_of_a_test(&study.file.path);
        says_so && !study.compares_cells
    }

    fn works_on_the_problem(&self, program: usize) -> bool {
        let mut studies = self.with_parts(program).into_iter().map(|at| &self.studies[at]);
        studies.any(|study| study.reads_input || study.has_an_answer || study.compares_cells)
    }

    /// The file itself, and then all that it uses, directly or through others.
    fn with_parts(&self, at: usize) -> Vec<usize> {
        let mut found = vec![at];
        let mut done = 0;
        while let Some(&user) = found.get(done) {
            for part in &self.studies[user].uses {
                if !found.contains(part) {
                    found.push(*part);
                }
            }
            done += 1;
        }
        found
    }

    /// Of a file and its copies, the one with the most files beside it stays, because it may need
    /// them. Next comes the one with the shortest name.
    fn without_copies(&self, mut places: Vec<usize>) -> Vec<usize> {
        places.sort_by_cached_key(|&at| {
            let path = &self.studies[at].file.path;
            let is_beside = |other: &&Study| {
                path.parent().is_some_and(|folder| other.file.path.parent() == Some(folder))
            };
            (Reverse(self.studies.iter().filter(is_beside).count()), path.as_os_str().len())
        });
        let mut originals = Vec::new();
        for at in places {
            if !originals.iter().any(|&original| self.are_copies(original, at)) {
                originals.push(at);
            }
        }
        originals.sort_unstable();
        originals
    }

    /// A copy keeps the name, as `main (1).py` and `old/main.py` do. Equal files in two folders are
    /// still two programs if each folder has its own version of a part.
    fn are_copies(&self, one: usize, other: usize) -> bool {
        let [name, other_name] = [one, other]
            .map(|at| self.studies[at].file.path.file_stem().unwrap_or_default().to_string_lossy());
        let keeps_the_name = name.contains(&*other_name) || other_name.contains(&*name);
        let file = self.studies[one].file;
        let other_file = self.studies[other].file;
        let share_a_folder = file.path.parent() == other_file.path.parent();
        file.text == other_file.text
            && keeps_the_name
            && (share_a_folder || !self.has_two_versions_of_a_part(one))
    }

    fn has_two_versions_of_a_part(&self, program: usize) -> bool {
        let parts: Vec<&File> =
            self.with_parts(program).iter().map(|&at| self.studies[at].file).collect();
        let are_versions = |one: &File, other: &File| {
            one.path.file_name() == other.path.file_name() && one.text != other.text
        };
        parts.iter().any(|one| parts.iter().any(|other| are_versions(one, other)))
    }
}

/// The names in a file, without those that it defines itself.
fn names_not_defined<'a>(file: &File, words: &[&'a str]) -> HashSet<&'a str> {
    let mut names: HashSet<&str> = words.iter().copied().collect();
    if let Some(language) = Language::of(&file.path) {
        for name in (language.defines)(words) {
            names.remove(name);
        }
    }
    names
}

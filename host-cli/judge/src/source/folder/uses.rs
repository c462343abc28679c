//! Which file uses which, by its imports and by the names that it lacks.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::source::Language;
use crate::source::submission::File;
use crate::source::words::words;

pub struct Uses {
    reached: Vec<BTreeSet<usize>>,
}

impl Uses {
    pub fn among(files: &[File]) -> Self {
        let direct = direct_uses(files);
        Self { reached: (0..files.len()).map(|file| reach(file, &direct)).collect() }
    }

    /// The file itself, and all that it uses, directly or through others.
    pub fn reached_from(&self, file: usize) -> &BTreeSet<usize> {
        &self.reached[file]
    }
}

fn direct_uses(files: &[File]) -> Vec<Vec<usize>> {
    let texts: Vec<_> = files.iter().map(File::as_text).collect();
    let words: Vec<Vec<&str>> = texts.iter().map(|text| words(text)).collect();
    let mut offers = Vec::new();
    for (file, words) in files.iter().zip(&words) {
        let language = Language::of(&file.path);
        offers.push(language.map(|language| (language.offers)(words)).unwrap_or_default());
    }
    let used_by = |user: usize| {
        let lacks = names_not_defined(&files[user], &words[user]);
        let may_be_used = |&other: &usize| {
            let offers_a_name = offers[other].iter().any(|name| lacks.contains(name));
            let part = &files[other];
            other != user
                && files[user].may_use(part)
                && (offers_a_name || files[user].imports(part))
        };
        let parts: Vec<usize> = (0..files.len()).filter(may_be_used).collect();
        nearest(&files[user], &parts, files)
    };
    (0..files.len()).map(used_by).collect()
}

/// Of the `parts` that have one name, those that lie nearest to their `user`. Two versions of a
/// whole project then stay apart.
fn nearest(user: &File, parts: &[usize], files: &[File]) -> Vec<usize> {
    let steps = |part: usize| steps_between(&user.path, &files[part].path);
    let is_nearer = |other: usize, part: usize| {
        files[other].path.file_name() == files[part].path.file_name() && steps(other) < steps(part)
    };
    let is_nearest = |&part: &usize| !parts.iter().any(|&other| is_nearer(other, part));
    parts.iter().copied().filter(is_nearest).collect()
}

/// How many steps lead up from one file, and then how many lead down to the other.
fn steps_between(from: &Path, to: &Path) -> (usize, usize) {
    let shared = from.iter().zip(to).take_while(|(one, other)| one == other).count();
    (from.iter().count() - shared, to.iter().count() - shared)
}

fn reach(file: usize, direct: &[Vec<usize>]) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![file];
    while let Some(next) = waiting.pop() {
        if reached.insert(next) {
            waiting.extend(&direct[next]);
        }
    }
    reached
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

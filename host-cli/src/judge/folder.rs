//! The tests in a user's folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::dungeon::map::sides;
use dungeon_core::Dungeon;
use walkdir::WalkDir;

use super::compare::{compare, shown};
use super::test::{Input, Test};
use crate::dungeon::read::{Cases, Source};
use crate::error::Error;

/// The files of one test.
pub struct TestFiles {
    name: String,
    input: PathBuf,
    answers: Option<PathBuf>,
}

impl TestFiles {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.input), self.answers.as_deref()].into_iter().flatten()
    }
}

/// Each `NAME.in` under `folder`, in the order of their names.
pub fn find(folder: &Path) -> Result<Vec<TestFiles>, Error> {
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry.map_err(|error| Error::Usage(format!("--tests: {error}")))?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|end| end == "in") {
            inputs.push(entry.into_path());
        }
    }
    if inputs.is_empty() {
        return Err(Error::Usage(format!("no NAME.in files under {}", folder.display())));
    }
    // Shorter names first, so that 2.in comes before 10.in.
    inputs.sort_by_cached_key(|path| {
        (path.parent().map(Path::to_owned), path.as_os_str().len(), path.clone())
    });
    let with_answers = |input: PathBuf| {
        let inside = input.strip_prefix(folder).ok().filter(|name| !name.as_os_str().is_empty());
        let name = inside.unwrap_or(&input).display().to_string();
        let answers = ["ans", "out"].map(|end| input.with_extension(end));
        TestFiles { name, answers: answers.into_iter().find(|file| file.exists()), input }
    };
    Ok(inputs.into_iter().map(with_answers).collect())
}

pub fn tests(files: Vec<TestFiles>, max_side: usize) -> impl Iterator<Item = Result<Test, Error>> {
    files.into_iter().map(move |files| load(files, max_side))
}

fn load(
    TestFiles { name, input: path, answers }: TestFiles,
    max_side: usize,
) -> Result<Test, Error> {
    let mut notes = Vec::new();
    let ours = solve(&path).map(|(answers, longest_side)| {
        if longest_side > max_side {
            notes.push(format!("it has a side of {longest_side}, and --max-side is {max_side}"));
        }
        answers
    });
    let expected = match &answers {
        None => ours?,
        Some(file) => {
            let mut theirs = fs::read(file).map_err(|error| Error::of_file(file, error))?;
            if theirs.starts_with("\u{feff}".as_bytes()) {
                theirs.drain(..3);
            }
            notes.extend(match ours {
                Ok(ours) => compare(&ours, &theirs, false).map(|mismatch| {
                    let (ours, theirs) = (shown(&mismatch.expected), shown(&mismatch.actual));
                    let (file, case) = (file.display(), mismatch.case);
                    format!("{file} disagrees with our solver on case {case}: {theirs}, not {ours}")
                }),
                Err(error) => Some(format!("dungeon cannot read it: {}", error.message())),
            });
            theirs
        }
    };
    Ok(Test { name, stresses: None, input: Input::File(path), expected, notes })
}

/// Our answers, and the longest side.
fn solve(path: &Path) -> Result<(Vec<u8>, usize), Error> {
    let mut cases = Cases::<Dungeon>::new(Source::file(path)?);
    let (mut answers, mut longest_side) = (String::new(), 0);
    while let Some((_, dungeon)) = cases.next_dungeon(&mut io::sink())? {
        longest_side = sides(dungeon.size()).into_iter().fold(longest_side, usize::max);
        answers += &format!("{}\n", dungeon.outcome());
    }
    Ok((answers.into_bytes(), longest_side))
}

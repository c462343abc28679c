//! The tests in a user's folder.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};

use dungeon_core::WideDungeon;

use super::compare::{compare, shown};
use super::files::{files_under, has_ending, read_text};
use super::test::{BadTest, Input, Test};
use crate::dungeon::map::sides;
use crate::dungeon::read::{Cases, Stream};
use crate::dungeon::storage::MAX_SIDE;
use crate::dungeon::validate::{Validity, validate};
use crate::error::Error;
use crate::terminal::escape::name_of;

/// The files of one test.
#[derive(Clone)]
pub struct TestFiles {
    name: String,
    input: PathBuf,
    answers: Option<PathBuf>,
}

impl TestFiles {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.input), self.answers.as_deref()].into_iter().flatten()
    }

    pub fn load(&self, max_side: usize) -> Result<Test, BadTest> {
        let bad =
            |error: Error| BadTest { name: self.name.clone(), problem: error.message().into() };
        load(self, max_side).map_err(bad)
    }
}

/// Each `NAME.in` under `folder`, with its answer file.
pub fn find(folder: &Path) -> Result<Vec<TestFiles>, Error> {
    // An ICPC package keeps inputs there that its validator has to refuse.
    let files = files_under(folder, |name| name.starts_with("invalid_"))?;
    let is_input = |path: &&PathBuf| has_ending(path, &["in"]) || path.is_dir() || *path == folder;
    let with_answers = |input: &PathBuf| {
        let inside = input.strip_prefix(folder).ok().filter(|name| !name.as_os_str().is_empty());
        let name = name_of(inside.unwrap_or(input));
        let answers =
            ["ans", "ANS", "Ans", "out", "OUT", "Out"].map(|end| input.with_extension(end));
        let answers = answers.into_iter().find(|file| file.symlink_metadata().is_ok());
        TestFiles { name, input: input.clone(), answers }
    };
    let tests: Vec<_> = files.iter().filter(is_input).map(with_answers).collect();
    if tests.is_empty() {
        return Err(Error::Usage(format!("no NAME.in files under {}", folder.display())));
    }
    Ok(tests)
}

fn load(TestFiles { name, input, answers }: &TestFiles, max_side: usize) -> Result<Test, Error> {
    let can_be_read = File::open(input).and_then(|mut file| file.read(&mut [0]));
    can_be_read.map_err(|error| Error::of_file(input, error))?;
    let mut notes = Vec::new();
    let ours = solve(input).map(|(answers, longest_side)| {
        if longest_side > max_side {
            notes.push(format!("it has a side of {longest_side}, and the limit is {max_side}"));
        }
        answers
    });
    let expected = match answers {
        None => ours?,
        Some(file) => {
            let theirs = read_text(file)?;
            notes.extend(match ours {
                Ok(ours) => compare(&ours, &theirs, false).map(|mismatch| {
                    let (ours, theirs) = (shown(&mismatch.expected), shown(&mismatch.actual));
                    let (file, case) = (name_of(file), mismatch.case);
                    format!("{file} disagrees with our solver on case {case}: {theirs}, not {ours}")
                }),
                Err(error) => Some(format!("dungeon cannot read it: {}", error.message())),
            });
            theirs
        }
    };
    let format_error = match validate(Stream::file(input)?, MAX_SIDE)? {
        Validity::Valid { .. } => None,
        Validity::Invalid { first_error } => Some(first_error.message().to_owned()),
    };
    Ok(Test { notes, format_error, ..Test::new(name, Input::File(input.clone()), expected) })
}

/// Our answers, and the longest side.
fn solve(path: &Path) -> Result<(Vec<u8>, usize), Error> {
    let mut cases = Cases::<WideDungeon>::new(Stream::file(path)?);
    let (mut answers, mut longest_side) = (String::new(), 0);
    while let Some(case) = cases.next_case(&mut io::sink())? {
        let (size, outcome) = case.size_and_outcome();
        longest_side = sides(size).into_iter().fold(longest_side, usize::max);
        answers += &format!("{outcome}\n");
    }
    Ok((answers.into_bytes(), longest_side))
}

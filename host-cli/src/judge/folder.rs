//! The tests in a user's folder.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};

use crate::dungeon::map::sides;
use dungeon_core::WideDungeon;
use walkdir::{DirEntry, WalkDir};

use super::compare::{compare, shown};
use super::test::{Input, Test, read_text};
use super::{BadTest, Tests};
use crate::dungeon::read::{Cases, Source};
use crate::error::Error;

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
}

/// The files under `folder` that are not hidden, with 2 before 10. A part that cannot be read is
/// in the list too, so that it is reported and not silently left out.
pub fn files_under(folder: &Path, skips_folder: fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_skipped = entry.file_type().is_dir() && skips_folder(&name);
        entry.depth() == 0 || !(name.starts_with('.') || is_skipped)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if error.depth() == 0 => return Err(Error::Usage(error.to_string())),
            Err(error) if error.loop_ancestor().is_none() => {
                let is_hidden = |path: &&Path| {
                    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
                };
                files.extend(error.path().filter(|path| !is_hidden(path)).map(Path::to_owned));
            }
            _ => {}
        }
    }
    files.sort_by_cached_key(|path| (path.parent().map(Path::to_owned), natural_order(path)));
    Ok(files)
}

/// The name with each number padded to the same length.
fn natural_order(path: &Path) -> Vec<u8> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let runs = name.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padding =
        |run: &[u8]| if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| [&vec![b'0'; padding(run)], run].concat()).collect()
}

/// Each `NAME.in` under `folder`, with its answer file.
pub fn find(folder: &Path) -> Result<Vec<TestFiles>, Error> {
    // An ICPC package keeps inputs there that its validator has to refuse.
    let files = files_under(folder, |name| name.starts_with("invalid_"))?;
    let is_input = |path: &&PathBuf| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
            || path.is_dir()
            || *path == folder
    };
    let with_answers = |input: &PathBuf| {
        let inside = input.strip_prefix(folder).ok().filter(|name| !name.as_os_str().is_empty());
        let name = inside.unwrap_or(input).display().to_string();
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

pub fn tests(files: Vec<TestFiles>, max_side: usize) -> Tests {
    Box::new(files.into_iter().map(move |files| {
        load(&files, max_side).map_err(|error| BadTest { name: files.name, error })
    }))
}

fn load(TestFiles { name, input, answers }: &TestFiles, max_side: usize) -> Result<Test, Error> {
    let can_be_read = File::open(input).and_then(|mut file| file.read(&mut [0]));
    can_be_read.map_err(|error| Error::of_file(input, error))?;
    let mut notes = Vec::new();
    let ours = solve(input).map(|(answers, longest_side)| {
        if longest_side > max_side {
            notes.push(format!("it has a side of {longest_side}, and --max-side is {max_side}"));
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
                    let (file, case) = (file.display(), mismatch.case);
                    format!("{file} disagrees with our solver on case {case}: {theirs}, not {ours}")
                }),
                Err(error) => Some(format!("dungeon cannot read it: {}", error.message())),
            });
            theirs
        }
    };
    Ok(Test {
        name: name.clone(),
        stresses: None,
        input: Input::File(input.clone()),
        expected,
        notes,
    })
}

/// Our answers, and the longest side.
fn solve(path: &Path) -> Result<(Vec<u8>, usize), Error> {
    let mut cases = Cases::<WideDungeon>::new(Source::file(path)?);
    let (mut answers, mut longest_side) = (String::new(), 0);
    while let Some(case) = cases.next_case(&mut io::sink())? {
        let (size, outcome) = case.size_and_outcome();
        longest_side = sides(size).into_iter().fold(longest_side, usize::max);
        answers += &format!("{outcome}\n");
    }
    Ok((answers.into_bytes(), longest_side))
}

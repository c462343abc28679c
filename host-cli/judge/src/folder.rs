//! Finds the tests in a user's folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use super::files::{files_under, has_ending};

const ANSWER_ENDINGS: [&str; 6] = ["ans", "ANS", "Ans", "out", "OUT", "Out"];

/// The files of one test.
pub struct TestFiles {
    pub(super) name: String,
    pub(super) input: PathBuf,
    pub(super) answers: Option<PathBuf>,
}

impl TestFiles {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.input), self.answers.as_deref()].into_iter().flatten()
    }
}

/// Each `NAME.in` under `folder`, with its answer file. An answer file alone gets a warning.
pub fn find(folder: &Path, warn: impl Fn(String)) -> Result<Vec<TestFiles>, Error> {
    // An ICPC package keeps inputs there that its validator has to refuse.
    let files = files_under(folder, |name| name.starts_with("invalid_"))?;
    let is_input = |path: &&PathBuf| has_ending(path, &["in"]) || path.is_dir() || *path == folder;
    let with_answers = |input: &PathBuf| {
        let inside = input.strip_prefix(folder).ok().filter(|name| !name.as_os_str().is_empty());
        let name = name_of(inside.unwrap_or(input));
        let answers = ANSWER_ENDINGS.map(|end| input.with_extension(end));
        let answers = answers.into_iter().find(|file| file.symlink_metadata().is_ok());
        TestFiles { name, input: input.clone(), answers }
    };
    let tests: Vec<_> = files.iter().filter(is_input).map(with_answers).collect();
    let inputs: HashSet<_> = tests.iter().map(|test| test.input.with_extension("in")).collect();
    for answers in files.iter().filter(|path| has_ending(path, &ANSWER_ENDINGS)) {
        let input = answers.with_extension("in");
        if !inputs.contains(&input) {
            warn(format!(
                "{} is not used, because there is no {}",
                name_of(answers),
                name_of(&input)
            ));
        }
    }
    if tests.is_empty() {
        return Err(Error::Usage(format!("no NAME.in files under {}", folder.display())));
    }
    Ok(tests)
}

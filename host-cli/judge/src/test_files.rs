//! Finds the tests in a user's folder.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read as _;
use std::path::{Path, PathBuf};

use dungeon_host::dungeon::read::{Stream, holds_a_case};
use dungeon_host::error::Error;
use dungeon_host::output::is_backup;
use dungeon_host::terminal::escape::name_of;

use crate::files::{files_under, has_ending};

const ANSWER_ENDINGS: [&str; 6] = ["ans", "ANS", "Ans", "out", "OUT", "Out"];
/// This is enough for a header and the first cells.
const BYTES_SEEN: u64 = 64;

/// The files of one test.
pub struct TestFiles {
    pub(super) name: String,
    pub(super) input: PathBuf,
    pub(super) answers: Option<PathBuf>,
}

impl TestFiles {
    fn of(input: &Path, folder: &Path) -> Self {
        // The user may have named one file in place of a folder.
        let inside = input.strip_prefix(folder).ok().filter(|name| !name.as_os_str().is_empty());
        let answers = ANSWER_ENDINGS.map(|ending| input.with_extension(ending));
        Self {
            name: name_of(inside.unwrap_or(input)),
            input: input.to_owned(),
            answers: answers.into_iter().find(|file| file.symlink_metadata().is_ok()),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.input), self.answers.as_deref()].into_iter().flatten()
    }
}

/// Each `NAME.in` under `folder`, with its answer file. A file that looks like a part of a
/// test, and is not used, gets a warning.
pub fn find(folder: &Path, warn: impl Fn(&str)) -> Result<Vec<TestFiles>, Error> {
    // An ICPC package keeps inputs there that its validator has to refuse.
    let files = files_under(folder, |name| name.starts_with("invalid_"))?;
    let is_input = |path: &&PathBuf| has_ending(path, &["in"]) || path.is_dir() || *path == folder;
    let inputs = files.iter().filter(is_input);
    let tests: Vec<TestFiles> = inputs.map(|input| TestFiles::of(input, folder)).collect();
    let used: HashSet<&Path> = tests.iter().flat_map(TestFiles::paths).collect();
    let inputs: HashSet<_> = tests.iter().map(|test| test.input.with_extension("in")).collect();
    for path in files.iter().filter(|path| !used.contains(path.as_path()) && !is_backup(path)) {
        if let Some(cause) = why_it_is_not_used(path, &inputs) {
            warn(&format!("{} is not used, because {cause}", name_of(path)));
        }
    }
    if tests.is_empty() {
        return Err(Error::Usage(format!("no NAME.in files under {}", folder.display())));
    }
    Ok(tests)
}

/// `None` for a file that was never meant to be a part of a test.
fn why_it_is_not_used(path: &Path, inputs: &HashSet<PathBuf>) -> Option<String> {
    if has_ending(path, &ANSWER_ENDINGS) {
        let input = path.with_extension("in");
        return (!inputs.contains(&input)).then(|| format!("there is no {}", name_of(&input)));
    }
    // Windows hides the ending that Notepad adds, so `2.in.txt` looks like `2.in` there.
    let without_ending = Path::new(path.file_stem()?);
    if has_ending(without_ending, &ANSWER_ENDINGS) {
        return Some("its name does not end in .ans or .out".to_owned());
    }
    let is_input = has_ending(without_ending, &["in"]) || begins_with_a_case(path);
    is_input.then(|| "its name does not end in .in".to_owned())
}

fn begins_with_a_case(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| holds_a_case(Stream::new("", file.take(BYTES_SEEN))))
}

//! The tests in a folder of the user's.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use dungeon_cli::map::sides;
use dungeon_core::Dungeon;
use walkdir::WalkDir;

use super::compare::compare;
use super::report::shown;
use super::test::{Input, Test};
use crate::failure::Failure;
use crate::input::Cases;

/// Each `NAME.in` under `folder`, in the order of their names.
pub fn tests(
    folder: &Path,
    max_side: usize,
) -> Result<impl Iterator<Item = Result<Test, Failure>> + use<>, Failure> {
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry.map_err(|error| Failure::Usage(format!("--tests: {error}")))?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|end| end == "in") {
            inputs.push(entry.into_path());
        }
    }
    if inputs.is_empty() {
        return Err(Failure::Usage(format!("no NAME.in files under {}", folder.display())));
    }
    // Shorter names first, so that 2.in comes before 10.in.
    inputs.sort_by_cached_key(|path| {
        (path.parent().map(Path::to_owned), path.as_os_str().len(), path.clone())
    });
    let folder = folder.to_owned();
    Ok(inputs.into_iter().map(move |path| load(&folder, path, max_side)))
}

fn load(folder: &Path, path: PathBuf, max_side: usize) -> Result<Test, Failure> {
    let mut notes = Vec::new();
    let ours = solve(&path).map(|(answers, longest_side)| {
        if longest_side > max_side {
            notes.push(format!("it has a side of {longest_side}, and --max-side is {max_side}"));
        }
        answers
    });
    let answer_file = ["ans", "out"].map(|end| path.with_extension(end));
    let expected = match answer_file.iter().find(|file| file.exists()) {
        None => ours?,
        Some(file) => {
            let mut theirs = fs::read(file).map_err(|error| Failure::of_file(file, error))?;
            if theirs.starts_with("\u{feff}".as_bytes()) {
                theirs.drain(..3);
            }
            notes.extend(match ours {
                Ok(ours) => compare(&ours, &theirs, false).map(|mismatch| {
                    let (ours, theirs) = (shown(&mismatch.expected), shown(&mismatch.actual));
                    let (file, case) = (file.display(), mismatch.case);
                    format!("{file} disagrees with our solver on case {case}: {theirs}, not {ours}")
                }),
                Err(failure) => Some(format!("our solver refuses it: {}", failure.message())),
            });
            theirs
        }
    };
    let inside = path.strip_prefix(folder).ok().filter(|name| !name.as_os_str().is_empty());
    let name = inside.unwrap_or(&path).display().to_string();
    Ok(Test { name, stresses: None, input: Input::File(path), expected, notes })
}

/// Our answers, and the longest side.
fn solve(path: &Path) -> Result<(Vec<u8>, usize), Failure> {
    let mut cases = Cases::<Dungeon>::open(path)?;
    let (mut answers, mut longest_side) = (String::new(), 0);
    while let Some((_, engine)) = cases.next_engine(&mut io::sink())? {
        longest_side = sides(engine.size()).into_iter().fold(longest_side, usize::max);
        answers += &format!("{}\n", engine.outcome());
    }
    Ok((answers.into_bytes(), longest_side))
}

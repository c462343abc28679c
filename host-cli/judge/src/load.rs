//! Reads a user's tests, and refuses those that would accept a wrong solution.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;
use std::rc::Rc;

use dungeon_core::WideDungeon;
use dungeon_host::dungeon::map::{batch_text, is_clean_letter, sides};
use dungeon_host::dungeon::read::{Cases, Stream, read_batch};
use dungeon_host::dungeon::storage::MAX_SIDE;
use dungeon_host::dungeon::validate::{Validity, validate};
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use crate::compare::{compare, shown};
use crate::files::read_text;
use crate::test::{BadTest, Input, Test, Tests};
use crate::test_files::TestFiles;

/// A test that cannot be read gets JE later. A test that is unfit to judge with is wrong usage.
pub fn load_tests(files: &[TestFiles], max_side: usize) -> Result<Tests, Error> {
    let mut tests = Vec::new();
    for files in files {
        tests.push(match load(files, max_side) {
            Ok(test) => Ok(test),
            Err(refusal @ Error::Usage(_)) => return Err(refusal),
            Err(error) => Err(BadTest { name: files.name.clone(), problem: error.to_string() }),
        });
    }
    // A bare `0 0 0` is a fair test, but only beside others.
    let asks_nothing = |(files, test): (&TestFiles, &Result<Test, BadTest>)| {
        files.answers.is_none() && test.as_ref().is_ok_and(|test| test.expected.is_empty())
    };
    if let Some(first) = files.first()
        && files.iter().zip(&tests).all(asks_nothing)
    {
        return Err(no_case(&first.input));
    }
    Ok(Tests::new(tests.into_iter()))
}

fn load(files: &TestFiles, max_side: usize) -> Result<Test, Error> {
    let input = InputFile::read(&files.input)?;
    let mut notes = Vec::new();
    let solved = input.solve();
    if let Ok(Solved { longest_side, .. }) = solved
        && longest_side > max_side
    {
        notes.push(format!("it has a side of {longest_side}, and the limit is {max_side}"));
    }
    let ours = solved.map(|solved| solved.answers);
    let expected = match &files.answers {
        Some(file) => {
            let theirs = with_plain_line_ends(&read_text(file)?);
            notes.extend(note_on_answers(file, &theirs, ours));
            theirs
        }
        None => input.check_our_answers(ours)?,
    };

    let mut test = Test::new(&files.name, Input::File(files.input.clone()), expected);
    test.file = Some(files.input.clone());
    test.notes = notes;
    match input.cleaned() {
        Some(text) => test.input = Input::Text(text),
        None => test.format_error = input.first_format_error()?,
    }
    Ok(test)
}

struct InputFile<'a> {
    path: &'a Path,
    bytes: Rc<[u8]>,
}

struct Solved {
    answers: Vec<u8>,
    longest_side: usize,
}

impl<'a> InputFile<'a> {
    fn read(path: &'a Path) -> Result<Self, Error> {
        let bytes = fs::read(path).map_err(|cause| Error::file(path, cause))?;
        Ok(Self { path, bytes: bytes.into() })
    }

    fn stream(&self) -> Stream {
        Stream::new(&name_of(self.path), Cursor::new(Rc::clone(&self.bytes)))
    }

    fn solve(&self) -> Result<Solved, Error> {
        let mut cases = Cases::<WideDungeon>::new(self.stream());
        let mut solved = Solved { answers: Vec::new(), longest_side: 0 };
        while let Some(case) = cases.next_case(&mut io::sink())? {
            let (size, outcome) = case.size_and_outcome();
            solved.longest_side = sides(size).into_iter().fold(solved.longest_side, usize::max);
            solved.answers.extend(format!("{outcome}\n").bytes());
        }
        Ok(solved)
    }

    /// With no answer file, `ours` are expected. They must then cover all that the file was to test.
    fn check_our_answers(&self, ours: Result<Vec<u8>, Error>) -> Result<Vec<u8>, Error> {
        match ours {
            Ok(_) if !self.bytes.iter().any(u8::is_ascii_digit) => Err(no_case(self.path)),
            Err(error @ Error::InputAfterEnd(_)) => Err(Error::Usage(error.to_string())),
            ours => ours,
        }
    }

    /// The cases in clean form, if the file has more than a right solution must know of, such as a
    /// byte order mark, UTF-16 or a title.
    fn cleaned(&self) -> Option<String> {
        let is_blank = |byte| b" \t\n\x0b\x0c\r".contains(&byte);
        let is_plain =
            |&byte: &u8| byte.is_ascii_digit() || is_clean_letter(byte) || is_blank(byte);
        if self.bytes.iter().all(is_plain) {
            return None;
        }
        let maps = read_batch(self.stream()).ok()?;
        Some(batch_text(&maps))
    }

    fn first_format_error(&self) -> Result<Option<String>, Error> {
        Ok(match validate(self.stream(), MAX_SIDE)? {
            Validity::Valid { .. } => None,
            Validity::Invalid { first_error } => Some(first_error.to_string()),
        })
    }
}

/// An answer file may have been saved with the line ends of any system.
fn with_plain_line_ends(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for &byte in text {
        while byte == b'\n' && plain.last() == Some(&b'\r') {
            plain.pop();
        }
        plain.push(byte);
    }
    plain.into_iter().map(|byte| if byte == b'\r' { b'\n' } else { byte }).collect()
}

fn no_case(input: &Path) -> Error {
    let problem =
        "has no case, so a program that does nothing would pass it; add one, or remove it";
    Error::Usage(format!("the test {} {problem}", name_of(input)))
}

fn note_on_answers(file: &Path, theirs: &[u8], ours: Result<Vec<u8>, Error>) -> Option<String> {
    let mismatch = match ours {
        Ok(ours) => compare(&ours, theirs, false)?,
        Err(error) => return Some(format!("dungeon cannot read it: {error}")),
    };
    let ours = shown(&mismatch.expected);
    let theirs = shown(&mismatch.actual);
    let file = name_of(file);
    let case = mismatch.case;
    Some(format!("{file} disagrees with our solver on case {case}: {theirs}, not {ours}"))
}

//! Reads a user's tests, and refuses those that would accept a wrong solution.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;
use std::rc::Rc;

use dungeon_core::WideDungeon;
use dungeon_host::dungeon::map::{batch_text, sides};
use dungeon_host::dungeon::read::{Cases, Stream, read_batch};
use dungeon_host::dungeon::storage::MAX_SIDE;
use dungeon_host::dungeon::validate::{Validity, validate};
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use super::compare::{compare, shown};
use super::files::read_text;
use super::folder::TestFiles;
use super::test::{BadTest, Input, Test, Tests};

/// A test that cannot be read gets JE later. A test that is unfit to judge with is wrong usage.
pub fn load_tests(files: &[TestFiles], max_side: usize) -> Result<Tests, Error> {
    let mut tests = Vec::new();
    for files in files {
        tests.push(match load(files, max_side) {
            Ok(test) => Ok(test),
            Err(refusal @ Error::Usage(_)) => return Err(refusal),
            Err(error) => {
                Err(BadTest { name: files.name.clone(), problem: error.message().into() })
            }
        });
    }
    // A bare `0 0 0` is a fair test, but only beside others.
    let asks_nothing = |(files, test): (&TestFiles, &Result<Test, BadTest>)| {
        files.answers.is_none() && test.as_ref().is_ok_and(|test| test.expected.is_empty())
    };
    match files.first() {
        Some(first) if files.iter().zip(&tests).all(asks_nothing) => Err(no_case(&first.input)),
        _ => Ok(Tests::new(tests.into_iter())),
    }
}

fn load(TestFiles { name, input, answers }: &TestFiles, max_side: usize) -> Result<Test, Error> {
    let bytes: Rc<[u8]> = fs::read(input).map_err(|error| Error::of_file(input, error))?.into();
    let stream = || Stream::new(&name_of(input), Cursor::new(Rc::clone(&bytes)));
    let mut notes = Vec::new();
    let ours = solve(stream()).map(|(answers, longest_side)| {
        if longest_side > max_side {
            notes.push(format!("it has a side of {longest_side}, and the limit is {max_side}"));
        }
        answers
    });
    let expected = match (answers, ours) {
        (None, Ok(_)) if !bytes.iter().any(u8::is_ascii_digit) => return Err(no_case(input)),
        (None, Err(Error::AfterEnd(problem))) => return Err(Error::Usage(problem)),
        (None, ours) => ours?,
        (Some(file), ours) => {
            let theirs = with_plain_line_ends(&read_text(file)?);
            notes.extend(note_on_answers(file, &theirs, ours));
            theirs
        }
    };
    // A right solution need not know of byte order marks, UTF-16 or titles.
    let is_plain = |byte: &u8| byte.is_ascii_digit() || b"#.SE \t\n\x0b\x0c\r".contains(byte);
    let cases = (!bytes.iter().all(is_plain)).then(|| read_batch(stream()).ok()).flatten();
    let (given, format_error) = match cases {
        Some(cases) => (Input::Text(batch_text(&cases)), None),
        None => (Input::File(input.clone()), first_format_error(stream())?),
    };
    Ok(Test { file: Some(input.clone()), notes, format_error, ..Test::new(name, given, expected) })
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

fn first_format_error(stream: Stream) -> Result<Option<String>, Error> {
    Ok(match validate(stream, MAX_SIDE)? {
        Validity::Valid { .. } => None,
        Validity::Invalid { first_error } => Some(first_error.message().to_owned()),
    })
}

fn no_case(input: &Path) -> Error {
    let problem =
        "has no case, so a program that does nothing would pass it; add one, or remove it";
    Error::Usage(format!("the test {} {problem}", name_of(input)))
}

fn note_on_answers(file: &Path, theirs: &[u8], ours: Result<Vec<u8>, Error>) -> Option<String> {
    let mismatch = match ours {
        Ok(ours) => compare(&ours, theirs, false)?,
        Err(error) => return Some(format!("dungeon cannot read it: {}", error.message())),
    };
    let (ours, theirs) = (shown(&mismatch.expected), shown(&mismatch.actual));
    let (file, case) = (name_of(file), mismatch.case);
    Some(format!("{file} disagrees with our solver on case {case}: {theirs}, not {ours}"))
}

/// Our answers, and the longest side.
fn solve(stream: Stream) -> Result<(Vec<u8>, usize), Error> {
    let mut cases = Cases::<WideDungeon>::new(stream);
    let (mut answers, mut longest_side) = (String::new(), 0);
    while let Some(case) = cases.next_case(&mut io::sink())? {
        let (size, outcome) = case.size_and_outcome();
        longest_side = sides(size).into_iter().fold(longest_side, usize::max);
        answers += &format!("{outcome}\n");
    }
    Ok((answers.into_bytes(), longest_side))
}

//! Checks that judge text follows the format exactly.
//!
//! The core's parser says whether the input can be read at all. Each line is then compared with
//! its clean form, and the first byte that differs is the format error.

use std::io::{self, BufRead as _, BufReader, Read as _};

use dungeon_core::{Event, ParseError, Parser, Size, WideDungeon};

use super::map::cube;
use super::read::{Stream, message};
use super::storage::{Engine as _, LargeWide, MAX_SIDE};
use crate::error::Error;
use crate::terminal::escape::visible;

/// No clean line is this long, so a longer line has an error within this many bytes.
const LONGEST_LINE: u64 = 4 * MAX_SIDE as u64;

pub enum Validity {
    Valid { cases: u64 },
    Invalid { first_error: Error },
}

/// Fails only if `stream` cannot be read.
pub fn validate(Stream { name, bytes, .. }: Stream, max_side: usize) -> Result<Validity, Error> {
    let (parser, dungeon) = (Parser::new(cube(max_side)), WideDungeon::new_large());
    let mut checker =
        Checker { parser, dungeon, unparsed: Vec::new(), expected: Expected::Header, case: 0 };
    Ok(match checker.check(BufReader::new(bytes)).map_err(|error| Error::of(&name, error))? {
        None => Validity::Valid { cases: checker.case - 1 },
        Some(FormatError { line, column, problem }) => Validity::Invalid {
            first_error: Error::at(&name, line, column, checker.case.max(1), problem),
        },
    })
}

struct FormatError {
    line: u32,
    column: u32,
    problem: String,
}

impl From<ParseError> for FormatError {
    fn from(error: ParseError) -> Self {
        Self { line: error.line(), column: error.column(), problem: message(error.cause()) }
    }
}

/// The line that clean text has next.
#[derive(Clone, Copy)]
enum Expected {
    Header,
    /// This line of the levels, from 0, blank lines included.
    Body(Size, usize),
    Nothing,
}

/// What clean text has at one place in a line.
#[derive(Clone, Copy)]
enum Clean {
    Byte(u8),
    Cell,
    /// A number that is missing from the line.
    Number,
    BlankLine,
    End,
}

impl Clean {
    fn allows(self, found: Option<u8>) -> bool {
        match self {
            Self::Byte(byte) => found == Some(byte),
            Self::Cell => found.is_some_and(is_cell),
            Self::Number => false,
            Self::BlankLine => found == Some(b'\n'),
            Self::End => found.is_none(),
        }
    }

    fn name(self, found: Option<u8>) -> String {
        match self {
            Self::Byte(b'0'..=b'9') if found == Some(b'0') => {
                "a number with no leading zero".into()
            }
            Self::Byte(b'0'..=b'9') | Self::Number => "a number of a header or of 0 0 0".to_owned(),
            Self::Byte(byte) => name_of(&[byte]),
            Self::Cell => "'#', '.', 'S' or 'E'".to_owned(),
            Self::BlankLine => "a blank line after the level".to_owned(),
            Self::End => "nothing after 0 0 0".to_owned(),
        }
    }
}

struct Checker {
    parser: Parser,
    dungeon: Box<LargeWide>,
    /// The parser gets a case's clean rows together, which is many times faster than one by one.
    unparsed: Vec<u8>,
    expected: Expected,
    /// The number of the current case, from 1. The terminator counts as a case.
    case: u64,
}

impl Checker {
    fn check(&mut self, mut input: impl io::BufRead) -> io::Result<Option<FormatError>> {
        let (mut line, mut number) = (Vec::new(), 0_u32);
        loop {
            line.clear();
            number = number.saturating_add(1);
            input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            let error = self.check_line(&line, number);
            if error.is_some() || line.is_empty() {
                return Ok(error);
            }
        }
    }

    fn check_line(&mut self, line: &[u8], number: u32) -> Option<FormatError> {
        let difference = first_difference(line, self.expected).map(|(index, clean)| FormatError {
            line: number,
            column: index as u32 + 1,
            problem: format!(
                "found {}, expected {}",
                name_of(&line[index..]),
                clean.name(line.get(index).copied())
            ),
        });
        self.expected = match self.expected {
            Expected::Nothing => return difference,
            Expected::Header => {
                self.case += 1;
                Expected::Header
            }
            Expected::Body(size, index) if index + 1 == size.levels * (size.rows + 1) => {
                Expected::Header
            }
            Expected::Body(size, index) => Expected::Body(size, index + 1),
        };
        self.unparsed.extend(line);
        if difference.is_none() && matches!(self.expected, Expected::Body(..)) {
            return None;
        }
        // At the same place, the parser's message is better: it knows what the line was meant to be.
        let errors = [self.parse().err().map(FormatError::from), difference];
        errors.into_iter().flatten().min_by_key(|found| (found.line, found.column))
    }

    fn parse(&mut self) -> Result<(), ParseError> {
        let mut text = &self.unparsed[..];
        while let Some(event) = self.parser.push(&mut text, &mut *self.dungeon)? {
            match event {
                Event::Header(size) => self.expected = Expected::Body(size, 0),
                Event::End => self.expected = Expected::Nothing,
                _ => {}
            }
        }
        self.unparsed.clear();
        Ok(())
    }
}

/// The compiler would turn a `match` into a branch, and does not do that with `|`.
fn is_cell(byte: u8) -> bool {
    (byte == b'#') | (byte == b'.') | (byte == b'S') | (byte == b'E')
}

fn first_difference(line: &[u8], expected: Expected) -> Option<(usize, Clean)> {
    let differs = |&(index, clean): &(usize, Clean)| !clean.allows(line.get(index).copied());
    match expected {
        Expected::Header => clean_header(line).into_iter().enumerate().find(differs),
        Expected::Body(size, index) if index % (size.rows + 1) == size.rows => {
            Some((0, Clean::BlankLine)).filter(differs)
        }
        Expected::Body(size, _) => {
            let row = line.get(..size.columns).unwrap_or(line);
            // A loop with no early end compiles to vector code.
            let are_cells = row.iter().fold(true, |all, &byte| all & is_cell(byte));
            let count = || row.iter().take_while(|&&byte| is_cell(byte)).count();
            let cells = if are_cells { row.len() } else { count() };
            let clean = if cells < size.columns { Clean::Cell } else { Clean::Byte(b'\n') };
            Some((cells, clean)).filter(differs)
        }
        Expected::Nothing => Some((0, Clean::End)).filter(differs),
    }
}

/// The line's first three numbers, without leading zeros.
fn clean_header(line: &[u8]) -> Vec<Clean> {
    let mut numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
    let mut clean = Vec::new();
    for separator in *b"  \n" {
        match numbers.next() {
            Some(mut digits) => {
                while let [b'0', rest @ ..] = digits
                    && !rest.is_empty()
                {
                    digits = rest;
                }
                clean.extend(digits.iter().copied().map(Clean::Byte));
            }
            None => clean.push(Clean::Number),
        }
        clean.push(Clean::Byte(separator));
    }
    clean
}

/// Names the character that `text` begins with.
fn name_of(text: &[u8]) -> String {
    match text {
        [] => "the end of the input".to_owned(),
        [b'\n', ..] => "a line end (LF)".to_owned(),
        [b'\r', ..] => "a carriage return (CR)".to_owned(),
        [b' ', ..] => "a space".to_owned(),
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            "a byte order mark".to_owned()
        }
        _ => {
            let first = text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            format!("'{}'", visible(&text[..first.map_or(1, char::len_utf8)]))
        }
    }
}

//! Checks that judge text follows the format exactly.
//!
//! The core's parser says whether the input can be read at all. Each line is then compared with
//! its clean form, and the first byte that differs is the format error.

use std::io::{self, BufRead as _, BufReader, Read as _};

use dungeon_core::{Cell, Event, ParseError, Parser, Size, WideDungeon};

use super::map::{CELLS, cube, is_clean_letter};
use super::read::{Stream, message};
use super::storage::{Engine as _, LargeWide};
use crate::error::{BadInput, Error, Place};
use crate::terminal::escape::visible;

/// A longer line has an error before this many bytes, so the cut is never taken for the input's end.
/// Only a header's three numbers can look clean for long, and the parser refuses over 10,000 digits.
const LONGEST_LINE: u64 = 32 * 1024;

pub enum Validity {
    Valid { cases: u64 },
    Invalid { first_error: Box<BadInput> },
}

/// Fails only if `stream` cannot be read.
pub fn validate(stream: Stream, max_side: usize) -> Result<Validity, Error> {
    let mut checker = Checker::new(max_side);
    let checked = checker.check(BufReader::new(stream.bytes));
    let Some(error) = checked.map_err(|cause| Error::machine(&stream.name, cause))? else {
        return Ok(Validity::Valid { cases: checker.case - 1 });
    };
    let place = Place { line: error.line, column: error.column, case: checker.case.max(1) };
    Ok(Validity::Invalid { first_error: BadInput::new(&stream.name, Some(place), error.problem) })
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
            Self::Cell => found.is_some_and(is_clean_letter),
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
            Self::Cell => {
                let [rock, open, start, exit] = CELLS.map(Cell::letter);
                format!("'{rock}', '{open}', '{start}' or '{exit}'")
            }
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
    fn new(max_side: usize) -> Self {
        Self {
            parser: Parser::new(cube(max_side)),
            dungeon: WideDungeon::new_large(),
            unparsed: Vec::new(),
            expected: Expected::Header,
            case: 0,
        }
    }

    fn check(&mut self, mut input: impl io::BufRead) -> io::Result<Option<FormatError>> {
        let mut line = Vec::new();
        let mut number = 0_u32;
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
        let difference = first_difference(line, self.expected);
        let difference = difference.map(|difference| difference.into_error(line, number));
        match self.expected {
            Expected::Nothing => return difference,
            Expected::Header => self.case += 1,
            Expected::Body(size, index) => {
                let is_last_line = index + 1 == size.levels * (size.rows + 1);
                self.expected =
                    if is_last_line { Expected::Header } else { Expected::Body(size, index + 1) };
            }
        }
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

/// A place in a line, and what clean text has there.
struct Difference {
    index: usize,
    clean: Clean,
}

impl Difference {
    /// `None` if the line has what clean text has.
    fn at(index: usize, clean: Clean, line: &[u8]) -> Option<Self> {
        let is_clean = clean.allows(line.get(index).copied());
        (!is_clean).then_some(Self { index, clean })
    }

    fn into_error(self, line: &[u8], number: u32) -> FormatError {
        let rest = &line[self.index..];
        let found = name_of(rest);
        let expected = self.clean.name(rest.first().copied());
        let problem = format!("found {found}, expected {expected}");
        FormatError { line: number, column: self.index as u32 + 1, problem }
    }
}

fn first_difference(line: &[u8], expected: Expected) -> Option<Difference> {
    match expected {
        Expected::Header => {
            let mut places = clean_header(line).into_iter().enumerate();
            places.find_map(|(index, clean)| Difference::at(index, clean, line))
        }
        Expected::Body(size, index) if index % (size.rows + 1) == size.rows => {
            Difference::at(0, Clean::BlankLine, line)
        }
        Expected::Body(size, _) => {
            let cells = count_cells(line.get(..size.columns).unwrap_or(line));
            let next = if cells < size.columns { Clean::Cell } else { Clean::Byte(b'\n') };
            Difference::at(cells, next, line)
        }
        Expected::Nothing => Difference::at(0, Clean::End, line),
    }
}

/// The number of cells that `row` begins with.
fn count_cells(row: &[u8]) -> usize {
    // A loop with no early end compiles to vector code, and nearly every row is clean.
    let is_clean = row.iter().fold(true, |all, &byte| all & is_clean_letter(byte));
    if is_clean {
        return row.len();
    }
    row.iter().take_while(|&&byte| is_clean_letter(byte)).count()
}

/// The line's first three numbers, without leading zeros.
fn clean_header(line: &[u8]) -> Vec<Clean> {
    let mut numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
    let mut clean = Vec::new();
    for separator in *b"  \n" {
        match numbers.next().map(without_leading_zeros) {
            Some(digits) => clean.extend(digits.iter().copied().map(Clean::Byte)),
            None => clean.push(Clean::Number),
        }
        clean.push(Clean::Byte(separator));
    }
    clean
}

fn without_leading_zeros(mut digits: &[u8]) -> &[u8] {
    while let [b'0', rest @ ..] = digits
        && !rest.is_empty()
    {
        digits = rest;
    }
    digits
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
            let valid = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            // A byte that is not UTF-8 is shown alone.
            let length = valid.chars().next().map_or(1, char::len_utf8);
            format!("'{}'", visible(&text[..length]))
        }
    }
}

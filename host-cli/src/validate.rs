//! `dungeon validate`: the format to the letter.
//!
//! The core's parser says whether the input means something. Each line is then held against its
//! clean form, and the first byte that differs is the departure.

use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use dungeon_cli::engine::{LargeDungeon, MAX_SIDE, new_large};
use dungeon_cli::map::cube;
use dungeon_core::{Event, ParseError, Parser, Size};

use crate::failure::Failure;
use crate::input::{MaxSide, Source, paths};
use crate::quote::printable;

/// No clean line is this long, so a longer one shows a departure within this much.
const LONGEST_LINE: u64 = 4 * MAX_SIDE as u64;

#[derive(Args)]
pub struct Options {
    /// Exit with 42 if valid and 43 if not, as an ICPC input validator does
    #[arg(long)]
    icpc: bool,
    #[command(flatten)]
    limit: MaxSide,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let mut dungeon = new_large();
    let mut all_valid = true;
    for path in paths(&options.files) {
        let Source { name, bytes } = Source::open(path)?;
        let mut checker = Checker::new(cube(options.limit.max_side), &mut dungeon);
        let departure = checker.check(BufReader::new(bytes));
        if let Some(Departure { line, column, problem }) =
            departure.map_err(|error| Failure::of(&name, error))?
        {
            Failure::at(&name, line, column, checker.case.max(1), problem).report();
            all_valid = false;
        } else {
            let (name, cases) = (printable(&name), checker.case - 1);
            match writeln!(io::stdout(), "{name}: valid, {cases} case(s)").map_err(Failure::output)
            {
                // The exit code still has to tell of the other files.
                Ok(()) | Err(Failure::ClosedPipe) => {}
                Err(failure) => return Err(failure),
            }
        }
    }
    Ok(ExitCode::from(u8::from(!all_valid) + if options.icpc { 42 } else { 0 }))
}

struct Departure {
    line: u32,
    column: u32,
    problem: String,
}

impl From<ParseError> for Departure {
    fn from(error: ParseError) -> Self {
        Self { line: error.line(), column: error.column(), problem: error.cause().to_string() }
    }
}

/// The line that clean text has next.
#[derive(Clone, Copy)]
enum Due {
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
    /// A number that the line lacks.
    Number,
    BlankLine,
    End,
}

impl Clean {
    fn allows(self, found: Option<u8>) -> bool {
        match self {
            Self::Byte(byte) => found == Some(byte),
            Self::Cell => matches!(found, Some(b'#' | b'.' | b'S' | b'E')),
            Self::Number => false,
            Self::BlankLine => found == Some(b'\n'),
            Self::End => found.is_none(),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Byte(byte) => name_of(&[byte]),
            Self::Cell => "'#', '.', 'S' or 'E'".to_owned(),
            Self::Number => "a number of a header or of 0 0 0".to_owned(),
            Self::BlankLine => "a blank line after the level".to_owned(),
            Self::End => "nothing after 0 0 0".to_owned(),
        }
    }
}

struct Checker<'a> {
    parser: Parser,
    dungeon: &'a mut LargeDungeon,
    due: Due,
    /// From 1. The terminator counts as one.
    case: u64,
}

impl<'a> Checker<'a> {
    fn new(limit: Size, dungeon: &'a mut LargeDungeon) -> Self {
        Self { parser: Parser::new(limit), dungeon, due: Due::Header, case: 0 }
    }

    fn check(&mut self, mut input: impl io::BufRead) -> io::Result<Option<Departure>> {
        let (mut line, mut number) = (Vec::new(), 0_u32);
        loop {
            line.clear();
            number = number.saturating_add(1);
            input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            let departure = self.check_line(&line, number);
            if departure.is_some() || line.is_empty() {
                return Ok(departure);
            }
        }
    }

    fn check_line(&mut self, line: &[u8], number: u32) -> Option<Departure> {
        let difference = first_difference(line, self.due).map(|(index, clean)| Departure {
            line: number,
            column: index as u32 + 1,
            problem: format!("found {}, expected {}", name_of(&line[index..]), clean.name()),
        });
        self.due = match self.due {
            Due::Nothing => return difference,
            Due::Header => {
                self.case += 1;
                Due::Header
            }
            Due::Body(size, index) if index + 1 == size.levels * (size.rows + 1) => Due::Header,
            Due::Body(size, index) => Due::Body(size, index + 1),
        };
        // On a tie the parser's words are better: it knows what the line was meant to be.
        let departures = [self.parse(line).err().map(Departure::from), difference];
        departures.into_iter().flatten().min_by_key(|found| (found.line, found.column))
    }

    fn parse(&mut self, mut line: &[u8]) -> Result<(), ParseError> {
        while let Some(event) = self.parser.push(&mut line, self.dungeon)? {
            match event {
                Event::Header(size) => self.due = Due::Body(size, 0),
                Event::End => self.due = Due::Nothing,
                _ => {}
            }
        }
        Ok(())
    }
}

fn first_difference(line: &[u8], due: Due) -> Option<(usize, Clean)> {
    let clean = match due {
        Due::Header => clean_header(line),
        Due::Body(size, index) if index % (size.rows + 1) == size.rows => vec![Clean::BlankLine],
        Due::Body(size, _) => [vec![Clean::Cell; size.columns], vec![Clean::Byte(b'\n')]].concat(),
        Due::Nothing => vec![Clean::End],
    };
    clean.into_iter().enumerate().find(|&(index, clean)| !clean.allows(line.get(index).copied()))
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
            format!("'{}'", printable(&text[..first.map_or(1, char::len_utf8)]))
        }
    }
}

//! What can be wrong with judge text, and the messages for it.

use core::fmt::{self, Write as _};

use super::letters::{EXIT, OPEN, ROCK, START};
use super::text::LONGEST_WORD;
use super::utf8::NOT_UTF8;

/// Bad input: its place and its cause. Displays as `line 3, column 1: …`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) cause: Cause,
}

impl ParseError {
    /// The line, counted from 1.
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// The column, in characters from 1.
    pub const fn column(&self) -> u32 {
        self.column
    }

    /// What is wrong there.
    pub const fn cause(&self) -> Cause {
        self.cause
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl core::error::Error for ParseError {}

#[cfg(feature = "defmt")]
impl defmt::Format for ParseError {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "line {=u32}, column {=u32}: {}", self.line, self.column, self.cause);
    }
}

/// One of a header's three numbers. Displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Axis {
    /// The first number.
    Levels,
    /// The second number.
    Rows,
    /// The third number.
    Columns,
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Levels => "levels",
            Self::Rows => "rows",
            Self::Columns => "columns",
        })
    }
}

/// The cause of a [`ParseError`]. Displays what was found and what was expected.
///
/// A `found` character is U+FFFD where the bytes were not UTF-8. To save flash, the letters of most
/// languages are shown escaped. `{:#}` escapes only control characters, and leaves the rest to you.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Cause {
    /// The input has text, but no header.
    NoHeader,
    /// A NUL byte comes before the first header.
    Binary,
    /// Over 10,000 characters follow each other with no blank and no line end.
    EndlessWord,
    /// A title holds three numbers in a row, so it may hide a case.
    NumbersInTitle,
    /// A row comes before the first header.
    RowBeforeHeader,
    /// A row follows a complete case, whose answer may therefore be wrong.
    SurplusRow,
    /// Other text follows a complete case.
    #[non_exhaustive]
    NotAHeader { found: char },
    /// Something else comes where a header's number is expected.
    #[non_exhaustive]
    NotANumber { axis: Axis, found: char },
    /// The input ends where a header's number is expected.
    #[non_exhaustive]
    HeaderCutShort { axis: Axis },
    /// A side is not from 1 to `limit`. Ten digits or more are given as `±i32::MAX`.
    #[non_exhaustive]
    BadSide { axis: Axis, found: i32, limit: usize },
    /// A row holds a character that is not a cell.
    #[non_exhaustive]
    NotACell { found: char },
    /// A row has too few or too many cells.
    #[non_exhaustive]
    RowLength { found: usize, expected: usize },
    /// The next header, or the end of the input, comes before the case's last row.
    #[non_exhaustive]
    MissingRows { found: usize, expected: usize },
    /// Blank lines cut the case into `rows` blocks of `levels` rows.
    #[non_exhaustive]
    SwappedSides { levels: usize, rows: usize },
    /// The case has no `S`.
    NoStart,
    /// The case has no `E`.
    NoExit,
    /// The case has an `S` already.
    SecondStart,
    /// The case has an `E` already.
    SecondExit,
    /// The port lost or damaged bytes.
    BytesLost,
    /// A line has the rows of a case, but no three numbers before them.
    BrokenHeader,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shows_all_letters = f.alternate();
        let quoted = |character| Quoted { character, shows_all_letters };
        match *self {
            Self::NoHeader => f.write_str("found no header, expected levels, rows and columns"),
            Self::Binary => f.write_str("found a NUL byte, expected text in UTF-8"),
            Self::EndlessWord => {
                let longest = u32::from(LONGEST_WORD);
                write!(f, "found over {longest} characters in one word, expected a line end")
            }
            Self::NumbersInTitle => {
                f.write_str("found three numbers in a title, expected a header to begin its line")
            }
            Self::RowBeforeHeader => {
                f.write_str("found a row, expected a header: levels, rows and columns")
            }
            Self::SurplusRow => {
                f.write_str("found an extra row, expected a header; the last answer may be wrong")
            }
            Self::NotAHeader { found } => {
                write!(f, "found {}, expected a header or 0 0 0", quoted(found))
            }
            Self::NotANumber { axis, found } => {
                write!(f, "found {}, expected the header's number of {axis}", quoted(found))
            }
            Self::HeaderCutShort { axis } => {
                write!(f, "the input ends, expected the header's number of {axis}")
            }
            Self::BadSide { axis, found, limit } => {
                write_bad_side(f, axis, found)?;
                write!(f, ", expected 1 to {limit}")
            }
            Self::NotACell { found } => {
                write!(f, "found {}, expected ", quoted(found))?;
                write_every_letter(f)
            }
            Self::RowLength { found, expected } => {
                write!(f, "found a row of {found} cell(s), but the header says {expected}")
            }
            Self::MissingRows { found, expected } => {
                write!(f, "found only {found} row(s), but the header says {expected}")
            }
            Self::SwappedSides { levels, rows } => write!(
                f,
                "the blank lines do not match the header: found {rows} levels of {levels} rows, \
                 expected {levels} of {rows}"
            ),
            Self::NoStart => write_expected_one(f, "no start", START),
            Self::NoExit => write_expected_one(f, "no exit", EXIT),
            Self::SecondStart => write_expected_one(f, "a second start", START),
            Self::SecondExit => write_expected_one(f, "a second exit", EXIT),
            Self::BytesLost => f.write_str("bytes were lost or damaged; send the case again"),
            Self::BrokenHeader => f.write_str(
                "found a case whose header is not whole, expected three numbers; \
                 if this is only a title, remove it",
            ),
        }
    }
}

fn write_expected_one(f: &mut fmt::Formatter<'_>, found: &str, letter: u8) -> fmt::Result {
    f.write_str("found ")?;
    f.write_str(found)?;
    f.write_str(", expected one ")?;
    write_letter(f, letter)
}

fn write_every_letter(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (letter, after) in [(ROCK, ", "), (OPEN, ", "), (START, " or "), (EXIT, "")] {
        write_letter(f, letter)?;
        f.write_str(after)?;
    }
    Ok(())
}

fn write_letter(f: &mut fmt::Formatter<'_>, letter: u8) -> fmt::Result {
    fmt::Display::fmt(&Quoted { character: letter.into(), shows_all_letters: false }, f)
}

fn write_bad_side(f: &mut fmt::Formatter<'_>, axis: Axis, found: i32) -> fmt::Result {
    // The sign is written here, because to format an `i32` would take 200 more bytes of flash.
    let magnitude = found.unsigned_abs();
    let is_exact = magnitude < 1_000_000_000;
    match found {
        0.. if is_exact => write!(f, "found {magnitude} {axis}"),
        ..0 if is_exact => write!(f, "found -{magnitude} {axis}"),
        0.. => write!(f, "the number of {axis} is too large"),
        ..0 => write!(f, "the number of {axis} is negative"),
    }
}

/// A character of the input, escaped if a terminal could take it for a command.
struct Quoted {
    character: char,
    shows_all_letters: bool,
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { character, shows_all_letters } = *self;
        match character {
            NOT_UTF8 => return f.write_str("a byte that is not UTF-8"),
            '\n' => return f.write_str("a line end"),
            _ => {}
        }
        // These are the letters and marks that text is likely to hold. `escape_debug` knows them
        // all, but its tables would take 3,600 more bytes of flash.
        let is_visible = matches!(
            character,
            ' '..='~' | '¡'..='¬' | '®'..='˿' | 'Α'..='ѿ' | '‐'..='‧' | '‰'..='⁞' | '←'..='➿'
                | '、'..='〠' | 'ぁ'..='ゖ' | 'ァ'..='ヿ' | '一'..='鿿' | '！'..='～'
        );
        f.write_char('\'')?;
        if is_visible || (shows_all_letters && !character.is_control()) {
            f.write_char(character)?;
        } else {
            for part in character.escape_unicode() {
                f.write_char(part)?;
            }
        }
        f.write_char('\'')
    }
}

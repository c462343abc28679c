//! A program's output against the expected one, line by line.

use dungeon_core::Outcome;

use crate::terminal::escape::visible;

const MOST_LINE_BYTES: usize = 120;

/// The first line that differs. A line that does not exist is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The number of the case, from 1. Each case has one line.
    pub case: usize,
    pub expected: Option<Vec<u8>>,
    pub actual: Option<Vec<u8>>,
}

pub fn compare(expected: &[u8], actual: &[u8], exact: bool) -> Option<Mismatch> {
    let (mut expected, mut actual) = (lines(expected, exact), lines(actual, exact));
    let pairs = std::iter::repeat_with(|| (expected.next(), actual.next()));
    let (index, (expected, actual)) =
        pairs.take_while(|pair| *pair != (None, None)).enumerate().find(|(_, (a, b))| a != b)?;
    let (expected, actual) = (expected.map(<[u8]>::to_vec), actual.map(<[u8]>::to_vec));
    Some(Mismatch { case: index + 1, expected, actual })
}

pub fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if exact { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).split_inclusive(|&byte| byte == b'\n').map(trim)
}

/// A line of output in quotes, with invisible bytes made visible.
pub fn shown(line: &Option<Vec<u8>>) -> String {
    match line {
        None => "nothing".to_owned(),
        Some(line) if line.len() > MOST_LINE_BYTES => {
            format!("\"{}\"…", visible(&line[..MOST_LINE_BYTES]))
        }
        Some(line) => format!("\"{}\"", visible(line)),
    }
}

impl Mismatch {
    pub fn reason(&self) -> String {
        let case = self.case;
        match (&self.expected, &self.actual) {
            (None, _) => "there is more output after the last answer".to_owned(),
            (_, None) => format!("the output ends before the answer to case {case}"),
            _ if self.is_near_miss() => {
                format!("the answer to case {case} is right, but its words are not")
            }
            _ => format!("the answer to case {case} is wrong"),
        }
    }

    /// Whether the actual line means what the expected one does.
    pub fn is_near_miss(&self) -> bool {
        let meaning = |line: &Option<Vec<u8>>| meaning(line.as_deref()?);
        meaning(&self.expected).is_some_and(|meant| meaning(&self.actual) == Some(meant))
    }
}

/// The answer that a line gives in any words: its last number, or "trapped".
pub fn meaning(line: &[u8]) -> Option<Outcome> {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let words = line.split(|c: char| !c.is_ascii_digit() && c != '-');
    let last_number = words.filter_map(|word| word.parse::<i64>().ok()).next_back();
    if line.contains("trap") {
        return Some(Outcome::Trapped);
    }
    last_number?.try_into().ok().map(Outcome::Escaped)
}

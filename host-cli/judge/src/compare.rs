//! A program's output against the expected one, line by line.

use dungeon_host::terminal::escape::visible;

use crate::meaning::{has_answer_words, lines, meaning};

const MOST_LINE_BYTES: usize = 120;

/// The first line that differs. A line that does not exist is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The number of the case, from 1. Each case has one line.
    pub case: usize,
    pub expected: Option<Vec<u8>>,
    pub actual: Option<Vec<u8>>,
    /// More lines follow this one than should, so it may be no answer at all.
    has_more_lines: bool,
    /// The output has exactly the right lines, so this case may well be solved rightly.
    pub is_only_the_order: bool,
}

pub fn compare(expected: &[u8], actual: &[u8], exact: bool) -> Option<Mismatch> {
    let due: Vec<&[u8]> = lines(expected, exact).collect();
    let printed: Vec<&[u8]> = lines(actual, exact).collect();
    let longer = due.len().max(printed.len());
    let index = (0..longer).find(|&index| due.get(index) != printed.get(index))?;
    Some(Mismatch {
        case: index + 1,
        expected: due.get(index).map(|line| line.to_vec()),
        actual: printed.get(index).map(|line| line.to_vec()),
        has_more_lines: printed.len() > due.len().max(index + 1),
        is_only_the_order: due.len() == printed.len() && sorted(due) == sorted(printed),
    })
}

fn sorted(mut lines: Vec<&[u8]>) -> Vec<&[u8]> {
    lines.sort_unstable();
    lines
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
            _ if self.has_more_lines => {
                format!("line {case} of the output is wrong, and there are more lines than cases")
            }
            _ if self.is_only_the_order => {
                format!("the output has the right lines, but from line {case} on in another order")
            }
            _ if self.is_near_miss() => {
                format!("the answer to case {case} is right, but its words are not")
            }
            _ => format!("the answer to case {case} is wrong"),
        }
    }

    /// Whether the actual line is the answer to this case, and means what the expected one does.
    pub fn is_near_miss(&self) -> bool {
        let Some(expected) = &self.expected else { return false };
        let Some(actual) = &self.actual else { return false };
        let is_number = actual.trim_ascii().iter().all(u8::is_ascii_digit);
        let is_answer = !self.has_more_lines && (is_number || has_answer_words(actual));
        let meant = meaning(actual);
        is_answer && meant.is_some() && meant == meaning(expected)
    }
}

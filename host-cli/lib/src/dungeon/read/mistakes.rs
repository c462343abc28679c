//! Common mistakes at the start of a file. The parser finds them late, and names another cause.

use dungeon_core::{Cause, Dungeon, ParseError};

use super::new_parser;

const LINE_NUMBERS: &str = "the lines seem to begin with line numbers; remove them";
const NUMBER_OF_CASES: &str = "this looks like the number of cases; remove it, because the input \
                               begins with a header and ends with 0 0 0";
const NOT_UTF8: &str = "this header has bytes that are not UTF-8; type it again, or save as UTF-8";

pub struct Mistake {
    pub line: u32,
    pub column: u32,
    pub problem: &'static str,
}

/// The real cause of `error`, which is in the first case. `head` is the beginning of the input.
pub fn behind(error: ParseError, head: &[u8]) -> Option<Mistake> {
    let lines = lines_with_text(head);
    let titles = lines.iter().take_while(|line| line.first_number().is_none()).count();
    let after_titles = &lines[titles..];
    if let Some(first) = after_titles.first()
        && first.number <= error.line()
    {
        if have_line_numbers(after_titles) {
            return Some(Mistake { line: first.number, column: 1, problem: LINE_NUMBERS });
        }
        if begin_with_number_of_cases(after_titles) {
            return Some(Mistake { line: first.number, column: 1, problem: NUMBER_OF_CASES });
        }
    }
    if error.cause() != Cause::RowBeforeHeader {
        return None;
    }
    let before_the_row = lines.iter().rfind(|line| line.number < error.line())?;
    header_that_is_not_utf8(before_the_row)
}

fn have_line_numbers(lines: &[Line<'_>]) -> bool {
    let numbers: Vec<u64> = lines.iter().take(4).map_while(Line::first_number).collect();
    let [first, second, third, ..] = numbers[..] else { return false };
    let count_up = second == first + 1 && third == first + 2;
    // The header `1 2 3` may also have a line for each number. Its first row then follows.
    let has_a_row_next = numbers.len() == 3 && lines.len() > 3;
    let is_one_header = has_a_row_next && lines[..2].iter().all(Line::is_only_a_number);
    count_up && !is_one_header
}

fn begin_with_number_of_cases(lines: &[Line<'_>]) -> bool {
    let [first, second, ..] = lines else { return false };
    first.is_only_a_number() && is_header(second.text)
}

/// The parser has taken such a line for a title.
fn header_that_is_not_utf8(line: &Line<'_>) -> Option<Mistake> {
    let valid_bytes = str::from_utf8(line.text).err()?.valid_up_to();
    let only_ascii = line.text.iter().map(|&byte| if byte.is_ascii() { byte } else { b' ' });
    if !is_header(&only_ascii.collect::<Vec<u8>>()) {
        return None;
    }
    let valid_characters = String::from_utf8_lossy(&line.text[..valid_bytes]).chars().count();
    Some(Mistake { line: line.number, column: valid_characters as u32 + 1, problem: NOT_UTF8 })
}

/// Whether the parser takes this line for a header, of any size.
fn is_header(text: &[u8]) -> bool {
    let line = [text, b"\n"].concat();
    match new_parser(Dungeon::CAPACITY).push(&mut &line[..], &mut Dungeon::new()) {
        Ok(event) => event.is_some(),
        Err(error) => matches!(error.cause(), Cause::BadSide { .. }),
    }
}

struct Line<'a> {
    number: u32,
    text: &'a [u8],
}

impl Line<'_> {
    /// The number that the text begins with.
    fn first_number(&self) -> Option<u64> {
        let text = self.text.trim_ascii();
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let number: u32 = str::from_utf8(&text[..digits]).ok()?.parse().ok()?;
        Some(number.into())
    }

    fn is_only_a_number(&self) -> bool {
        self.text.trim_ascii().iter().all(u8::is_ascii_digit)
    }
}

/// They are counted as the parser counts them: LF, CRLF and CR each end one.
fn lines_with_text(text: &[u8]) -> Vec<Line<'_>> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let texts = text
        .split(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\r").unwrap_or(line))
        .flat_map(|line| line.split(|&byte| byte == b'\r'));
    let lines = (1..).zip(texts).map(|(number, text)| Line { number, text });
    lines.filter(|line| !line.text.trim_ascii().is_empty()).collect()
}

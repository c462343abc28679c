//! Common mistakes at the start of a file. The parser finds them late, and names another cause.

use dungeon_core::{Cause, ParseError};

/// The line, the column and the message for the real cause of `error`, which is in the first
/// case. `head` is the beginning of the input.
pub fn real_cause(head: &[u8], error: ParseError) -> Option<(u32, u32, &'static str)> {
    let lines = lines(head);
    // Titles come before.
    let first = lines.iter().position(|(_, line)| first_number(line).is_some());
    let numbered = first.map(|first| &lines[first..]).filter(|rest| rest[0].0 <= error.line());
    if let Some([(at, one), (_, two), rest @ ..]) = numbered {
        let number = |line| first_number(line).map(|(number, _)| number);
        let follows = |line, step| number(line) == number(one).map(|first| first + step);
        // A header such as `1 2 3` may also have a line for each number.
        let is_header = [one, two].iter().all(|line| count_numbers(line) == 1)
            && rest.get(1).is_some_and(|(_, four)| number(four).is_none());
        if !is_header && follows(two, 1) && rest.first().is_some_and(|(_, three)| follows(three, 2))
        {
            return Some((*at, 1, "the lines seem to begin with line numbers; remove them"));
        }
        let is_alone = first_number(one).is_some_and(|(_, rest)| rest.is_empty());
        if is_alone && count_numbers(two) == 3 {
            let message = "this looks like the number of cases; remove it, because the input \
                           begins with a header and ends with 0 0 0";
            return Some((*at, 1, message));
        }
    }
    let (at, line) = lines.iter().rfind(|(at, _)| *at < error.line())?;
    let valid = line.utf8_chunks().next().filter(|chunk| !chunk.invalid().is_empty())?.valid();
    let message = "this header has bytes that are not UTF-8; type it again, or save as UTF-8";
    (error.cause() == Cause::RowBeforeHeader && count_numbers(line) == 3)
        .then(|| (*at, valid.chars().count() as u32 + 1, message))
}

fn count_numbers(line: &[u8]) -> usize {
    let text = String::from_utf8_lossy(line);
    text.split(|character: char| !character.is_numeric()).filter(|run| !run.is_empty()).count()
}

/// The lines that are not blank, each with its number.
fn lines(text: &[u8]) -> Vec<(u32, &[u8])> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let lines = text
        .split(|&byte| byte == b'\n')
        .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
    (1..).zip(lines).filter(|(_, line)| !line.trim_ascii().is_empty()).collect()
}

/// The number that `line` begins with, and what follows it.
fn first_number(line: &[u8]) -> Option<(u64, &[u8])> {
    let line = line.trim_ascii();
    let (digits, rest) =
        line.split_at(line.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((str::from_utf8(digits).ok()?.parse::<u32>().ok()?.into(), rest))
}

//! The answers that a program's output gives, in whatever words.

use dungeon_core::Outcome;

const TRAPPED: &str = "trap";
const ESCAPED: &str = "escap";

/// "Trapped", or the number before "minute" or after "escaped", or else the line's only number.
pub fn meaning(line: &[u8]) -> Option<Outcome> {
    let line = lower_case(line);
    if line.contains(TRAPPED) {
        return Some(Outcome::Trapped);
    }
    // A program's own words may hold another number, as "the 3D dungeon" does.
    let before_minutes = line.split_once("minute").map(|(before, _)| before.trim_end());
    let ends_number = |character| is_between_numbers(character) && character != '.';
    let number = before_minutes.and_then(|before| before.rsplit(ends_number).next());
    let whole_part = number.and_then(|number| number.split('.').next());
    if let Some(minutes) = whole_part.and_then(|digits| digits.parse::<i64>().ok()) {
        return minutes.try_into().ok().map(Outcome::Escaped);
    }
    let after_escaped = line.split_once(ESCAPED).map(|(_, rest)| rest);
    let words = after_escaped.unwrap_or(&line).split(is_between_numbers);
    let mut numbers = words.filter_map(|word| word.parse::<i64>().ok());
    let first = numbers.next().filter(|_| after_escaped.is_some() || numbers.next().is_none())?;
    first.try_into().ok().map(Outcome::Escaped)
}

/// The answer of a line that has exactly the problem's words.
pub fn exact_answer(line: &[u8]) -> Option<Outcome> {
    meaning(line).filter(|outcome| outcome.to_string().as_bytes() == line)
}

/// A line without any of these words may be debug output that happens to hold a number.
pub fn has_answer_words(line: &[u8]) -> bool {
    let line = lower_case(line);
    [TRAPPED, ESCAPED, "minute"].iter().any(|word| line.contains(word))
}

/// The answers in the output for this many `cases`, among other lines or with no line ends.
/// `None` stands for one that makes no sense, such as an escape in -1 minutes.
pub fn answers_in(output: &[u8], cases: usize) -> Vec<Option<Outcome>> {
    let text = lower_case(output);
    let is_start = |at: &usize| [TRAPPED, ESCAPED].iter().any(|word| text[*at..].starts_with(word));
    let starts = text.match_indices(['t', 'e']).map(|(at, _)| at).filter(is_start);
    let starts: Vec<usize> = starts.chain([text.len()]).collect();
    if starts.len() <= cases && lines(output, false).count() == cases {
        return lines(output, false).map(meaning).collect();
    }
    let answer = |pair: &[usize]| meaning(text[pair[0]..pair[1]].lines().next()?.as_bytes());
    starts.windows(2).map(answer).collect()
}

fn is_between_numbers(character: char) -> bool {
    !character.is_ascii_digit() && character != '-'
}

fn lower_case(text: &[u8]) -> String {
    String::from_utf8_lossy(text).to_ascii_lowercase()
}

pub fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if exact { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).split_inclusive(|&byte| byte == b'\n').map(trim)
}

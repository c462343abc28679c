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
    let minutes = number_before_minutes(&line).or_else(|| number_of_escape(&line))?;
    Some(Outcome::Escaped(minutes.try_into().ok()?))
}

/// Of a number such as `11.0`, this is the whole part.
fn number_before_minutes(line: &str) -> Option<i64> {
    let (before, _) = line.split_once("minute")?;
    let ends_number = |character| is_between_numbers(character) && character != '.';
    let number = before.trim_end().rsplit(ends_number).next()?;
    number.split('.').next()?.parse().ok()
}

/// The first number after "escaped", or else the line's only number.
fn number_of_escape(line: &str) -> Option<i64> {
    if let Some((_, after)) = line.split_once(ESCAPED) {
        return numbers_in(after).first().copied();
    }
    let [only] = numbers_in(line)[..] else { return None };
    Some(only)
}

fn numbers_in(text: &str) -> Vec<i64> {
    text.split(is_between_numbers).filter_map(|word| word.parse().ok()).collect()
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
    let begins_answer =
        |at: &usize| text[*at..].starts_with(TRAPPED) || text[*at..].starts_with(ESCAPED);
    let starts: Vec<usize> = text.char_indices().map(|(at, _)| at).filter(begins_answer).collect();
    // With too few of those words, and one line for each case, the program has words of its own.
    if starts.len() < cases && lines(output, false).count() == cases {
        return lines(output, false).map(meaning).collect();
    }
    let mut answers = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(text.len());
        let line = text[start..end].lines().next().unwrap_or_default();
        answers.push(meaning(line.as_bytes()));
    }
    answers
}

fn is_between_numbers(character: char) -> bool {
    !character.is_ascii_digit() && character != '-'
}

fn lower_case(text: &[u8]) -> String {
    String::from_utf8_lossy(text).to_ascii_lowercase()
}

/// Unless it is `exact`, they lose the blank space at their ends, and blank lines at the end go.
pub fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if exact { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).split_inclusive(|&byte| byte == b'\n').map(trim)
}

//! The words of the answers, which are the one sign that a file works on this problem.

/// Whether a source file has the words, and not only as the sample's answers, which a test has.
pub fn has_the_sign(text: &str) -> bool {
    match after_escaped_in(text)[..] {
        // Only the capital makes it the answer. A generator may speak of "trapped" dungeons.
        [] => text.contains("Trapped"),
        ref characters => characters.iter().any(|character| !character.is_ascii_digit()),
    }
}

/// Whether a file of any kind puts a number into the words, as code does. The problem's own text,
/// with its "Escaped in x minute(s)", does not.
pub fn has_the_sign_as_code(text: &str) -> bool {
    after_escaped_in(text).iter().any(|&character| "\"'%{$#\\".contains(character))
}

/// A large library has each of the two words somewhere, but hardly ever both in one file.
pub fn has_both_answers(text: &str) -> bool {
    text.to_ascii_lowercase().contains("trapped") && !after_escaped_in(text).is_empty()
}

/// The character that follows each "Escaped in" and its spaces.
fn after_escaped_in(text: &str) -> Vec<char> {
    let text = text.to_ascii_lowercase();
    let rests = text.split("escaped in").skip(1);
    rests.flat_map(|rest| rest.trim_start_matches(' ').chars().next()).collect()
}

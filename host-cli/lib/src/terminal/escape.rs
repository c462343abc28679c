//! Other people's text, made safe to show.

use std::ffi::OsStr;
use std::path::Path;

/// Whether a terminal would take `character` for a command, or reorder a line for it. All such
/// characters are below U+10000.
pub fn is_unsafe_to_show(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let breaks_a_line = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_direction_mark || breaks_a_line
}

/// `text` with all escaped that is unsafe to show.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    escaped(text.as_ref(), is_unsafe_to_show)
}

/// `text` with all escaped that is hard to see, for a message about exactly which bytes came.
pub fn visible(text: impl AsRef<[u8]>) -> String {
    escaped(text.as_ref(), |character| !matches!(character, '\\' | '\'' | '"'))
}

/// A path as text. Bytes that are not UTF-8 are escaped, so that different names stay different.
pub fn name_of(path: &Path) -> String {
    escaped(path.as_os_str().as_encoded_bytes(), |_| false)
}

/// `escape_debug` leaves letters as they are, even if `may_escape` allows it.
fn escaped(text: &[u8], may_escape: impl Fn(char) -> bool) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            if may_escape(character) {
                shown.extend(character.escape_debug());
            } else {
                shown.push(character);
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// `word` as one word of a shell command.
pub fn for_shell(word: &OsStr) -> String {
    if cfg!(windows) { for_windows_shell(word) } else { for_unix_shell(word) }
}

fn for_windows_shell(word: &OsStr) -> String {
    let text = printable(word.as_encoded_bytes());
    if needs_no_quotes(word, br"_-+./:\") {
        return text;
    }
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn for_unix_shell(word: &OsStr) -> String {
    match word.to_str() {
        Some(text) if needs_no_quotes(word, b"_-+./:,@") => text.to_owned(),
        Some(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

fn needs_no_quotes(word: &OsStr, plain_marks: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || plain_marks.contains(byte);
    !word.is_empty() && word.as_encoded_bytes().iter().all(is_plain)
}

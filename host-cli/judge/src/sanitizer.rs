//! Reads the report of the address sanitizer or the undefined-behaviour sanitizer.

use std::path::Path;

use dungeon_host::terminal::escape::name_of;

use crate::source::{Copies, Language};
use crate::steady::steady;

#[derive(Clone)]
pub struct SanitizerError {
    /// The first place in one of the user's own files, such as `sol.cpp:17`.
    pub place: Option<String>,
    pub what: String,
}

impl SanitizerError {
    /// Whether a larger array could be the fix.
    pub fn is_past_an_end(&self) -> bool {
        let is_outside = ["buffer-overflow", "out of bounds", "insufficient space", "SEGV"];
        is_outside.iter().any(|words| self.what.contains(words)) && !self.what.contains("index -")
    }
}

/// `copies` are the files that the program was built from, if we built it.
pub fn first_error(stderr: &[u8], copies: Option<&Copies>) -> Option<SanitizerError> {
    let text = String::from_utf8_lossy(stderr);
    let lines: Vec<&str> = text.lines().collect();
    let first = lines.iter().position(|line| error_in(line).is_some())?;
    let what = error_in(lines[first])?;
    // These two are limits, and `ABRT` is the program's own `abort` or `assert`.
    if ["stack-overflow", "out", "ABRT"].contains(&&*what) {
        return None;
    }
    // After an empty line come other places, such as where the memory was freed.
    let calls = lines[first..].iter().take_while(|line| !line.is_empty());
    let mut words = calls.flat_map(|line| line.split_whitespace());
    Some(SanitizerError {
        place: words.find_map(|word| own_place(word, copies)),
        what: steady(&what),
    })
}

fn error_in(line: &str) -> Option<String> {
    if let Some((_, rest)) = line.split_once("ERROR: AddressSanitizer: ") {
        return rest.split([' ', ':']).next().map(str::to_owned);
    }
    if let Some((_, condition)) = line.split_once(": Assertion '") {
        return Some(format!("a container is used wrongly: '{}", condition.trim_end_matches('.')));
    }
    // Go has the same words, but no place before them.
    let (place, what) = line.split_once(": runtime error: ")?;
    place.ends_with(|last: char| last.is_ascii_digit()).then(|| what.to_owned())
}

fn own_place(word: &str, copies: Option<&Copies>) -> Option<String> {
    // The line's number follows the first colon that is not that of a drive.
    let (colon, _) = word.match_indices(':').find(|&(at, _)| !word[at..].starts_with(":\\"))?;
    let path = Path::new(&word[..colon]);
    let line = word[colon + 1..].split(':').next()?;
    let line: u32 = line.parse().ok()?;
    let name = match copies {
        Some(copies) => copies.own_name(path)?,
        None => {
            // Of a library, the computer has only the headers, or sources in a folder of the system.
            let is_own =
                path.is_file() && Language::of(path).is_some() && !path.starts_with("/usr");
            if !is_own {
                return None;
            }
            name_of(path.file_name()?.as_ref())
        }
    };
    Some(format!("{name}:{line}"))
}

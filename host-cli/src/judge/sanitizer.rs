//! Reads the report of the address sanitizer or the undefined-behaviour sanitizer.

use std::path::Path;

use super::source::Language;

#[derive(Clone)]
pub struct SanitizerError {
    /// The first place in the user's own code, such as `sol.cpp:17`.
    pub place: String,
    pub what: String,
}

impl SanitizerError {
    /// Whether a larger array could be the fix.
    pub fn is_past_an_end(&self) -> bool {
        let is_outside = ["buffer-overflow", "out of bounds", "insufficient space", "SEGV"];
        is_outside.iter().any(|words| self.what.contains(words)) && !self.what.contains("index -")
    }
}

/// The first error, if it has a place in the user's code.
pub fn first_error(stderr: &[u8]) -> Option<SanitizerError> {
    const BEGINNINGS: [&str; 3] = ["runtime error: ", "ERROR: AddressSanitizer: ", ": Assertion '"];
    let text = String::from_utf8_lossy(stderr);
    let lines: Vec<&str> = text.lines().collect();
    let (first, (beginning, what)) = lines.iter().enumerate().find_map(|(index, line)| {
        let found = |beginning| Some((beginning, line.split_once(beginning)?.1));
        Some((index, BEGINNINGS.into_iter().find_map(found)?))
    })?;
    let what = match BEGINNINGS.iter().position(|&known| known == beginning)? {
        0 => what.to_owned(),
        1 => what.split([' ', ':']).next()?.to_owned(),
        _ => format!("a container is used wrongly: '{what}").trim_end_matches('.').to_owned(),
    };
    // These two are limits, and `ABRT` is the program's own `abort` or `assert`.
    if ["stack-overflow", "out", "ABRT"].contains(&&*what) {
        return None;
    }
    let place =
        lines[first..].iter().flat_map(|line| line.split_whitespace()).find_map(own_place)?;
    Some(SanitizerError { place, what })
}

fn own_place(word: &str) -> Option<String> {
    // This skips a drive letter.
    let mut parts = word.rsplit(":\\").next()?.split(':');
    let (path, line) = (Path::new(parts.next()?), parts.next()?.parse::<u32>().ok()?);
    let is_library = ["/usr/", "sanitizer/", "compiler-rt/", "sysdeps/", "../"]
        .iter()
        .any(|part| word.contains(part));
    let name = path.file_name().filter(|_| !is_library && Language::of(path).is_some())?;
    Some(format!("{}:{line}", name.display()))
}

//! Reads the messages of compilers and linkers.

use crate::steady::steady;

const MOST_ERROR_LINES: usize = 12;

/// Whether a line of a compiler or a linker names a cause.
pub(super) fn is_error(line: &str) -> bool {
    let compilers = [": error", "fatal error"];
    let linkers = [
        "undefined reference",
        "multiple definition",
        "Undefined symbols",
        "referenced from",
        "duplicate symbol",
    ];
    compilers.iter().chain(&linkers).any(|words| line.contains(words))
}

/// A fatal error, such as a missing header, hides any number of others. A compiler that does not
/// know the standard has not read the source at all.
pub(super) fn count_errors(output: &str) -> usize {
    let is_refusal = |line: &str| {
        line.contains("-std=")
            && ["unrecognized", "invalid value"].iter().any(|words| line.contains(words))
    };
    if output.lines().any(is_refusal) {
        usize::MAX
    } else if output.contains("fatal error") {
        usize::MAX - 1
    } else {
        output.matches("error").count()
    }
}

/// Warnings may come before the first error. Python and Node put the place before the word.
pub(super) fn first_errors(output: &str) -> String {
    // Node shows its own calls, a linker its temporary files, and an older gcc those of our options
    // that it does not know.
    let is_noise = |line: &str| {
        line.trim_start().starts_with("at ")
            || line.contains(".o: in function")
            || line == "At top level:"
            || line == "At global scope:"
            || line.starts_with("cc1") && line.contains("-Wno-")
    };
    let lines: Vec<&str> = output.lines().filter(|line| !is_noise(line)).collect();
    let first = lines.iter().position(|line| is_error(line));
    let shown = lines.into_iter().skip(first.unwrap_or(0)).take(MOST_ERROR_LINES);
    steady(shown.collect::<Vec<_>>().join("\n").trim_end())
}

/// The first of a build's `errors` in one line, with its place.
pub fn main_error(errors: &str) -> Option<String> {
    let lines: Vec<&str> = errors.lines().map(str::trim).collect();
    let Some(first_error) = lines.iter().position(|line| is_error(line)) else {
        return error_with_place_apart(&lines);
    };
    match lines[first_error..] {
        // Apple's linker has a heading, and names the symbol on the next line.
        [heading, symbol, ..] if heading.starts_with("Undefined symbols") => {
            Some(format!("{heading} {}", symbol.trim_end_matches(", referenced from:")))
        }
        _ => Some(lines[first_error].to_owned()),
    }
}

/// Python and Node put the place on the first line, and Rust on the second.
fn error_with_place_apart(lines: &[&str]) -> Option<String> {
    let first = *lines.first()?;
    let place = lines.iter().find_map(|line| line.strip_prefix("--> ")).unwrap_or(first);
    match lines.iter().find(|line| line.starts_with("error") || line.contains("Error: ")) {
        Some(&cause) if cause != place => Some(format!("{place}: {cause}")),
        _ => Some(first.to_owned()),
    }
}

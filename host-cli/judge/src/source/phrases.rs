//! What a language's tools print when something has gone wrong.

use super::LANGUAGES;

pub struct Phrases {
    /// With an error that was thrown.
    pub traceback: &'static [&'static str],
    /// In the lines of a traceback that are about the runtime's own code.
    pub in_the_runtime: &'static [&'static str],
    pub full_stack: &'static [&'static str],
    pub full_heap: &'static [&'static str],
    /// When the program opens a file that is not there.
    pub missing_file: &'static [&'static str],
    /// When the runtime does not find the program.
    pub missing_program: &'static [&'static str],
    /// Windows and macOS have commands that only say this.
    pub not_installed: &'static [&'static str],
    /// Finds the path of a header or a module in a line which says that it is not there.
    pub(super) missing_part: fn(&str) -> Option<String>,
}

impl Phrases {
    /// Whether `text` has one of the `chosen` phrases of any language. The judge does not know the
    /// language of a program that is built already.
    pub fn are_in(text: &str, chosen: fn(&Self) -> &'static [&'static str]) -> bool {
        let mut phrases = LANGUAGES.iter().flat_map(|language| chosen(&language.phrases));
        phrases.any(|phrase| text.contains(phrase))
    }

    pub(super) const NONE: Self = Self {
        traceback: &[],
        in_the_runtime: &[],
        full_stack: &[],
        full_heap: &[],
        missing_file: &[],
        missing_program: &[],
        not_installed: &[],
        missing_part: |_| None,
    };

    pub(super) const C: Self = Self {
        missing_file: &["No such file"],
        not_installed: &["No developer tools were found"],
        missing_part: |line| {
            let from_gcc = between(line, "fatal error: ", ": No such file");
            from_gcc.or_else(|| between(line, "fatal error: '", "' file not found"))
        },
        ..Self::NONE
    };

    pub(super) const RUST: Self = Self {
        traceback: &["panicked at"],
        full_stack: &["has overflowed its stack"],
        missing_file: &["kind: NotFound"],
        missing_part: |line| between(line, "file not found for module `", "`"),
        ..Self::NONE
    };

    pub(super) const JAVA: Self = Self {
        traceback: &["\n\tat "],
        in_the_runtime: &["at java."],
        full_stack: &["StackOverflowError"],
        full_heap: &["java.lang.OutOfMemoryError"],
        missing_file: &["NoSuchFile", "FileNotFound"],
        missing_program: &["Could not find or load main class", "Unable to access jarfile"],
        not_installed: &["Unable to locate a Java Runtime"],
        ..Self::NONE
    };

    pub(super) const PYTHON: Self = Self {
        traceback: &["Traceback (most recent"],
        full_stack: &["RecursionError"],
        missing_file: &["FileNotFound"],
        missing_program: &[": can't open file"],
        not_installed: &["Python was not found"],
        missing_part: |line| {
            // This error names no module, so any may be meant.
            let relative = line.contains("attempted relative import").then(String::new);
            let named = between(line, "No module named '", "'");
            named.map(|name| name.replace('.', "/")).or(relative)
        },
        ..Self::NONE
    };

    pub(super) const JAVASCRIPT: Self = Self {
        traceback: &["\n    at "],
        in_the_runtime: &["node:internal", "Node.js v"],
        full_stack: &["Maximum call stack size exceeded"],
        full_heap: &["heap out of memory"],
        missing_file: &["ENOENT"],
        missing_part: |line| {
            let module = between(line, "Cannot find module '", "'");
            module.or_else(|| between(line, "Cannot find package '", "'"))
        },
        ..Self::NONE
    };
}

fn between(line: &str, before: &str, after: &str) -> Option<String> {
    let (_, rest) = line.split_once(before)?;
    let (text, _) = rest.split_once(after)?;
    Some(text.to_owned())
}

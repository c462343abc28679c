//! Tells when a file fails because it is written for other tools than ours.

use super::messages::is_error;

const VISUAL_STUDIO: [&str; 15] = [
    "stdafx.h",
    "pch.h",
    "conio.h",
    "tchar.h",
    "scanf_s",
    "printf_s",
    "gets_s",
    "fopen_s",
    "freopen_s",
    "strcpy_s",
    "memcpy_s",
    "_getch",
    "_tmain",
    "_TCHAR",
    "__int64",
];

const COMMA_IN_EXCEPT: &str = "a comma in `except`";

/// What Python 3 says, and the part of Python 2 that makes it say so.
const PYTHON_2: [(&str, &str); 7] = [
    ("Missing parentheses in call to 'print'", "`print` without brackets"),
    ("exception types must be parenthesized", COMMA_IN_EXCEPT),
    ("name 'raw_input' is not defined", "`raw_input`"),
    ("name 'xrange' is not defined", "`xrange`"),
    ("No module named 'Queue'", "the module `Queue`"),
    ("has no attribute 'maxint'", "`sys.maxint`"),
    ("has no attribute 'has_key'", "`has_key`"),
];

/// What a solution has done that shows its dialect.
pub struct Signs<'a> {
    pub source: &'a str,
    /// The errors of its build, or the standard error of the run that failed.
    pub messages: &'a str,
    /// Whether the solution has run, and has ended with no error and no output.
    pub is_silent: bool,
}

pub fn visual_studio(signs: &Signs<'_>) -> Option<String> {
    // Other lines quote the source, which may have such a name and fail for another reason.
    let mut errors = signs.messages.lines().filter(|line| is_error(line));
    let name = errors.find_map(|line| VISUAL_STUDIO.iter().find(|&name| line.contains(name)))?;
    Some(format!(
        "it uses `{name}`, which comes with Visual Studio but not with this compiler; most online \
         judges do not have it either, so use only the standard library"
    ))
}

pub fn python_2(signs: &Signs<'_>) -> Option<String> {
    let shown = PYTHON_2.iter().find(|(message, _)| signs.messages.contains(message));
    let part = match shown {
        Some((_, part)) => part,
        None if hides_missing_raw_input(signs) => "`raw_input`",
        None if fails_by_comma_in_except(signs) => COMMA_IN_EXCEPT,
        None => return None,
    };
    Some(format!("it uses {part}, which is Python 2, and the judge runs Python 3"))
}

/// An `except` that waits for the end of the input hides the error too.
fn hides_missing_raw_input(signs: &Signs<'_>) -> bool {
    let calls = signs.source.matches("raw_input(").count();
    let only_calls_it = signs.source.matches("raw_input").count() == calls;
    signs.is_silent && calls > 0 && only_calls_it
}

/// Python 3.14 accepts `except Error, name:`, takes the name for a second type, and fails only when
/// an error comes.
fn fails_by_comma_in_except(signs: &Signs<'_>) -> bool {
    let mut names = signs.source.lines().filter_map(name_after_comma_in_except);
    names.any(|name| signs.messages.contains(&format!("name '{name}' is not defined")))
}

fn name_after_comma_in_except(line: &str) -> Option<&str> {
    let clause = line.trim().strip_prefix("except")?;
    let (types, _) = clause.split_once(':')?;
    let (_, name) = types.rsplit_once(',')?;
    Some(name.trim())
}

//! Reads just enough of a source file to see how it belongs with others.

use std::ffi::OsStr;
use std::path::Path;

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Names and single marks, without comments and quoted text.
pub fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some(rest) = after_comment_or_quote(text) {
            text = rest;
            continue;
        }
        let name_length = text.find(|character| !is_in_name(character)).unwrap_or(text.len());
        let (word, rest) = text.split_at(name_length.max(first.len_utf8()));
        if !first.is_whitespace() {
            words.push(word);
        }
        text = rest;
    }
    words
}

/// What follows the comment or the quoted text that `text` begins with, if it does.
fn after_comment_or_quote(text: &str) -> Option<&str> {
    const PAIRS: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), (r#"""""#, r#"""""#), ("\"", "\""), ("'", "'")];
    let (opening, closing) = PAIRS.into_iter().find(|(opening, _)| text.starts_with(opening))?;
    let inside = &text[opening.len()..];
    // A lifetime in Rust, or `1'000` in C++, is no quoted character.
    let is_one_character = inside.starts_with('\\') || inside.chars().nth(1) == Some('\'');
    if opening == "'" && !is_one_character {
        return None;
    }
    let has_escapes = opening == closing;
    let mut rest = inside.chars();
    while !rest.as_str().is_empty() && !rest.as_str().starts_with(closing) {
        if rest.next() == Some('\\') && has_escapes {
            rest.next();
        }
    }
    Some(rest.as_str().strip_prefix(closing).unwrap_or_default())
}

/// A test may call `Main.main(…)`, and then has no `main` of its own.
pub fn has_main(text: &str) -> bool {
    let words = words(text);
    let is_main =
        |at: usize| words[at..].starts_with(&["main", "("]) && !words[..at].ends_with(&["."]);
    (0..words.len()).any(is_main)
}

/// Whether a script does more than define things: a line with no indent begins a loop or a test,
/// or calls a function.
pub fn has_a_statement(text: &str) -> bool {
    text.lines().any(|line| {
        let rest = line.trim_start_matches(|letter| is_in_name(letter) || letter == '.');
        let first = &line[..line.len() - rest.len()];
        let is_call = !first.is_empty() && first != "function" && rest.starts_with('(');
        is_call || ["while", "for", "if", "try", "with", "print"].contains(&first)
    })
}

/// JavaScript is often written on few lines, so any file may run unless it exports something.
pub fn javascript_can_run(text: &str) -> bool {
    let words = words(text);
    let exports = words.contains(&"exports") || words.contains(&"export");
    has_a_statement(text) || !(exports || words.is_empty())
}

/// The functions whose bodies are in a file: each name before brackets that a body follows.
pub fn c_functions<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let mut functions = Vec::new();
    // For each open bracket, the word before it.
    let mut open = Vec::new();
    for (at, &word) in words.iter().enumerate().skip(1) {
        if word == "(" {
            open.push(words[at - 1]);
        } else if word == ")"
            && let Some(name) = open.pop()
        {
            let has_body = matches!(words[at + 1..], ["{" | "const" | "noexcept", ..]);
            let is_keyword = ["if", "for", "while", "switch", "catch"].contains(&name);
            if has_body && !is_keyword && name.starts_with(is_in_name) {
                functions.push(name);
            }
        }
    }
    functions
}

/// A file with `main` is never linked into another program, so it offers nothing.
pub fn c_offers<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let functions = c_functions(words);
    if functions.contains(&"main") { Vec::new() } else { functions }
}

/// To include `maze.h` is to use `maze.c` as well.
pub fn c_includes(line: &str, file: &Path) -> bool {
    let is_include = line.starts_with('#') && line.contains("include");
    let has = |name: &OsStr| has_name(line, &name.to_string_lossy());
    let headers = ["h", "hpp"].map(|ending| file.with_extension(ending));
    let has_its_header = || headers.iter().flat_map(|header| header.file_name()).any(has);
    is_include && (file.file_name().is_some_and(has) || line.contains('"') && has_its_header())
}

pub fn python_imports(line: &str, file: &Path) -> bool {
    let is_import = line.starts_with("import ") || line.starts_with("from ");
    is_import && line.split('#').next().is_some_and(|code| names_module(code, file, "__init__"))
}

pub fn javascript_imports(line: &str, file: &Path) -> bool {
    let Some((_, path)) = line.split_once("./") else { return false };
    let is_import = ["require(", "import", "from"].iter().any(|word| line.contains(word));
    is_import && !line.starts_with("//") && names_module(path, file, "index")
}

/// A program reaches `lib.rs` by the name of its package, which may be any name before `::`.
pub fn rust_imports(line: &str, file: &Path) -> bool {
    let is_library = file.ends_with("lib.rs") && line.contains("::");
    is_library || line.contains("mod ") && names_module(line, file, "mod")
}

/// A file with the name `folder_s_own` is also imported by the name of its folder.
fn names_module(code: &str, file: &Path, folder_s_own: &str) -> bool {
    let stem = file.file_stem().unwrap_or_default();
    let folder = file.parent().and_then(Path::file_name).filter(|_| stem == folder_s_own);
    [Some(stem), folder].into_iter().flatten().any(|name| has_name(code, &name.to_string_lossy()))
}

/// Whether `line` has `name`, and not only as a part of a longer name.
pub fn has_name(line: &str, name: &str) -> bool {
    line.match_indices(name).any(|(at, _)| {
        !line[..at].ends_with(is_in_name) && !line[at + name.len()..].starts_with(is_in_name)
    })
}

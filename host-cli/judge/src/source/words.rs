//! Reads just enough of a source file to see how it belongs with others.

use std::path::Path;

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Names and single marks, without comments and quoted text.
pub fn words(mut text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), (r#"""""#, r#"""""#), ("\"", "\""), ("'", "'")];
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        // A lifetime in Rust, or `1'000` in C++, is no quoted character.
        let is_lone_mark =
            first == '\'' && !text[1..].starts_with('\\') && text.chars().nth(2) != Some('\'');
        if let Some((opening, closing)) =
            SKIPPED.iter().find(|(opening, _)| text.starts_with(opening) && !is_lone_mark)
        {
            let mut rest = text[opening.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(closing) {
                if rest.next() == Some('\\') && opening == closing {
                    rest.next();
                }
            }
            text = rest.as_str().get(closing.len()..).unwrap_or_default();
            continue;
        }
        let name = text.find(|character| !is_in_name(character)).unwrap_or(text.len());
        let word;
        (word, text) = text.split_at(name.max(first.len_utf8()));
        words.extend((!first.is_whitespace()).then_some(word));
    }
    words
}

pub fn c_includes(line: &str, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    line.starts_with('#') && line.contains("include") && has_name(line, &name)
}

pub fn python_imports(line: &str, file: &Path) -> bool {
    let (code, name) = (line.split('#').next(), file.file_stem().unwrap_or_default());
    let is_import = line.starts_with("import ") || line.starts_with("from ");
    is_import && code.is_some_and(|code| has_name(code, &name.to_string_lossy()))
}

pub fn javascript_imports(line: &str, file: &Path) -> bool {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_import = ["require(", "import", "from"].iter().any(|word| line.contains(word));
    let path = line.split_once("./").filter(|_| is_import && !line.starts_with("//"));
    path.is_some_and(|(_, path)| has_name(path, &name))
}

/// Whether `line` has `name`, and not only as a part of a longer name.
pub fn has_name(line: &str, name: &str) -> bool {
    line.match_indices(name).any(|(at, _)| {
        !line[..at].ends_with(is_in_name) && !line[at + name.len()..].starts_with(is_in_name)
    })
}

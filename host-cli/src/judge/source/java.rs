//! Finds the names that Java needs: that of the file, and that of the class with `main`.

use encoding_rs::{GBK, WINDOWS_1252};

use super::Layout;

pub fn layout(bytes: Vec<u8>, _ending: &str) -> Layout {
    // `javac` refuses other encodings, even in comments. GBK can also read Korean files: the
    // letters are wrong then, but they are still letters.
    let text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let chinese = GBK.decode_without_bom_handling_and_without_replacement(bytes);
        chinese.unwrap_or_else(|| WINDOWS_1252.decode(bytes).0).into_owned()
    });
    let words = words(&text);
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // For each open brace, the class that it begins.
    let (mut open, mut declared): (Vec<Option<&str>>, _) = (Vec::new(), None);
    let mut is_public = false;
    for (index, &word) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        match (word, rest) {
            ("package", _) => {
                package =
                    rest.iter().copied().take_while(|&word| word != ";").collect::<String>() + ".";
            }
            ("public", _) => is_public |= open.is_empty(),
            ("class" | "interface" | "enum" | "record", &[name, ..])
                if name.starts_with(is_in_name) =>
            {
                declared = Some(name);
                if std::mem::take(&mut is_public) {
                    public = Some(name);
                }
            }
            ("void", ["main", "(", ..]) => {
                mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            ("{", _) => open.push(declared.take()),
            ("}", _) => _ = open.pop(),
            _ => {}
        }
    }
    let file = public.unwrap_or("Main");
    let main = mains.iter().find(|&main| main == file).or(mains.first());
    let class = package + main.filter(|main| !main.is_empty()).map_or(file, String::as_str);
    Layout { file: format!("{file}.java"), class, text: text.into_bytes() }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Names and single marks, without comments and quoted text.
fn words(mut text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), (r#"""""#, r#"""""#), ("\"", "\""), ("'", "'")];
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((opening, closing)) =
            SKIPPED.iter().find(|(opening, _)| text.starts_with(opening))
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

//! Finds the names that Java needs: that of the file, and that of the class with `main`.

use std::path::PathBuf;

use encoding_rs::{GBK, WINDOWS_1252};

use super::Layout;
use super::submission::File;
use super::words::{is_in_name, words};

/// `javac` looks for a class in the folder of its package.
pub fn layout(file: &File, all: &[File]) -> Layout {
    // `javac` refuses other encodings, even in comments. GBK can also read Korean files: the
    // letters are wrong then, but they are still letters.
    let text = String::from_utf8(file.text.clone()).unwrap_or_else(|error| {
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
    let main = mains.iter().find(|&main| main == public.unwrap_or("Main")).or(mains.first());
    let own_name = file.path.file_stem().unwrap_or_default().to_string_lossy();
    // A file that is only there to be found is found by the name that it has.
    let name = match public.filter(|_| file.is_built) {
        Some(public) => public,
        None if all.len() == 1 || file.is_built && main.is_some_and(String::is_empty) => "Main",
        None => &own_name,
    };
    let folder: PathBuf = package
        .split('.')
        .filter(|part| part.starts_with(is_in_name) && part.chars().all(is_in_name))
        .collect();
    let class = package.clone() + main.filter(|main| !main.is_empty()).map_or(name, String::as_str);
    let file = folder.join(format!("{name}.java"));
    Layout { file, class, text: text.into_bytes() }
}

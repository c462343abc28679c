//! Finds the names that Java needs: that of the file, that of the class with `main`, and those of
//! the other classes that a program uses.

use std::collections::HashSet;
use std::path::PathBuf;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;
use encoding_rs::{GBK, WINDOWS_1252};

use super::Layout;
use super::rivals::{self, Rival};
use super::submission::File;
use super::words::{is_in_name, words};

/// `javac` looks for a class in the folder of its package.
pub fn layout(file: &File, all: &[File]) -> Layout {
    let text = as_utf8(&file.text);
    let Outline { package, public_class, classes_with_main } = Outline::of(&words(&text));
    let usual_class = public_class.as_deref().unwrap_or("Main");
    let main = classes_with_main.iter().find(|&class| class == usual_class);
    let main = main.or(classes_with_main.first());
    let has_main_outside_a_class = main.is_some_and(String::is_empty);

    let own_name = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let name = match &public_class {
        Some(public_class) if file.is_built => public_class,
        _ if all.len() == 1 || (file.is_built && has_main_outside_a_class) => "Main",
        // A file that is only there to be found is found by the name that it has.
        _ => &own_name,
    };
    let class = match main {
        Some(main) if !has_main_outside_a_class => main,
        _ => name,
    };
    let is_name = |part: &&str| !part.is_empty() && part.chars().all(is_in_name);
    let folder: PathBuf = package.split('.').filter(is_name).collect();
    Layout {
        file: folder.join(format!("{name}.java")),
        class: format!("{package}{class}"),
        text: text.into_bytes(),
    }
}

/// `javac` refuses other encodings, even in comments. GBK can also read Korean files: the letters
/// are wrong then, but they are still letters.
fn as_utf8(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let chinese = GBK.decode_without_bom_handling_and_without_replacement(bytes);
    chinese.unwrap_or_else(|| WINDOWS_1252.decode(bytes).0).into_owned()
}

/// What a file declares.
#[derive(Default)]
struct Outline {
    /// It ends with a dot, or is empty.
    package: String,
    public_class: Option<String>,
    /// A class inside another is `Outer$Inner`. The name is empty for a `main` outside any class.
    classes_with_main: Vec<String>,
}

impl Outline {
    fn of(words: &[&str]) -> Self {
        let mut outline = Self::default();
        // For each open brace, the class that it begins.
        let mut open_braces: Vec<Option<&str>> = Vec::new();
        let mut class_before_brace = None;
        let mut is_public = false;
        for index in 0..words.len() {
            match words[index..] {
                ["package", ref rest @ ..] => {
                    outline.package =
                        rest.iter().copied().take_while(|&word| word != ";").collect();
                    outline.package.push('.');
                }
                ["public", ..] if open_braces.is_empty() => is_public = true,
                [keyword, name, ..] if declares(keyword, name) => {
                    class_before_brace = Some(name);
                    if is_public {
                        outline.public_class = Some(name.to_owned());
                    }
                    is_public = false;
                }
                ["void", "main", "(", ..] => {
                    let classes: Vec<&str> = open_braces.iter().flatten().copied().collect();
                    outline.classes_with_main.push(classes.join("$"));
                }
                ["{", ..] => open_braces.push(class_before_brace.take()),
                ["}", ..] => _ = open_braces.pop(),
                _ => {}
            }
        }
        outline
    }
}

fn declares(word: &str, name: &str) -> bool {
    ["class", "interface", "enum", "record"].contains(&word) && name.starts_with(is_in_name)
}

/// The places of the files to build: the first, and each of `spare` that declares a class which
/// those still lack.
pub fn needed(
    files: &[File],
    spare: &[usize],
    doubt: &mut Option<String>,
) -> Result<Vec<usize>, Error> {
    let texts: Vec<_> = files.iter().map(File::as_text).collect();
    let words: Vec<Vec<&str>> = texts.iter().map(|text| words(text)).collect();
    let own_name = |at: usize| files[at].path.file_stem().and_then(|stem| stem.to_str());
    // A file that is too broken to declare its class still has that name.
    let offered = |at: usize| classes(&words[at]).into_iter().chain(own_name(at)).collect();
    let offered: Vec<Vec<&str>> = (0..files.len()).map(offered).collect();

    let mut taken = vec![0];
    let mut named = HashSet::<&str>::new();
    let mut known = HashSet::new();
    loop {
        let newest = taken[taken.len() - 1];
        named.extend(&words[newest]);
        known.extend(offered[newest].iter().copied().chain(library_imports(&words[newest])));
        // A file's own class comes first, because it may hold others that the program names.
        let own_classes = spare.iter().filter_map(|&at| own_name(at));
        let mut classes = own_classes.chain(spare.iter().flat_map(|&at| offered[at].clone()));
        let Some(class) = classes.find(|class| named.contains(class) && !known.contains(class))
        else {
            return Ok(taken);
        };
        let offers: Vec<usize> =
            spare.iter().copied().filter(|&at| offered[at].contains(&class)).collect();
        let as_rival = |&at: &usize| Rival {
            name: name_of(&files[at].path),
            text: &texts[at],
            has_the_right_name: own_name(at) == Some(class),
        };
        let rivals: Vec<Rival<'_>> = offers.iter().map(as_rival).collect();
        taken.push(offers[rivals::meant(&rivals, doubt)?]);
    }
}

pub fn classes<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words.windows(2).filter(|pair| declares(pair[0], pair[1])).map(|pair| pair[1]).collect()
}

/// The `Queue` of `import java.util.Queue;` comes before one of the student's own.
fn library_imports<'a>(words: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let statements = words.split(|&word| word == ";");
    statements.filter(|words| words.starts_with(&["import", "java"])).flat_map(<[_]>::last).copied()
}

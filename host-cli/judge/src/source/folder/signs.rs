//! What the name and the text of one file show. A sign in a comment counts too: a sign too many
//! only gives JE, but one too few may give the mark to another file.

use std::path::Path;

use dungeon_host::dungeon::map::is_clean_letter;

use crate::source::submission::File;
use crate::source::words::is_in_name;

/// How programs read, from standard input or by mistake from a file.
const WAYS_TO_READ: [&str; 3] = [
    // C and C++
    "stdin scanf fscanf getchar( getc( fgetc( gets( fgets( fread( getline( cin>> cin. ifstream",
    // Java and Rust
    "System.in Scanner( BufferedReader( read_line( read_to_string(",
    // Python and JavaScript
    "input( raw_input( fileinput open(0 read(0 .read( .readline readFile createInterface(",
];

/// With these, a file checks other code, or starts another program.
const TEST_LIBRARIES: [&str; 11] = [
    "unittest",
    "pytest",
    "def test_",
    "subprocess",
    "junit",
    "gtest",
    "TEST_CASE(",
    "#[test]",
    "node:test",
    "describe(",
    "child_process",
];

/// Visual Studio Code saves a selection under this name when it is asked to run it.
const SAVED_SELECTION: &str = "tempCodeRunnerFile";

pub fn reads_input(text: &str) -> bool {
    // A space may stand before a bracket or `>>`.
    let text = text.replace(" (", "(").replace(" >>", ">>");
    let mut ways = WAYS_TO_READ.iter().flat_map(|group| group.split(' '));
    ways.any(|way| has_at_a_word_start(&text, way))
}

pub fn has_an_answer(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.contains("trapped") || text.contains("escaped in")
}

pub fn has_both_answers(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.contains("trapped") && text.contains("escaped in")
}

/// Whether it has a comparison such as `!= '#'`. Nearly every search has one. A test or a maker of
/// dungeons only writes these letters.
pub fn compares_cells(text: &str) -> bool {
    let comparisons = text.match_indices("==").chain(text.match_indices("!="));
    comparisons.map(|(at, _)| &text[at + 2..]).any(|rest| {
        // JavaScript has a third `=`, and a `b` makes a byte.
        let value = rest.trim_start_matches(['=', ' ', 'b']).as_bytes();
        matches!(value, &[b'\'' | b'"', letter, b'\'' | b'"', ..] if is_clean_letter(letter))
    })
}

pub fn has_a_test_library(text: &str) -> bool {
    TEST_LIBRARIES.iter().any(|library| has_at_a_word_start(text, library))
}

/// As `test_maze.py`, `MazeTest.java`, `maze.spec.js` and `tests/a.c` have, but not `shortest.c`.
pub fn has_the_name_of_a_test(path: &Path) -> bool {
    let path = path.to_string_lossy();
    let is_test = |word: &str| ["test", "tests", "spec"].contains(&&*word.to_ascii_lowercase());
    path.contains("Test") || path.split(|letter: char| !letter.is_alphabetic()).any(is_test)
}

pub fn is_saved_selection(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem == SAVED_SELECTION)
}

/// Whether a file is a small piece of another. One that has lost only a few lines is no scrap,
/// because it may be a broken attempt.
pub fn is_scrap(file: &File, all: &[File]) -> bool {
    let piece = String::from_utf8_lossy(file.text.trim_ascii());
    let holds_it = |other: &File| {
        other.text.len() > 2 * file.text.len()
            && String::from_utf8_lossy(&other.text).contains(&*piece)
    };
    is_saved_selection(&file.path) || all.iter().any(holds_it)
}

/// `input(` is not in `make_input(`.
fn has_at_a_word_start(text: &str, sign: &str) -> bool {
    let is_word = sign.starts_with(is_in_name);
    text.match_indices(sign).any(|(at, _)| !is_word || !text[..at].ends_with(is_in_name))
}

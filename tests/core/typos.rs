//! A case whose header has a typo is never taken for a title, and a title never for a case.

use std::io::Cursor;

use dungeon_core::{Outcome, Parser};
use dungeon_host::dungeon::read::{Stream, holds_a_case, new_parser};
use dungeon_host::generate::SeededRng;
use dungeon_tests::cases::scattered;
use dungeon_tests::properties::{Form, Step, wide_steps};

use crate::parser::read_with;

const FORMS: [Form; 2] = [Parser::new, new_parser];
const BROKEN: &str = "found a case whose header is not whole";
/// No other case of these tests has this answer.
const LAST_CASE: &str = "1 1 29 S...........................E\n";
const LAST_ANSWER: Step = Step::Answer(Outcome::Escaped(28));

fn is_found_after_the_end(text: &str) -> bool {
    holds_a_case(Stream::new("", Cursor::new(text.to_owned())))
}

/// `header` with one character left out, added, replaced, or swapped with the next.
fn with_each_typo(header: &str) -> Vec<String> {
    const KEYS: &str = "lOxX019 ,.-#SEse?\né";
    let mut typed = Vec::new();
    for at in 0..=header.len() {
        let (before, rest) = header.split_at(at);
        let after = rest.get(1..).unwrap_or_default();
        typed.push(format!("{before}{after}"));
        typed.extend(KEYS.chars().map(|key| format!("{before}{key}{rest}")));
        typed.extend(KEYS.chars().map(|key| format!("{before}{key}{after}")));
        if let [first, second, ..] = rest.chars().collect::<Vec<_>>()[..] {
            typed.push(format!("{before}{second}{first}{}", &rest[2..]));
        }
    }
    typed
}

#[test]
fn no_single_typo_in_a_header_drops_a_case_on_one_line_in_silence() {
    let rng = &mut SeededRng::new(1);
    for map in [scattered(30, 2, rng), scattered(6, 4, rng), scattered(2, 12, rng)].concat() {
        let text = if rng.chance(0.4) { map.text().to_lowercase() } else { map.text() };
        let (header, rows) = text.split_once('\n').unwrap();
        let rows = rows.split_whitespace().collect::<Vec<_>>().join(" ");
        for header in with_each_typo(&format!("{header} ")) {
            let before = ["", "Title\n", "0 0 0\n", "1 1 2 SE\nInput 2\n"][rng.below(4)];
            let gap = [" ", "\n"][rng.below(2)];
            let text = format!("{before}{header}{rows}{gap}{LAST_CASE}");
            let cases = if before.contains("SE") { 3 } else { 2 };
            for form in FORMS {
                let steps = wide_steps(form, text.as_bytes(), 64, false);
                let answers = steps.iter().filter(|step| matches!(step, Step::Answer(_))).count();
                let has_error = steps.iter().any(|step| matches!(step, Step::Error(_)));
                assert!(has_error || answers == cases, "{text}");
                assert!(steps.contains(&LAST_ANSWER), "the next case is lost: {text}");
            }
        }
    }
}

#[test]
fn no_single_typo_in_a_header_hides_a_case_after_the_end() {
    let rng = &mut SeededRng::new(2);
    for map in [scattered(10, 2, rng), scattered(4, 4, rng), scattered(2, 12, rng)].concat() {
        let text = map.text();
        let (header, rows) = text.split_once('\n').unwrap();
        for header in with_each_typo(header) {
            for rows in [rows.to_owned(), rows.replace('\n', " ")] {
                let text = format!("Sample Output\nTrapped!\n{header}\n{rows}");
                assert!(is_found_after_the_end(&text), "{text}");
            }
        }
    }
}

#[test]
fn the_error_is_at_the_line_of_the_case() {
    for case in [
        "1 l 2 SE",
        "1 l 2 se ",
        "2 2 S.. ##.  ### E..",
        "l l 2 SE",
        "112 SE",
        "1x1x3 s.e",
        "1 l 3 S . E",
        "Input: 1 l 2 SE",
        "1 l 2 SE Sample Output",
    ] {
        let error = |form, text: String| read_with(form, text).1.unwrap_or_default();
        for form in FORMS {
            let error = error(form, format!("Title\n{case}\n1 1 2 SE\n"));
            assert!(error.starts_with(&format!("line 2, column 1: {BROKEN}")), "{case}: {error}");
        }
        let error = error(new_parser, format!("1 1 2 SE\nInput 2\n{case}\n1 1 2 SE\n"));
        assert!(error.starts_with(&format!("line 3, column 1: {BROKEN}")), "{case}: {error}");
        assert!(error.ends_with("if this is only a title, remove it"), "{error}");
        assert!(is_found_after_the_end(case), "{case}");
    }
}

#[test]
fn neither_pasted_cells_nor_a_word_for_input_hide_such_a_case() {
    for (text, message) in [
        ("1 l 5 S…E\n", "line 1, column 1: found a case whose"),
        ("１ ｌ ３ Ｓ＃Ｅ\n", "line 1, column 1: found a case whose"),
        ("1 l 2\n．Ｓ\n＃Ｅ\n", "line 2, column 1: found a row"),
        ("1 1 2 SE\nInput: 1 l 2 SE\n", "line 2, column 1: found a case whose"),
    ] {
        let error = read_with(new_parser, format!("{text}1 1 2 SE\n")).1.unwrap_or_default();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn titles_with_words_of_cells_stay_titles() {
    for title in [
        "Ejemplo 1: esta es la entrada",
        "Ejemplo 1 de 2 es ...",
        "EJEMPLO 1 ES",
        "1. Se ingresa",
        "1. SE INGRESA",
        "1.1 Es gibt",
        "1. See",
        "Test 1.2 es",
        "## Problem E, sample 1 of 2 ...",
        "1 2 E",
        "Case 1: S E are neighbours",
        "Sample 1 of 2, from S to E",
        "……",
        "＃＃＃＃",
    ] {
        for form in FORMS {
            let read = read_with(form, format!("{title}\n1 1 2 SE\n"));
            assert_eq!(read, (vec![Outcome::Escaped(1)], None), "{title}");
        }
        assert!(!is_found_after_the_end(title), "{title}");
    }
}

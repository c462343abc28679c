//! The parser as the program has it: with pasted characters, and titles between cases.

use dungeon_core::Outcome;
use dungeon_host::dungeon::map::Map;
use dungeon_host::dungeon::read::new_parser;
use dungeon_host::generate::SeededRng;
use dungeon_tests::cases::scattered;
use dungeon_tests::oracle;
use dungeon_tests::properties::check_parser;

use crate::parser::{damage, read_with};

/// The cases as web pages give them, with titles between them and answers after them.
fn pasted(maps: &[Map], rng: &mut SeededRng) -> String {
    const TITLES: [&str; 5] =
        ["", "Sample Input 2\n", "## 输入\n```\n", "2. INPUT:\r\n", "예제 입력\n"];
    const CHANGES: [(&str, &str); 8] = [
        ("...", "…"),
        ("..", "‥"),
        (".", "。"),
        ("#", "＃"),
        ("S", "ｓ"),
        ("2", "２"),
        (" ", "，"),
        ("\n", "\u{200b}\n"),
    ];
    let case = |map: &Map| {
        let changes = CHANGES.iter().filter(|_| rng.chance(0.3));
        let text = changes.fold(map.text(), |text, (plain, pasted)| text.replace(plain, pasted));
        TITLES[rng.below(TITLES.len())].to_owned() + &text
    };
    maps.iter().map(case).collect::<String>() + "Output for Sample Input\nTrapped!\n"
}

#[test]
fn pasted_text_gives_the_clean_answers() {
    let rng = &mut SeededRng::new(1);
    for _ in 0..300 {
        let maps = scattered(4, 5, rng);
        let (text, answers) = (pasted(&maps, rng), maps.iter().map(oracle::outcome).collect());
        assert_eq!(read_with(new_parser, &text), (answers, None), "{text}");
    }
}

#[test]
fn damaged_pasted_text_reads_the_same_in_any_chunks_and_never_gives_a_wrong_answer() {
    let rng = &mut SeededRng::new(2);
    for _ in 0..1_500 {
        let text = pasted(&scattered(4, 5, rng), rng).into_bytes();
        check_parser(&damage(text, rng, b"#.SE\n\r 0139x\0\x80\xa6\xe2\xef"), 1 + rng.below(80));
    }
}

#[test]
fn a_title_never_hides_bad_input() {
    for (rest, message) in [
        ("\n3 4\nSample Output\n", "line 4, column 1: found 'S', expected the header's number"),
        ("\n3\n\nInput\n1 1 2\nSE\n", "line 5, column 1: found 'I', expected the header's number"),
        ("\n1 1 2x output\n", "line 3, column 6: found 'x'"),
        (" 3 4 Sample Output\n", "line 2, column 8: found 'S'"),
        (" .. Sample Output\n", "line 2, column 4: found an extra row"),
        ("\n..\nSample Output\n", "line 3, column 1: found an extra row"),
        ("\nCase 2\nOutput\n", "line 3, column 1: found 'C', expected a header"),
        ("\nin\nput\n", "line 3, column 1: found 'i'"),
        ("\nx 1 1 2 SE output\n", "line 3, column 1: found 'x'"),
        ("\nInput: 1 1 2 SE\n", "line 3, column 8: found three numbers in a title"),
        ("\nInput\nSE\n", "line 4, column 1: found a row, expected a header"),
    ] {
        let (answers, error) = read_with(new_parser, format!("1 1 2\nSE{rest}"));
        assert_eq!(answers, [Outcome::Escaped(1)]);
        assert!(error.as_ref().is_some_and(|error| error.starts_with(message)), "{rest} {error:?}");
    }
}

#[test]
fn a_title_may_follow_the_last_row_on_its_line() {
    let read = read_with(new_parser, "1 1 2 SE Sample Output Escaped in 1 minute(s).");
    assert_eq!(read, (vec![Outcome::Escaped(1)], None));
}

#[test]
fn an_overlong_form_is_not_a_pasted_character() {
    let error = read_with(new_parser, b"1 1 5\nS\xf0\x82\x80\xa6E\n").1.unwrap();
    assert!(error.starts_with("line 2, column 2: found a byte that is not UTF-8"), "{error}");
}

#[test]
fn a_run_of_cells_does_not_skip_the_limit_on_a_word() {
    let text = format!("1 1 30\nS{}{}E\n", "\u{200b}".repeat(9_990), ".".repeat(28));
    let error = read_with(new_parser, text).1.unwrap();
    assert!(error.starts_with("line 2, column 10001: found over 10000"), "{error}");
}

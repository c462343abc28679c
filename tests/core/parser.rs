//! The forms in which people bring input, and the errors for those that cannot be read.

use dungeon_core::{
    Axis, Cause, Cell, Dungeon, Event, GridError, Outcome, Parser, Position, Size, Storage,
    WideDungeon,
};
use dungeon_host::dungeon::map::{batch_text, positions};
use dungeon_host::dungeon::solve::AnyDungeon as _;
use dungeon_host::dungeon::storage::LargeDungeon;
use dungeon_host::generate::{SeededRng, random};
use dungeon_tests::cases::{SAMPLE, scattered};
use dungeon_tests::oracle;
use dungeon_tests::properties::{Form, Step, check_parser, steps, wide_steps};

/// The answers of the first batch, and the error that ends it.
fn read(text: impl AsRef<[u8]>) -> (Vec<Outcome>, Option<String>) {
    read_with(Parser::new, text)
}

pub fn read_with(form: Form, text: impl AsRef<[u8]>) -> (Vec<Outcome>, Option<String>) {
    let text = text.as_ref();
    [2, 7, 40].into_iter().for_each(|chunk| check_parser(text, chunk));
    // Enough after it for the fast path to see every row.
    check_parser(&[text, &[b'\n'; 40]].concat(), 50);
    let mut answers = Vec::new();
    for step in wide_steps(form, text, 1, false) {
        match step {
            Step::Header(_) => {}
            Step::Answer(outcome) => answers.push(outcome),
            Step::End => break,
            Step::Error(error) => return (answers, Some(error.to_string())),
        }
    }
    (answers, None)
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn is_header(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
}

/// Changes that keep a text's meaning, in an order in which they can be combined.
const FORMS: [fn(&str) -> String; 21] = [
    |text| text.replace("0 0 0\n", ""),
    |text| text.to_lowercase(),
    |text| {
        each_line(text, |l| if is_header(l) { l.into() } else { l.replace("", " ").trim().into() })
    },
    |text| {
        each_line(
            text,
            |l| if is_header(l) { format!("00{}", l.replace(' ', " 0")) } else { l.into() },
        )
    },
    |text| each_line(text, |l| if is_header(l) { l.replace(' ', ", ") } else { l.into() }),
    |text| each_line(text, |l| if is_header(l) { l.replace(' ', "\n") } else { l.into() }),
    |text| text.replace("\n\n", "\n\n \n\n"),
    |text| text.replace("\n\n", "\n"),
    |text| text.replace('\n', "\n\n"),
    |text| each_line(text, |line| format!("    {line}")),
    |text| each_line(text, |line| format!("{line}\t\x0b\x0c ")),
    |text| each_line(text, |line| format!("\u{3000}\u{2003}{line}\u{202f}")),
    |text| text.replace(' ', "\u{a0}"),
    |text| format!("```text\n{text}```\n"),
    |text| format!("Sample Input 1\n# 输入 2\n1. See\n2 3 - 4\n-\n2024-01-15\nS E x\n{text}"),
    |text| text.trim_end().to_owned(),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace("\r\n", "\n").replace('\n', "\r"),
    |text| format!("{text}\x1a"),
    |text| format!("\u{feff}{text}"),
    |text| format!("\n\n{text}"),
];

const ANSWERS: [Outcome; 2] = [Outcome::Escaped(11), Outcome::Trapped];

#[test]
fn each_form_gives_the_clean_answers() {
    let others = [
        SAMPLE.split_whitespace().collect::<Vec<_>>().join(" "),
        SAMPLE.replacen(".###.\n", ".###.\n\n", 1),
        SAMPLE.replacen(".###.", ".# ## .", 1),
        SAMPLE.replace("\n1 3 3", "\u{feff}1 3 3"),
        SAMPLE.replace("0 0 0\n", "0 0 0. The end"),
        format!("{SAMPLE}Sample Output\nEscaped in 11 minute(s).\n\0"),
    ];
    for text in FORMS.iter().map(|form| form(SAMPLE)).chain(others) {
        assert_eq!(read(&text), (ANSWERS.into(), None), "{text}");
    }
    assert_eq!(read([b"\xca\xe4\xc8\xeb\n", SAMPLE.as_bytes()].concat()), (ANSWERS.into(), None));
}

#[test]
fn combined_forms_give_the_clean_answers() {
    let rng = &mut SeededRng::new(1);
    for _ in 0..400 {
        let maps = scattered(3, 5, rng);
        let text = FORMS
            .iter()
            .filter(|_| rng.chance(0.25))
            .fold(batch_text(&maps), |text, form| form(&text));
        assert_eq!(read(&text), (maps.iter().map(oracle::outcome).collect(), None), "{text}");
    }
}

/// `read` takes each row through the fast paths too, and compares them with the slow one.
#[test]
fn a_row_holds_exactly_the_letters_that_a_cell_has() {
    for letter in ('!'..='~').filter(|letter| !letter.is_ascii_digit()) {
        let (answers, error) = read(format!("1 1 3\nS{letter}E\n"));
        let error = error.unwrap_or_default();
        match Cell::from_letter(letter) {
            Some(Cell::Open) => assert_eq!(answers, [Outcome::Escaped(2)], "{letter}"),
            Some(Cell::Rock) => assert_eq!(answers, [Outcome::Trapped], "{letter}"),
            Some(Cell::Start) => assert!(error.contains("a second start"), "{letter}: {error}"),
            Some(Cell::Exit) => assert!(error.contains("a second exit"), "{letter}: {error}"),
            None => assert!(error.contains(&format!("found '{letter}'")), "{letter}: {error}"),
        }
    }
}

#[test]
fn no_cases_is_no_error() {
    for text in ["", "\n \n", "\u{feff}", "0 0 0", "Title\n0 0 0\n"] {
        assert_eq!(read(text), (vec![], None));
    }
}

#[test]
fn bad_input_is_named_by_place_and_cause() {
    const CELLS: &str = "expected '#', '.', 'S' or 'E'";
    let refused: &[(&[u8], usize, &str)] = &[
        (b"1 2 3\nS..\n.E\n", 0, "3:1: found a row of 2 cell(s), but the header says 3"),
        (b"1 2 3\n S..#.E\n", 0, "2:2: found a row of 6 cell(s), but the header says 3"),
        (b"1 2 3\r\nS..\r\n\r\n.E.S\r\n", 0, "4:1: found a row of 4 cell(s)"),
        (b"1 3 3 S.. .E ... 0 0 0", 0, "1:11: found a row of 2 cell(s)"),
        (b"1 2 3 S.. .E 0 0 0", 0, "1:11: found a row of 2 cell(s)"),
        (b"1 1 3\nS . . E\n", 0, "2:1: found a row of 4 cell(s)"),
        (b"1 1 4\nS. E\n", 0, "2:1: found a row of 3 cell(s)"),
        (b"1 1 2\nS E 0 0 0\n", 0, "2:5: found '0'"),
        (b"2 2 1\nS\nE\n.\n100 1 2\n", 0, "5:1: found only 3 row(s), but the header says 4"),
        (b"2 3 1\nS\n1,1,2\n", 0, "3:1: found only 1 row(s), but the header says 6"),
        (b"1 1 2\nSE\n1 2 2\nSE", 1, "4:3: found only 1 row(s), but the header says 2"),
        (b"1 1 2", 0, "2:1: found only 0 row(s)"),
        (
            b"1 1 2\nSE\n..\n",
            1,
            "3:1: found an extra row, expected a header; the last answer may be",
        ),
        (b"1 1 2 SE .. 0 0 0", 1, "1:10: found an extra row"),
        (b"1 1 2\nSE\nEscaped in 1", 1, "3:1: found 'E', expected a header or 0 0 0"),
        (b"1 1 2\nSE\nCase 2\n", 1, "3:1: found 'C', expected a header"),
        (b"Title\n  S . E\n", 0, "2:3: found a row, expected a header"),
        (b"1 1 2\nSE\n1 3", 1, "3:4: the input ends, expected the header's number of columns"),
        (b"3\n", 0, "2:1: the input ends, expected the header's number of rows"),
        (b"1 2\nSE\n", 0, "2:1: found 'S', expected the header's number of columns"),
        (b"1 1 2x\n", 0, "1:6: found 'x', expected the header's number of columns"),
        (b"1 1 2\nSE\n1.5 1 2\n", 1, "3:2: found '.', expected the header's number of levels"),
        (b"1 1 2\nSE\n1-2 2\n", 1, "3:2: found '-'"),
        (b"1 1 2\nSE\n-\n", 1, "3:2: found a line end"),
        (
            b"3 2 1\nS\n.\n.\n\n\n.\n.\nE\n",
            0,
            "1:1: the blank lines do not match the header: found 2 levels of 3 rows, expected 3 of 2",
        ),
        (b"\n 2 4 1\n\nS\n.\n\n.\n.\n \n.\n.\n\n.\nE\n", 0, "2:2: the blank lines do not match"),
        (b"3 2 1 \nS \n. \n. \n\n. \n. \nE \n", 0, "1:1: the blank lines do not match"),
        (b"1\r\n1\r\n31\r\n", 0, "3:1: found 31 columns"),
        (b"1 1 2\n.E\n", 0, "1:1: found no start, expected one 'S'"),
        (b"1 1 2\nS#\n", 0, "1:1: found no exit, expected one 'E'"),
        (b"1 1 3\nSEs\n", 0, "2:3: found a second start, expected one 'S'"),
        (b"1 2 2\nSE\n.E\n", 0, "3:2: found a second exit, expected one 'E'"),
        (b"1 1 3\nSIE\n", 0, &format!("2:2: found 'I', {CELLS}")),
        (b"1 1 3\n0SE\n", 0, &format!("2:1: found '0', {CELLS}")),
        (b"1 1 4\n0110\n", 0, &format!("2:1: found '0', {CELLS}")),
        ("1 1 3\n\u{3000}S…E\n".as_bytes(), 0, "2:3: found '…'"),
        ("1 1 3\nS＃E\n".as_bytes(), 0, "2:2: found '＃'"),
        ("1 1 3\nSéE\n".as_bytes(), 0, "2:2: found 'é'"),
        ("1 1 3\nS🧱E\n".as_bytes(), 0, r"2:2: found '\u{1f9f1}'"),
        ("1 1 3\nS\u{202e}E\n".as_bytes(), 0, r"2:2: found '\u{202e}'"),
        (b"1 1 3\nS\x1b[2J\n", 0, r"2:2: found '\u{1b}'"),
        (b"1 1 3\nS\x7fE\n", 0, r"2:2: found '\u{7f}'"),
        (b"1 1 3\nS\xffE\n", 0, "2:2: found a byte that is not UTF-8"),
        (b"1 1 3\nS\xe0\x80\xaeE\n", 0, "2:2: found a byte that is not UTF-8"),
        (b"1 1 2\nSE\xe0\x82\xa0\n", 0, "2:3: found a byte that is not UTF-8"),
        (b"1 1 2\nSE\n\xe2\x80", 1, "3:1: found a byte that is not UTF-8"),
        (b"0 3 3\n", 0, "1:1: found 0 levels, expected 1 to 30"),
        (b"0 0 3\n", 0, "1:1: found 0 levels"),
        (b"1 -13 3\n", 0, "1:3: found -13 rows, expected 1 to 30"),
        (b"10 20 31\n", 0, "1:7: found 31 columns, expected 1 to 30"),
        (b"1\n999999999\n1\n", 0, "2:1: found 999999999 rows"),
        (b"1 1 4294967298\nSE\n", 0, "1:5: the number of columns is too large, expected 1 to 30"),
        (b"Input:1 1, 2 SE\n", 0, "1:7: found three numbers in a title"),
        (b"3\0 \x004\0", 0, "1:2: found a NUL byte"),
        (b"Trapped!\n", 0, "2:1: found no header"),
    ];
    for &(text, kept, message) in refused {
        let (answers, error) = read(text);
        let error =
            error.unwrap_or_default().replacen("line ", "", 1).replacen(", column ", ":", 1);
        assert!(error.starts_with(message), "{}: {error}", text.escape_ascii());
        assert_eq!(answers.len(), kept);
    }
}

#[test]
fn an_endless_word_is_refused_once_and_blanks_never() {
    let title = |length| format!("{}\n{SAMPLE}", "x".repeat(length));
    assert_eq!(read(title(10_000)), (ANSWERS.into(), None));
    let steps = wide_steps(Parser::new, title(80_000).as_bytes(), 999, false);
    assert!(
        matches!(steps[..2], [Step::Error(error), Step::Header(_)] if error.column() == 10_001)
    );
    let error = read(format!("1 1 2{}S?", " \t".repeat(10_000))).1.unwrap();
    assert!(error.starts_with("line 1, column 20007: found '?'"), "{error}");
}

#[test]
fn blank_lines_that_do_not_show_a_swap_are_allowed() {
    for text in [
        "2 2 1\nS\n.\n\n.\nE\n",
        "1 3 1\nS\n\n.\n\nE\n",
        "3 1 1\nS\n.\nE\n",
        "2 3 1\nS\n.\n\n.\n.\n.\nE\n",
        "2 3 1\nS\n.\n.\n.\n\n.\nE\n",
        "2 3 1\nS\n.\n\n.\n\n.\n\n.\nE\n",
    ] {
        assert!(matches!(read(text), (answers, None) if answers.len() == 1), "{text}");
    }
}

#[test]
fn it_pauses_after_the_header_and_checks_the_storage_that_comes() {
    let (mut parser, mut small) = (Parser::new(LargeDungeon::CAPACITY), Dungeon::new());
    let mut text = &b"\n1 2 31\nS"[..];
    assert_eq!(parser.push(&mut text, &mut small), Ok(Some(Event::Header(Size::new(1, 2, 31)))));
    assert_eq!((text, small.size()), (&b"S"[..], Size::new(0, 0, 0)));
    let error = parser.push(&mut text, &mut small).unwrap_err();
    assert_eq!((error.line(), error.column()), (2, 5));
    assert_eq!(error.cause().to_string(), "found 31 columns, expected 1 to 30");
}

#[test]
fn it_fills_the_dungeon_with_the_cells_of_the_text() {
    for map in scattered(20, 30, &mut SeededRng::new(2)) {
        let (parser, mut dungeon) = (Parser::new(Dungeon::CAPACITY), Dungeon::new());
        steps(map.text().as_bytes(), 100, parser, &mut dungeon, |_| Outcome::Trapped);
        assert_eq!(dungeon.map(), map);
    }
}

/// A `WideDungeon` does not show its cells, so this puts the exit on each open cell in turn. A
/// wrong cell would change the distance to itself or to a neighbour.
#[test]
fn it_fills_the_wide_dungeon_with_the_cells_of_the_text() {
    let rng = &mut SeededRng::new(2);
    for size in [Size::new(3, 4, 5), Size::new(30, 2, 3), Size::new(2, 30, 3), Size::new(3, 2, 30)]
    {
        let mut map = random(size, 0.25, rng);
        let exit = map.find(Cell::Exit).unwrap();
        map[exit] = Cell::Open;
        for at in positions(size).filter(|&at| map[at] == Cell::Open) {
            let mut map = map.clone();
            map[at] = Cell::Exit;
            let expected = [Step::Header(size), Step::Answer(oracle::outcome(&map))];
            assert_eq!(wide_steps(Parser::new, map.text().as_bytes(), 100, false)[..2], expected);
        }
    }
}

#[test]
fn each_cause_has_its_input() {
    macro_rules! causes {
        ($($text:expr => $cause:pat,)*) => {$(
            let steps = wide_steps(Parser::new, $text.as_bytes(), 9, false);
            let first = steps.iter().find_map(|step| match step {
                Step::Error(error) => Some(error.cause()),
                _ => None,
            });
            assert!(matches!(first, Some($cause)), "{first:?}");
        )*};
    }
    causes! {
        "Title\n" => Cause::NoHeader,
        "\0" => Cause::Binary,
        "x".repeat(10_001) => Cause::EndlessWord,
        "Input: 1 1 2\n" => Cause::NumbersInTitle,
        "1 l 2 SE\n" => Cause::BrokenHeader,
        "SE\n" => Cause::RowBeforeHeader,
        "1 1 2\nSE\n..\n" => Cause::SurplusRow,
        "1 1 2\nSE\nx\n" => Cause::NotAHeader { found: 'x', .. },
        "1\nx" => Cause::NotANumber { axis: Axis::Rows, found: 'x', .. },
        "1 1" => Cause::HeaderCutShort { axis: Axis::Columns, .. },
        "-4 1 1\n" => Cause::BadSide { axis: Axis::Levels, found: -4, limit: 30, .. },
        "1 1 2\nSx" => Cause::NotACell { found: 'x', .. },
        "1 1 2\nS.E\n" => Cause::RowLength { found: 3, expected: 2, .. },
        "1 3 2\nSE\n" => Cause::MissingRows { found: 1, expected: 3, .. },
        "3 2 1\nS\n.\n.\n\n.\n.\nE\n" => Cause::SwappedSides { levels: 3, rows: 2, .. },
        "1 1 2\n.E\n" => Cause::NoStart,
        "1 1 2\nS.\n" => Cause::NoExit,
        "1 1 3\nSES\n" => Cause::SecondStart,
        "1 1 3\nSEE\n" => Cause::SecondExit,
    }
    assert_eq!(Parser::new(Dungeon::CAPACITY).bytes_lost().cause(), Cause::BytesLost);
}

/// Text that is nearly right, with a few bytes of `alphabet` put in, swapped in or taken out.
pub fn damaged(rng: &mut SeededRng, alphabet: &[u8]) -> Vec<u8> {
    damage(batch_text(&scattered(4, 5, rng)).repeat(2).into_bytes(), rng, alphabet)
}

pub fn damage(mut text: Vec<u8>, rng: &mut SeededRng, alphabet: &[u8]) -> Vec<u8> {
    for _ in 0..rng.below(6) {
        let (at, byte) = (rng.below(text.len()), alphabet[rng.below(alphabet.len())]);
        let (removed, added) = (rng.below(2), rng.below(2));
        text.splice(at..at + removed, vec![byte; added]);
    }
    text
}

#[test]
fn damaged_text_reads_the_same_in_any_chunks_and_never_gives_a_wrong_answer() {
    let rng = &mut SeededRng::new(3);
    for _ in 0..4_000 {
        check_parser(&damaged(rng, b"#.SEse\n\n\r\r  ,-0139x\0\xc2\xa0\xe3"), 1 + rng.below(80));
    }
}

#[test]
fn a_case_that_is_half_read_or_refused_cannot_be_solved() {
    fn check<S: Storage>(storage: &mut S, solve: fn(&mut S) -> Result<Outcome, GridError>) {
        for bad in ["1 2 3\nS#E\n?\n", "1 2 3\nS#E\n", "3 2 1\nS\n.\n.\n\n.\n.\nE\n", "1 1 3\nSE\n"]
        {
            let (mut parser, text) =
                (Parser::new(Dungeon::CAPACITY), format!("1 2 3\nS.E\n...\n{bad}"));
            let mut input = text.as_bytes();
            while let Ok(Some(_)) = parser.push(&mut input, storage) {}
            assert_eq!(solve(storage), Err(GridError::NoStart), "{bad}");
        }
    }
    check(&mut Dungeon::new(), Dungeon::solve);
    check(&mut WideDungeon::new(), WideDungeon::solve);
}

#[test]
fn the_cells_that_a_half_read_case_lacks_are_rock_whatever_was_there() {
    let mut dungeon = Dungeon::new();
    dungeon.reset(Dungeon::CAPACITY, Cell::Open).unwrap();
    let (mut parser, mut text) = (Parser::new(Dungeon::CAPACITY), &b"5 3 4\n....\n"[..]);
    while parser.push(&mut text, &mut dungeon).unwrap().is_some() {}
    let (start, exit) = (Position::new(0, 0, 0), Position::new(4, 2, 3));
    dungeon.set(start, Cell::Start).unwrap();
    let is_open = |at: Position| (at.level, at.row) == (0, 0);
    assert!(
        positions(dungeon.size()).all(|at| (dungeon.get(at) != Some(Cell::Rock)) == is_open(at))
    );
    dungeon.set(exit, Cell::Exit).unwrap();
    assert_eq!(dungeon.solve(), Ok(Outcome::Trapped));
}

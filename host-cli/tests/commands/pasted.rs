//! Input as people paste it, which only the program reads, and mistakes that it explains.

use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS};
use dungeon_tests::program::run;

use crate::program::dungeon;

const ONE: &str = "Escaped in 1 minute(s).\n";

fn full_width(text: &str) -> String {
    let widen = |c: char| if c > ' ' { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    text.chars().map(widen).collect()
}

#[test]
fn replaced_characters_mean_the_plain_ones() {
    let (wide, nine) = ("1 1 10\nS........E\n", "Escaped in 9 minute(s).\n");
    let open = SAMPLE.replace("0 0 0\n", wide);
    for text in [
        open.replace("...", "…"),
        open.replace('.', "。"),
        full_width(&open),
        full_width(&open.replace(' ', ",")),
        open.replace("", "\u{200b}"),
        open.replace("", "\u{feff}"),
        format!("……\n＃＃＃\n{open}"),
    ] {
        for command in ["", "--json"] {
            let clean = run(&mut dungeon(command), &open).success();
            assert_eq!(run(&mut dungeon(command), &text).success(), clean, "{text}");
        }
    }
    assert_eq!(run(&mut dungeon(""), open).success(), format!("{SAMPLE_ANSWERS}{nine}"));
}

#[test]
fn an_input_title_is_skipped_and_an_output_title_ends_the_batch() {
    for title in ["Sample Input 2", "## Input", "2. INPUT:", "输入样例", "예제 입력 2"] {
        let text = format!("1 1 2\r\nSE\r\n{title}\r\n1 1 2\r\nSE\r\n{title}\r\n1 1 2\r\nS?");
        assert_eq!(
            run(&mut dungeon(""), text).failure(1, ":8:2: case 3: found '?'"),
            ONE.repeat(2)
        );
    }
    for title in ["Sample Output", "Output for Sample Input", "输出", "# 예제 출력 1"] {
        let ran = run(&mut dungeon(""), format!("1 1 2\nSE\n{title}\n{ONE}"));
        assert_eq!((ran.stderr.clone(), ran.success()), (String::new(), ONE.to_owned()));
    }
    run(&mut dungeon(""), "1 1 2\nSE\nInput: 1 1 2 SE\n").failure(1, ":3:8: case 2: found three");
    run(&mut dungeon(""), "1 1 2\nSE\n3 4\nSample Output\n").failure(1, ":4:1: case 2: found 'S'");
}

#[test]
fn a_title_is_found_wherever_a_block_of_input_ends() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = dungeon("");
    for shift in 0..30 {
        let path = folder.path().join(shift.to_string());
        let blanks = "\n".repeat(128 * 1024 - shift);
        std::fs::write(&path, format!("1 1 2 SE{blanks}样例输入 2\n1 1 2 SE")).unwrap();
        command.arg(path);
    }
    assert_eq!(run(&mut command, "").success(), ONE.repeat(60));
}

#[test]
fn common_mistakes_are_named() {
    let numbered = |after: &str| -> String {
        (1..)
            .zip(SAMPLE.lines())
            .map(|(number, line)| format!("{number:3}{after}{line}\n"))
            .collect()
    };
    for (text, message) in [
        (format!("2\n{SAMPLE}").into_bytes(), ":1:1: case 1: this looks like the number of cases"),
        (
            format!("Input\r\n\r\n500\r\n{SAMPLE}").into(),
            ":3:1: case 1: this looks like the number",
        ),
        (numbered("\t").into(), ":1:1: case 1: the lines seem to begin with line numbers"),
        (numbered(". ").into(), "line numbers"),
        (b"\n1\xa01\xa02\nSE\n".into(), ":2:2: case 1: this header has bytes that are not UTF-8"),
        (b"\xca\xe4\xc8\xeb\nSE\n".into(), ":2:1: case 1: found a row, expected a header"),
        ("1\n2\n3\nS.?\n".into(), ":4:3: case 1: found '?'"),
        ("1 1 6\nS…가E\n".into(), ":2:3: case 1: found '가'"),
        ("1 1 3\nSกE\n".into(), "found 'ก'"),
        ("1 1 3\nS\u{202e}E\n".into(), r"found '\u{202e}'"),
    ] {
        assert_eq!(run(&mut dungeon(""), text).failure(1, message), "");
    }
}

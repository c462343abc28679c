//! The words of the judge's report for a person. It fits on one screen.
//!
//! A report is a first line, a line for each test, and then the explanation. The text has colour
//! codes, which `anstream` removes where they are not wanted.

mod failure;

use anstyle::{AnsiColor, Style};
use dungeon_host::dungeon::map::batch_text;
use dungeon_host::terminal::escape::printable;
use dungeon_judge::source::Language;
use dungeon_judge::{Finding, Judgement, Settings, TestSummary, Verdict};
use failure::{MOST_INPUT_LINES, smallest_input, what_went_wrong};

/// This follows `JE` in the last line, if the solution has no verdict of its own.
pub const NOT_JUDGED: &str = ": the solution could not be judged";
const MOST_LINE_CHARACTERS: usize = 200;
const WIDEST_PARAGRAPH: usize = 100;
const FILE_WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();

pub fn first_line(settings: &Settings, language: Option<&Language>) -> String {
    let Settings { seed, limits, .. } = settings;
    let language = language.map(|language| format!(" for {}", language.name)).unwrap_or_default();
    format!("seed {seed}, limits {:?} and {} MiB{language}", limits.time, limits.memory >> 20)
}

pub fn line_of(test: &TestSummary) -> String {
    let style = style(test.verdict);
    let code = test.verdict.code();
    let seconds = test.time.as_secs_f64();
    let mib = in_mib(test.memory);
    let name = printable(&test.name);
    format!("  {style}{code:3}{style:#} {seconds:6.3} s {mib:6.1} MiB  {name}")
}

pub fn notes_of(test: &TestSummary) -> impl Iterator<Item = String> {
    test.notes.iter().map(|note| format!("      note: {}", printable(note)))
}

/// All that follows the tests. `again` lets the reader see the failure again.
pub fn explanation<'a>(
    judgement: &Judgement,
    notes: impl Iterator<Item = &'a String>,
    again: Option<String>,
    width: usize,
) -> String {
    let mut parts: Vec<String> = notes.map(|note| paragraph("Note", note, width)).collect();
    if let Some(errors) = &judgement.build_errors {
        parts.push(quoted_lines(errors.lines(), ""));
    }
    if let Some(finding) = &judgement.finding {
        parts.push(what_went_wrong(finding, &judgement.stderr));
    }
    for hint in &judgement.hints {
        parts.push(paragraph(&format!("Hint ({})", hint.code), &hint.text, width));
    }
    if let Some(finding) = &judgement.finding {
        parts.push(smallest_input(finding, width));
    }
    parts.extend(again);
    parts.push(last_line(judgement));
    let gap = if parts.len() > 1 { "\n" } else { "" };
    format!("{gap}{}", parts.join("\n\n"))
}

/// The whole report with no colour, and with nothing that was measured. It holds a long input too,
/// because its reader has no other file.
pub fn text_for_a_file(settings: &Settings, language: &Language, judgement: &Judgement) -> String {
    let mut lines = vec![first_line(settings, Some(language))];
    for test in &judgement.tests {
        lines.push(format!("  {:3}  {}", test.verdict.code(), printable(&test.name)));
        lines.extend(notes_of(test));
    }
    lines.push(explanation_for_a_file(judgement));
    lines.join("\n")
}

/// The last part of `text_for_a_file`.
pub fn explanation_for_a_file(judgement: &Judgement) -> String {
    let input = judgement.finding.as_ref().and_then(Finding::shrunk_cases).map(batch_text);
    let long_input = input.filter(|input| input.lines().count() > MOST_INPUT_LINES);
    let long_input = long_input.map(|input| input.trim_end().to_owned());
    let text = explanation(judgement, judgement.notes.iter(), long_input, FILE_WIDTH);
    anstream::adapter::strip_str(&text).to_string() + "\n"
}

pub fn style(verdict: Verdict) -> Style {
    let colour = if verdict == Verdict::Accepted { AnsiColor::Green } else { AnsiColor::Red };
    colour.on_default().bold()
}

pub fn in_mib(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

fn last_line(judgement: &Judgement) -> String {
    let verdict = judgement.verdict();
    let passed = judgement.passed();
    let rest = if let Some(finding) = &judgement.finding {
        format!(" on {}; {passed} test(s) passed", printable(&finding.test.name))
    } else if verdict == Verdict::CompileError {
        ": the file does not build".to_owned()
    } else if judgement.fault.is_some() {
        NOT_JUDGED.to_owned()
    } else if verdict == Verdict::JudgeError {
        let unread = judgement.tests.len() - passed;
        format!(": {unread} test(s) cannot be read; {passed} test(s) passed")
    } else {
        format!(": all {passed} test(s) passed")
    };
    let style = style(verdict);
    format!("{style}{}{style:#}{rest}", verdict.code())
}

/// Breaks `text` into lines. Those after the first are indented.
fn paragraph(title: &str, text: &str, width: usize) -> String {
    let width = width.min(WIDEST_PARAGRAPH);
    let mut paragraph = format!("{BOLD}{title}:{BOLD:#}");
    let mut column = title.len() + 1;
    for word in printable(text).split(' ') {
        let length = 1 + word.chars().count();
        if column + length > width {
            paragraph += "\n ";
            column = 1;
        }
        paragraph += &format!(" {word}");
        column += length;
    }
    paragraph
}

/// Lines that a program or a compiler has printed.
fn quoted_lines<'a>(lines: impl Iterator<Item = &'a str>, prefix: &str) -> String {
    let quote = |line: &str| {
        let line: String = line.replace('\t', "    ").chars().take(MOST_LINE_CHARACTERS).collect();
        format!("{prefix}{}", printable(line.trim_end()))
    };
    lines.map(quote).collect::<Vec<_>>().join("\n")
}

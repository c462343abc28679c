//! The judge's report for a person. It fits on one screen.

use std::io::Write as _;

use anstyle::{AnsiColor, Style};
use dungeon_host::draw::{Scene, text};
use dungeon_host::dungeon::map::{Map, batch_text, volume};
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;
use dungeon_host::terminal::progress::Progress;
use dungeon_judge::source::Language;
use dungeon_judge::{Event, Finding, Judgement, Settings, Shrunk, TestSummary, Verdict, shown};

use crate::commands::output::{tell, terminal_width};

pub const MIB: f64 = (1 << 20) as f64;
/// This follows `JE` in the last line, if the solution has no verdict of its own.
pub const NOT_JUDGED: &str = ": the solution could not be judged";
const MOST_STDERR_LINES: usize = 4;
const MOST_INPUT_LINES: usize = 14;
const MOST_LINE_CHARACTERS: usize = 200;
const FILE_WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();

/// Who gets the report.
pub enum Reader {
    StandardOutput,
    /// Standard output is for the input that fails.
    StandardError,
    /// Only progress is shown, because standard output is for JSON.
    Nobody,
}

pub struct Report {
    reader: Reader,
    /// Whether the tests that pass are listed too.
    lists_all: bool,
    progress: Progress,
}

impl Report {
    pub fn begin(
        settings: &Settings,
        language: Option<&Language>,
        reader: Reader,
    ) -> Result<Self, Error> {
        let lists_all = settings.keep_going;
        let mut report = Self { reader, lists_all, progress: Progress::new("") };
        report.say(&first_line(settings, language))?;
        Ok(report)
    }

    pub fn show(&mut self, event: Event<'_>) -> Result<(), Error> {
        match event {
            Event::Working(work) => self.progress.show(&printable(work)),
            Event::Tested(test) if self.lists_all || test.verdict != Verdict::Accepted => {
                self.add(test)?;
            }
            Event::Tested(_) | Event::Failed { .. } => {}
        }
        Ok(())
    }

    fn add(&mut self, test: &TestSummary) -> Result<(), Error> {
        self.say(&line_of(test))?;
        if test.verdict == Verdict::JudgeError {
            test.notes.iter().for_each(|error| tell(error));
            return Ok(());
        }
        notes_of(test).try_for_each(|note| self.say(&note))
    }

    pub fn end(mut self, judgement: &Judgement, again: Option<String>) -> Result<(), Error> {
        let again = again.map(|command| format!("To see it again: {command}"));
        self.say(&explanation(judgement, judgement.all_notes(), again, terminal_width()))
    }

    fn say(&mut self, text: &str) -> Result<(), Error> {
        self.progress.show("");
        let written = match self.reader {
            Reader::StandardOutput => writeln!(anstream::stdout(), "{text}"),
            Reader::StandardError => writeln!(anstream::stderr(), "{text}"),
            Reader::Nobody => Ok(()),
        };
        written.map_err(Error::output)
    }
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

fn first_line(Settings { seed, limits, .. }: &Settings, language: Option<&Language>) -> String {
    let language = language.map(|language| format!(" for {}", language.name)).unwrap_or_default();
    format!("seed {seed}, limits {:?} and {} MiB{language}", limits.time, limits.memory >> 20)
}

fn line_of(test: &TestSummary) -> String {
    let (seconds, mib) = (test.time.as_secs_f64(), test.memory as f64 / MIB);
    let (style, code, name) = (style(test.verdict), test.verdict.code(), printable(&test.name));
    format!("  {style}{code:3}{style:#} {seconds:6.3} s {mib:6.1} MiB  {name}")
}

fn notes_of(test: &TestSummary) -> impl Iterator<Item = String> {
    test.notes.iter().map(|note| format!("      note: {}", printable(note)))
}

/// All that follows the tests. `again` lets the reader see the failure again.
fn explanation<'a>(
    judgement: &Judgement,
    notes: impl Iterator<Item = &'a String>,
    again: Option<String>,
    width: usize,
) -> String {
    let Judgement { build_errors, finding, stderr, hints, .. } = judgement;
    let mut parts: Vec<String> = notes.map(|note| paragraph("Note", note, width)).collect();
    parts.extend(build_errors.as_ref().map(|errors| quoted_lines(errors.lines(), "")));
    parts.extend(finding.as_ref().map(|finding| what_went_wrong(finding, stderr)));
    for hint in hints {
        parts.push(paragraph(&format!("Hint ({})", hint.code), &hint.text, width));
    }
    parts.extend(finding.as_ref().map(|finding| smallest_input(finding, width)));
    parts.extend(again);
    parts.push(summary(judgement));
    let gap = if parts.len() > 1 { "\n" } else { "" };
    format!("{gap}{}", parts.join("\n\n"))
}

pub fn style(verdict: Verdict) -> Style {
    let colour = if verdict == Verdict::Accepted { AnsiColor::Green } else { AnsiColor::Red };
    colour.on_default().bold()
}

fn summary(judgement: &Judgement) -> String {
    let (verdict, passed) = (judgement.verdict(), judgement.passed());
    let rest = match (&judgement.finding, verdict) {
        (Some(finding), _) => {
            format!(" on {}; {passed} test(s) passed", printable(&finding.test.name))
        }
        (_, Verdict::CompileError) => ": the file does not build".to_owned(),
        _ if judgement.fault.is_some() => NOT_JUDGED.to_owned(),
        (_, Verdict::JudgeError) => {
            format!(
                ": {} test(s) cannot be read; {passed} test(s) passed",
                judgement.tests.len() - passed
            )
        }
        _ => format!(": all {passed} test(s) passed"),
    };
    let style = style(verdict);
    format!("{style}{}{style:#}{rest}", verdict.code())
}

fn paragraph(title: &str, text: &str, width: usize) -> String {
    let (mut paragraph, mut column) = (format!("{BOLD}{title}:{BOLD:#}"), title.len() + 1);
    let width = width.min(100);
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

fn what_went_wrong(finding: &Finding, stderr: &str) -> String {
    let result = finding.result();
    let mut lines = vec![format!("What went wrong: {}.", result.reason)];
    if let (Verdict::WrongAnswer, Some(mismatch)) = (result.verdict, &result.mismatch) {
        lines.push(format!("  expected {}", shown(&mismatch.expected)));
        lines.push(format!("  actual   {}", shown(&mismatch.actual)));
    }
    let may_explain = result.verdict == Verdict::RuntimeError || result.has_traceback();
    if may_explain && !stderr.trim().is_empty() {
        // Java and Node print the message first, and then the calls inside their own libraries.
        let is_useful = |line: &&str| {
            !line.trim().is_empty()
                && !["at java.", "node:internal", "Node.js v"]
                    .iter()
                    .any(|part| line.contains(part))
        };
        let useful: Vec<&str> = stderr.lines().filter(is_useful).collect();
        let last = useful.iter().copied().skip(useful.len().saturating_sub(MOST_STDERR_LINES));
        lines.push(quoted_lines(last, "  stderr: "));
    }
    lines.join("\n")
}

fn smallest_input(finding: &Finding, width: usize) -> String {
    let failing = match &finding.shrunk {
        Shrunk::To(failing) => failing,
        Shrunk::DoesNotRepeat => {
            let text = "The failure did not happen again on the same input. Look for a variable that \
                        has no first value, an index out of bounds, or a time that is near the limit.";
            return paragraph("Note", text, width);
        }
        Shrunk::NotOnCleanInput => {
            return paragraph(
                "Note",
                "The failure did not happen again on clean input with dungeon's own answers.",
                width,
            );
        }
    };
    let (maps, input) = (&failing.maps, batch_text(&failing.maps));
    let cells: usize = maps.iter().map(|map| volume(map.size())).sum();
    let title = format!("The smallest input found has {} case(s) and {cells} cells", maps.len());
    match maps.get(failing.wrong_case()) {
        Some(map) if input.lines().count() <= MOST_INPUT_LINES => {
            format!(
                "{title}:\n{}",
                side_by_side(&input, failing.wrong_case() as u64 + 1, map, width)
            )
        }
        _ => format!("{title}."),
    }
}

/// The input on the left, and the picture of one of its cases on the right.
fn side_by_side(input: &str, case: u64, map: &Map, whole_width: usize) -> String {
    let width = input.lines().map(str::len).max().unwrap_or(0) + 4;
    let picture = text::draw(&Scene::new(case, map.clone()), whole_width.saturating_sub(width + 2));
    let (mut left, mut right) = (input.lines(), picture.lines());
    let pairs = std::iter::repeat_with(|| (left.next(), right.next()))
        .take_while(|pair| *pair != (None, None));
    let line = |(left, right): (Option<&str>, Option<&str>)| {
        format!("  {:width$}{}", left.unwrap_or(""), right.unwrap_or("")).trim_end().to_owned()
    };
    pairs.map(line).collect::<Vec<_>>().join("\n")
}

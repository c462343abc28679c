//! One submission's mark, and the table of marks.

use dungeon_host::terminal::escape::printable;
use dungeon_judge::source::{Language, main_error};
use dungeon_judge::{Judgement, Verdict};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr as _;

use super::report::{MIB, style};

pub const COLUMNS: [&str; 8] =
    ["file", "language", "verdict", "passed", "tests", "seconds", "memory_mib", "hints"];
const SKIPPED: &str = "skipped";
const MOST_REASON_CHARACTERS: usize = 300;

#[derive(Default)]
pub struct Mark {
    /// A file that is skipped does not count as a failure.
    pub is_success: bool,
    /// One line that says why the verdict is not AC.
    pub reason: String,
    /// The file that was judged: its path in the student's folder, or else the row's own name.
    pub program: Option<String>,
    /// What the student gets back, if that was asked for.
    pub report_text: Option<String>,
    file: String,
    language: Option<&'static str>,
    /// `None` if the file is in no known language.
    verdict: Option<Verdict>,
    /// The columns from `passed` to `memory_mib`.
    numbers: [String; 4],
    hints: String,
    /// The whole report, if the solution was judged.
    report: Option<Value>,
}

impl Mark {
    fn new(file: &str, language: Option<&Language>, reason: &str) -> Self {
        let reason = reason.chars().take(MOST_REASON_CHARACTERS).collect();
        let language = language.map(|language| language.name);
        Self { file: file.to_owned(), language, reason, ..Self::default() }
    }

    pub fn skipped(file: &str, reason: &str) -> Self {
        Self { is_success: true, ..Self::new(file, None, reason) }
    }

    pub fn failed(file: &str, language: Option<&Language>, reason: &str) -> Self {
        Self { verdict: Some(Verdict::JudgeError), ..Self::new(file, language, reason) }
    }

    /// The time and the memory are those of the test that took the most.
    pub fn judged(
        file: &str,
        language: &Language,
        judgement: &Judgement,
        tests: usize,
        is_success: bool,
        report: Value,
    ) -> Self {
        let time = judgement.tests.iter().map(|test| test.time).max();
        let memory = judgement.tests.iter().map(|test| test.memory).max();
        let numbers = [
            judgement.passed().to_string(),
            tests.to_string(),
            time.map(|time| format!("{:.3}", time.as_secs_f64())).unwrap_or_default(),
            memory.map(|bytes| format!("{:.1}", bytes as f64 / MIB)).unwrap_or_default(),
        ];
        let hints = judgement.hints.iter().map(|hint| hint.code).collect::<Vec<_>>().join(" ");
        let (verdict, report) = (Some(judgement.verdict()), Some(report));
        let rest = Self::new(file, Some(language), &reason(judgement).unwrap_or_default());
        Self { is_success, verdict, numbers, hints, report, ..rest }
    }

    /// The cells, in the order of `COLUMNS`.
    pub fn cells(&self) -> [&str; 8] {
        let [passed, tests, seconds, memory] = self.numbers.each_ref().map(String::as_str);
        let (language, code) =
            (self.language.unwrap_or_default(), self.verdict.map_or(SKIPPED, Verdict::code));
        [&self.file, language, code, passed, tests, seconds, memory, &self.hints]
    }

    pub fn json(&self) -> Value {
        let [file, _, verdict, ..] = self.cells();
        let not_run = || json!({ "language": self.language, "verdict": verdict, "hints": [] });
        let mut json = self.report.clone().unwrap_or_else(not_run);
        if self.was_not_run() {
            json["notes"] = json!([self.reason]);
        }
        (json["file"], json["reason"]) = (file.into(), self.reason.clone().into());
        json["program"] = self.program.clone().into();
        json
    }

    fn was_not_run(&self) -> bool {
        self.verdict.is_some() && self.report.is_none()
    }
}

fn reason(judgement: &Judgement) -> Option<String> {
    if let Some(errors) = &judgement.build_errors {
        return main_error(errors);
    }
    let test = judgement.tests.iter().find(|test| match &judgement.finding {
        Some(finding) => test.name == finding.test.name,
        None => test.verdict == Verdict::JudgeError,
    })?;
    let failure = judgement.finding.as_ref().map(|finding| &finding.first_result.reason);
    let parts: Vec<&str> = failure.into_iter().chain(&test.notes).map(String::as_str).collect();
    Some(format!("test {}: {}", test.name, parts.join("; ")))
}

pub struct Table {
    /// The width of the first column.
    width: usize,
}

impl Table {
    pub fn new<'a>(files: impl Iterator<Item = &'a str>) -> Self {
        Self {
            width: files.chain([COLUMNS[0]]).map(|file| printable(file).width()).max().unwrap_or(0),
        }
    }

    pub fn heading(&self) -> String {
        self.line(COLUMNS, anstyle::Style::new())
    }

    pub fn row(&self, mark: &Mark) -> String {
        let mut cells = mark.cells();
        let last = if mark.was_not_run() { &mark.reason } else { &mark.hints };
        let [file, last] = [&mark.file, last].map(printable);
        (cells[0], cells[7]) = (&file, &last);
        self.line(cells, mark.verdict.map(style).unwrap_or_default())
    }

    pub fn summary(marks: &[Mark]) -> String {
        let count = |verdict| marks.iter().filter(|mark| mark.verdict == verdict).count();
        let (accepted, skipped) = (count(Some(Verdict::Accepted)), count(None));
        let mut line = format!("{accepted} of {} accepted", marks.len() - skipped);
        if let not_judged @ 1.. = count(Some(Verdict::JudgeError)) {
            line += &format!("; {not_judged} could not be judged (JE)");
        }
        if skipped > 0 {
            line += &format!("; {skipped} other file(s) skipped");
        }
        line
    }

    fn line(&self, cells: [&str; 8], style: anstyle::Style) -> String {
        let [file, language, verdict, passed, tests, seconds, memory, hints] = cells;
        // A Chinese or Korean letter takes two columns.
        let gap = " ".repeat(self.width - file.width());
        let numbers = format!("{passed:>6}  {tests:>5}  {seconds:>7}  {memory:>10}");
        let line =
            format!("{file}{gap}  {language:10}  {style}{verdict:7}{style:#}  {numbers}  {hints}");
        line.trim_end().to_owned()
    }
}

//! One submission's mark, as a row of a table, a row of a CSV file, or a JSON object.

use std::fs::File;
use std::io::{Seek as _, Write as _};
use std::path::Path;

use dungeon_cli::error::Error;
use dungeon_cli::judge::source::Language;
use dungeon_cli::judge::{Judgement, Verdict};
use dungeon_cli::terminal::escape::printable;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr as _;

use super::report::{MIB, style};

const COLUMNS: [&str; 8] =
    ["file", "language", "verdict", "passed", "tests", "seconds", "memory_mib", "hints"];
const SKIPPED: &str = "skipped";

pub struct Mark {
    /// A file that is skipped does not count as a failure.
    pub is_success: bool,
    pub json: Value,
    file: String,
    language: &'static str,
    /// `None` if the file is in no known language.
    verdict: Option<Verdict>,
    /// The columns from `passed` to `memory_mib`.
    numbers: [String; 4],
    hints: String,
    /// Why it could not be judged.
    problem: String,
}

impl Mark {
    pub fn skipped(file: &str) -> Self {
        Self {
            is_success: true,
            json: json!({ "file": file, "language": null, "verdict": SKIPPED, "hints": [] }),
            file: file.to_owned(),
            language: "",
            verdict: None,
            numbers: Default::default(),
            hints: String::new(),
            problem: String::new(),
        }
    }

    pub fn failed(file: &str, language: Option<&Language>, problem: &str) -> Self {
        let (verdict, name) = (Verdict::JudgeError, language.map(|language| language.name));
        Self {
            is_success: false,
            json: json!({
                "file": file, "language": name, "verdict": verdict.code(), "hints": [], "notes": [problem],
            }),
            language: name.unwrap_or_default(),
            verdict: Some(verdict),
            problem: problem.to_owned(),
            ..Self::skipped(file)
        }
    }

    /// The time and the memory are those of the test that took the most.
    pub fn judged(
        file: &str,
        language: &Language,
        judgement: &Judgement,
        tests: usize,
        is_success: bool,
        mut json: Value,
    ) -> Self {
        json["file"] = file.into();
        let time = judgement.tests.iter().map(|test| test.time).max();
        let memory = judgement.tests.iter().map(|test| test.memory).max();
        let numbers = [
            judgement.passed().to_string(),
            tests.to_string(),
            time.map(|time| format!("{:.3}", time.as_secs_f64())).unwrap_or_default(),
            memory.map(|bytes| format!("{:.1}", bytes as f64 / MIB)).unwrap_or_default(),
        ];
        let hints = judgement.hints.iter().map(|hint| hint.code).collect::<Vec<_>>().join(" ");
        let verdict = Some(judgement.verdict());
        Self {
            is_success,
            json,
            language: language.name,
            verdict,
            numbers,
            hints,
            ..Self::skipped(file)
        }
    }

    fn code(&self) -> &'static str {
        self.verdict.map_or(SKIPPED, Verdict::code)
    }
}

pub struct Table {
    /// Of the first column.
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
        let [passed, tests, seconds, memory] = mark.numbers.each_ref().map(String::as_str);
        let (file, last) =
            (printable(&mark.file), printable(format!("{}{}", mark.hints, mark.problem)));
        let cells = [&file, mark.language, mark.code(), passed, tests, seconds, memory, &last];
        self.line(cells, mark.verdict.map(style).unwrap_or_default())
    }

    pub fn summary(marks: &[Mark]) -> String {
        let judged = marks.iter().filter_map(|mark| mark.verdict);
        let accepted = judged.clone().filter(|&verdict| verdict == Verdict::Accepted).count();
        format!("{accepted} of {} accepted", judged.count())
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

pub struct Csv<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Csv<'a> {
    pub fn create(path: &'a Path) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| Error::of_file(path, error))?;
        let mut csv = Self { path, file };
        csv.write(&heading()).map(|()| csv)
    }

    pub fn add(&mut self, mark: &Mark) -> Result<(), Error> {
        self.write(&record(mark))
    }

    /// Writes the same rows again, over the old ones. A pipe keeps the order that it has.
    pub fn put_in_order(mut self, marks: &[Mark]) -> Result<(), Error> {
        if !self.file.metadata().is_ok_and(|file| file.is_file()) || self.file.rewind().is_err() {
            return Ok(());
        }
        self.write(&(heading() + &marks.iter().map(record).collect::<String>()))
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        self.file.write_all(text.as_bytes()).map_err(|error| Error::of_file(self.path, error))
    }
}

/// Without the byte order mark, Excel does not read the file as UTF-8.
fn heading() -> String {
    format!("\u{feff}{}\r\n", COLUMNS.join(","))
}

/// Only the file's name comes from the user.
fn record(mark: &Mark) -> String {
    let name = printable(&mark.file).replace('"', "\"\"");
    // A spreadsheet runs a cell that begins with one of these. With `./` it is still the path.
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let (prefix, numbers) = (if is_formula { "./" } else { "" }, mark.numbers.join(","));
    format!("\"{prefix}{name}\",{},{},{numbers},{}\r\n", mark.language, mark.code(), mark.hints)
}

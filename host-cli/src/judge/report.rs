//! The judge's report, for a person as it goes or for a script at the end.

use std::io::{self, Write as _};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use dungeon_cli::engine::engine_for;
use dungeon_cli::map::volume;
use serde_json::{Value, json};

use super::Options;
use super::finding::Finding;
use super::test::Test;
use super::verdict::{Trial, Verdict};
use crate::failure::Failure;
use crate::quote::printable;
use crate::show::{Scene, terminal};

const MIB: f64 = (1 << 20) as f64;
const MOST_LINE_BYTES: usize = 120;
const MOST_STDERR_LINES: usize = 8;
const MOST_CASES_DRAWN: usize = 3;

pub struct Report<'a> {
    options: &'a Options,
    tests: Vec<Value>,
    passed: usize,
}

impl<'a> Report<'a> {
    pub fn begin(options: &'a Options) -> Result<Self, Failure> {
        let report = Self { options, tests: Vec::new(), passed: 0 };
        let Options { seed, time_limit, memory_limit, .. } = options;
        report.say(&format!("seed {seed}, limits {time_limit:?} and {memory_limit} MiB"))?;
        Ok(report)
    }

    pub fn add(&mut self, test: &Test, trial: &Trial) -> Result<(), Failure> {
        let (seconds, mib) = (trial.time.as_secs_f64(), trial.memory as f64 / MIB);
        self.passed += usize::from(trial.verdict == Verdict::Accepted);
        self.tests.push(json!({
            "name": test.name,
            "verdict": trial.verdict.code(),
            "seconds": seconds,
            "memory_bytes": trial.memory,
            "notes": test.notes,
        }));
        let (style, code, name) =
            (style(trial.verdict), trial.verdict.code(), printable(&test.name));
        self.say(&format!("  {style}{code:3}{style:#} {seconds:6.3} s {mib:6.1} MiB  {name}"))?;
        test.notes.iter().try_for_each(|note| self.say(&format!("      note: {}", printable(note))))
    }

    /// `saved` is the file that holds the finding's input.
    pub fn end(self, finding: Option<&Finding>, saved: Option<&Path>) -> Result<Verdict, Failure> {
        let verdict = finding.map_or(Verdict::Accepted, |finding| finding.trial.verdict);
        let command = finding.and_then(|finding| finding.command(self.options, saved));
        if self.options.json {
            let report = json!({
                "verdict": verdict.code(),
                "seed": self.options.seed,
                "tests": self.tests,
                "failure": finding.map(|finding| as_json(finding, command)),
            });
            writeln!(io::stdout(), "{report}").map_err(Failure::output)?;
            return Ok(verdict);
        }
        let (style, code, passed) = (style(verdict), verdict.code(), self.passed);
        let summary = match finding {
            None => format!(": all {passed} test(s) passed"),
            Some(finding) => {
                self.say(&format!("\n{}\n", explain(finding, command).join("\n")))?;
                format!(" on {}; {passed} test(s) passed", printable(&finding.test.name))
            }
        };
        self.say(&format!("{style}{code}{style:#}{summary}")).map(|()| verdict)
    }

    fn say(&self, text: &str) -> Result<(), Failure> {
        if self.options.json {
            return Ok(());
        }
        writeln!(anstream::stdout(), "{text}").map_err(Failure::output)
    }
}

fn style(verdict: Verdict) -> Style {
    let colour = if verdict == Verdict::Accepted { AnsiColor::Green } else { AnsiColor::Red };
    colour.on_default().bold()
}

/// A line of output in quotes, with invisible bytes made visible.
pub fn shown(line: &Option<Vec<u8>>) -> String {
    match line {
        None => "nothing".to_owned(),
        Some(line) if line.len() > MOST_LINE_BYTES => {
            format!("\"{}\"…", printable(&line[..MOST_LINE_BYTES]))
        }
        Some(line) => format!("\"{}\"", printable(line)),
    }
}

fn explain(finding: &Finding, command: Option<String>) -> Vec<String> {
    let Finding { test, trial, shrunk, .. } = finding;
    let mut lines = vec![format!("Test {} failed.", printable(&test.name))];
    lines.extend(test.stresses.map(|stresses| format!("It stresses {stresses}.")));
    let maps = shrunk.as_deref().unwrap_or_default();
    if shrunk.is_some() {
        let cells: usize = maps.iter().map(|map| volume(map.size())).sum();
        lines.push(format!("The input shrinks to {} case(s) and {cells} cells.", maps.len()));
    } else if matches!(trial.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        lines.push("It is not shrunk: with clean text and our answers it did not fail so.".into());
    }
    lines.extend(finding.short_input().map(|input| format!("\n{input}")));
    lines.push(format!("What went wrong: {}.", trial.reason));
    if let (Verdict::WrongAnswer, Some(mismatch)) = (trial.verdict, &trial.mismatch) {
        lines.push(format!("  expected {}", shown(&mismatch.expected)));
        lines.push(format!("  actual   {}", shown(&mismatch.actual)));
    }
    let stderr: Vec<&[u8]> = trial.stderr.trim_ascii_end().split(|&byte| byte == b'\n').collect();
    if trial.verdict == Verdict::RuntimeError && !trial.stderr.is_empty() {
        let last = &stderr[stderr.len().saturating_sub(MOST_STDERR_LINES)..];
        lines.extend(last.iter().map(|line| format!("  stderr: {}", printable(line))));
    }
    if finding.short_input().is_some() {
        let hidden = maps.len().saturating_sub(MOST_CASES_DRAWN);
        for (case, map) in (1..).zip(maps).skip(hidden) {
            let picture = terminal::draw(&Scene::new(case, &mut *engine_for(map)));
            lines.push(format!("\n{}", picture.trim_end()));
        }
    }
    lines.push(match command {
        Some(command) => format!("\nTo see it again:\n  {command}"),
        None => "\nAdd --save FILE to get this input.".to_owned(),
    });
    lines
}

fn as_json(finding: &Finding, command: Option<String>) -> Value {
    let Finding { test, trial, input, shrunk } = finding;
    let text = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).into_owned();
    let mismatch = trial.mismatch.as_ref().filter(|_| trial.verdict == Verdict::WrongAnswer);
    json!({
        "test": test.name,
        "stresses": test.stresses,
        "reason": trial.reason,
        "shrunk_input": shrunk.is_some().then(|| text(input)),
        "case": mismatch.map(|mismatch| mismatch.case),
        "expected": mismatch.and_then(|mismatch| mismatch.expected.as_ref().map(text)),
        "actual": mismatch.and_then(|mismatch| mismatch.actual.as_ref().map(text)),
        "near_miss": mismatch.is_some_and(|mismatch| mismatch.is_near_miss()),
        "stderr": text(&trial.stderr),
        "command": command,
    })
}

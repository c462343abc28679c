//! The judge's report for a person.

use std::io::Write as _;

use anstyle::{AnsiColor, Style};
use dungeon_cli::draw::{Scene, text};
use dungeon_cli::dungeon::map::volume;
use dungeon_cli::error::Error;
use dungeon_cli::judge::{Event, Finding, Judgement, Settings, TestSummary, Verdict, shown};
use dungeon_cli::terminal::escape::printable;
use dungeon_cli::terminal::progress::Progress;

use crate::commands::output::terminal_width;

const MIB: f64 = (1 << 20) as f64;
const MOST_STDERR_LINES: usize = 8;
const MOST_CASES_DRAWN: usize = 3;

pub struct Report {
    /// Whether it shows only progress, because standard output is for JSON.
    is_quiet: bool,
    progress: Progress,
}

impl Report {
    pub fn begin(settings: &Settings, is_quiet: bool) -> Result<Self, Error> {
        let mut report = Self { is_quiet, progress: Progress::new("") };
        let Settings { seed, limits, .. } = settings;
        report.say(&format!(
            "seed {seed}, limits {:?} and {} MiB",
            limits.time,
            limits.memory >> 20
        ))?;
        Ok(report)
    }

    pub fn show(&mut self, event: Event<'_>) -> Result<(), Error> {
        match event {
            Event::Working(work) => self.progress.show(&printable(work)),
            Event::Tested(test) => self.add(test)?,
        }
        Ok(())
    }

    fn add(&mut self, test: &TestSummary) -> Result<(), Error> {
        let (seconds, mib) = (test.time.as_secs_f64(), test.memory as f64 / MIB);
        let (style, code, name) = (style(test.verdict), test.verdict.code(), printable(&test.name));
        self.say(&format!("  {style}{code:3}{style:#} {seconds:6.3} s {mib:6.1} MiB  {name}"))?;
        test.notes.iter().try_for_each(|note| self.say(&format!("      note: {}", printable(note))))
    }

    pub fn end(mut self, judgement: &Judgement, command: Option<String>) -> Result<(), Error> {
        let (verdict, passed) = (judgement.verdict(), judgement.passed());
        let summary = match &judgement.finding {
            None => format!(": all {passed} test(s) passed"),
            Some(finding) => {
                self.say(&format!("\n{}\n", explain(finding, command).join("\n")))?;
                format!(" on {}; {passed} test(s) passed", printable(&finding.test.name))
            }
        };
        let style = style(verdict);
        self.say(&format!("{style}{}{style:#}{summary}", verdict.code()))
    }

    fn say(&mut self, text: &str) -> Result<(), Error> {
        self.progress.show("");
        if self.is_quiet {
            return Ok(());
        }
        writeln!(anstream::stdout(), "{text}").map_err(Error::output)
    }
}

fn style(verdict: Verdict) -> Style {
    let colour = if verdict == Verdict::Accepted { AnsiColor::Green } else { AnsiColor::Red };
    colour.on_default().bold()
}

fn explain(finding: &Finding, command: Option<String>) -> Vec<String> {
    let Finding { test, result, shrunk, .. } = finding;
    let mut lines = vec![format!("Test {} failed.", printable(&test.name))];
    lines.extend(test.stresses.map(|stresses| format!("It stresses {stresses}.")));
    let maps = shrunk.as_deref().unwrap_or_default();
    if shrunk.is_some() {
        let cells: usize = maps.iter().map(|map| volume(map.size())).sum();
        lines.push(format!("The input shrinks to {} case(s) and {cells} cells.", maps.len()));
    } else if matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        lines.push(
            "It is not made smaller: the failure did not happen again on clean input.".into(),
        );
    }
    lines.extend(finding.short_input().map(|input| format!("\n{input}")));
    lines.push(format!("What went wrong: {}.", result.reason));
    if let (Verdict::WrongAnswer, Some(mismatch)) = (result.verdict, &result.mismatch) {
        lines.push(format!("  expected {}", shown(&mismatch.expected)));
        lines.push(format!("  actual   {}", shown(&mismatch.actual)));
    }
    let stderr: Vec<&[u8]> = result.stderr.trim_ascii_end().split(|&byte| byte == b'\n').collect();
    if result.verdict == Verdict::RuntimeError && !result.stderr.is_empty() {
        let last = &stderr[stderr.len().saturating_sub(MOST_STDERR_LINES)..];
        lines.extend(last.iter().map(|line| format!("  stderr: {}", printable(line))));
    }
    if finding.short_input().is_some() {
        let hidden = maps.len().saturating_sub(MOST_CASES_DRAWN);
        for (case, map) in (1..).zip(maps).skip(hidden) {
            let picture = text::draw(&Scene::new(case, map.clone()), terminal_width());
            lines.push(format!("\n{}", picture.trim_end()));
        }
    }
    lines.push(match command {
        Some(command) => format!("\nTo see it again:\n  {command}"),
        None => "\nAdd --save FILE to get this input.".to_owned(),
    });
    lines
}

//! Runs one program on one test at a time, and gives each run its verdict.

use std::io::{self, Read as _, Write as _};
use std::process::Stdio;
use std::time::Duration;

use dungeon_host::dungeon::map::{Map, batch_text};
use dungeon_host::error::Error;

use crate::compare::{Mismatch, compare};
use crate::process::{Exit, Job, LimitExceeded, Limits, Program, Run, Supervisor};
use crate::source::Language;
use crate::test::{Test, answers};
use crate::verdict::{TestResult, Verdict};

/// Output that is this much longer than it should be exceeds the output limit.
const SPARE_OUTPUT: usize = 1 << 20;

/// A time is near the limit if it differs from it by less than this part of the limit.
const NEAR_THE_LIMIT: f64 = 0.25;
const MOST_NARROW_TRIES: usize = 3;

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub supervisor: &'a Supervisor,
    pub program: &'a Program,
    pub limits: Limits,
    pub exact: bool,
    pub language: Option<&'static Language>,
}

impl Runner<'_> {
    pub fn short_run(&self) -> Duration {
        self.language.map_or(Language::SHORT_RUN, |language| language.short_run)
    }

    pub fn with_time_limit(self, time: Duration) -> Self {
        Self { limits: Limits { time, ..self.limits }, ..self }
    }

    /// For a run of `run_for_verdict`: whether another one might be on the other side of the limit.
    pub fn is_near_the_limit(&self, time: Duration) -> bool {
        time.abs_diff(self.limits.time) <= self.limits.time.mul_f64(NEAR_THE_LIMIT)
    }

    /// Runs a narrow TLE again, because the same work does not always take the same time.
    pub fn run_for_verdict(&self, test: &Test) -> Result<TestResult, Error> {
        let overtime = self.limits.time.mul_f64(NEAR_THE_LIMIT);
        let patient = Self { limits: Limits { overtime, ..self.limits }, ..*self };
        let mut best = patient.run(test)?;
        for _ in 1..MOST_NARROW_TRIES {
            if best.verdict == Verdict::TimeLimit && self.is_near_the_limit(best.time) {
                best = std::cmp::min_by_key(best, patient.run(test)?, |result| result.time);
            }
        }
        Ok(best)
    }

    pub fn run(&self, test: &Test) -> Result<TestResult, Error> {
        self.run_with(test.open()?.into(), &test.expected)
    }

    /// Also says whether the program has read any of its input. The rest stays in the pipe, which
    /// must have room for all of `maps`.
    pub fn run_through_pipe(&self, maps: &[Map]) -> Result<(TestResult, bool), Error> {
        let no_pipe = |cause| Error::machine("cannot use a pipe", cause);
        let text = batch_text(maps);
        let (mut reader, mut writer) = io::pipe().map_err(no_pipe)?;
        writer.write_all(text.as_bytes()).map_err(no_pipe)?;
        drop(writer);
        let input = reader.try_clone().map_err(no_pipe)?;
        let result = self.run_with(input.into(), &answers(maps))?;
        let mut unread = String::new();
        reader.read_to_string(&mut unread).map_err(no_pipe)?;
        Ok((result, unread != text))
    }

    pub fn run_with(&self, input: Stdio, expected: &[u8]) -> Result<TestResult, Error> {
        let most_output = 2 * expected.len() + SPARE_OUTPUT;
        let job = Job { program: self.program, input, limits: self.limits, most_output };
        let run = self.supervisor.run(job)?;
        let mismatch = if cfg!(windows) {
            // Text mode turns each LF that a program prints into CRLF.
            compare(&with_lf(expected), &with_lf(&run.stdout), self.exact)
        } else {
            compare(expected, &run.stdout, self.exact)
        };
        // Java's exit code is 0 if the heap was full in another thread than the first. A batch
        // with no case has no answer to miss, and the hints must see the full heap there too.
        let may_have_failed =
            run.exit != Exit::Code(0) || mismatch.is_some() || expected.is_empty();
        let (verdict, reason) = if may_have_failed && self.has_filled_its_heap(&run) {
            (Verdict::MemoryLimit, "its heap is full; the heap gets half of the memory".to_owned())
        } else {
            self.verdict_and_reason(&run.exit, mismatch.as_ref())
        };
        let Run { exit, time, waited, memory, stdout, stderr } = run;
        Ok(TestResult { verdict, exit, time, waited, memory, reason, mismatch, stdout, stderr })
    }

    fn has_filled_its_heap(&self, run: &Run) -> bool {
        let phrases = self.language.map(|language| language.phrases.full_heap).unwrap_or_default();
        let stderr = String::from_utf8_lossy(&run.stderr);
        phrases.iter().any(|phrase| stderr.contains(phrase))
    }

    fn verdict_and_reason(&self, exit: &Exit, mismatch: Option<&Mismatch>) -> (Verdict, String) {
        match (exit, mismatch) {
            (Exit::Code(0), None) => (Verdict::Accepted, String::new()),
            (Exit::Code(0), Some(mismatch)) => (Verdict::WrongAnswer, mismatch.reason()),
            (Exit::Code(code), _) => (Verdict::RuntimeError, format!("it exited with code {code}")),
            (Exit::Crash(reason), _) => (Verdict::RuntimeError, reason.clone()),
            (&Exit::Exceeded(limit), _) => (verdict_for(limit), self.limits.explain(limit)),
        }
    }
}

fn with_lf(text: &[u8]) -> Vec<u8> {
    let is_kept = |&index: &usize| !text[index..].starts_with(b"\r\n");
    (0..text.len()).filter(is_kept).map(|index| text[index]).collect()
}

fn verdict_for(limit: LimitExceeded) -> Verdict {
    match limit {
        LimitExceeded::Time | LimitExceeded::Waiting => Verdict::TimeLimit,
        LimitExceeded::Memory => Verdict::MemoryLimit,
        LimitExceeded::Output | LimitExceeded::Files => Verdict::OutputLimit,
        LimitExceeded::Processes => Verdict::RuntimeError,
    }
}

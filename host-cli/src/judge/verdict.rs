//! The verdict on one run of a test.

use std::process::Stdio;
use std::time::Duration;

use super::compare::{Mismatch, compare};
use super::process::{Exit, Job, LimitExceeded, Limits, Program, Run, Supervisor};
use super::test::Test;
use crate::error::Error;

/// Output that is this much longer than it should be exceeds the output limit.
const SPARE_OUTPUT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
    /// A test could not be read, or the machine failed. It says nothing about the program.
    JudgeError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RTE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
        }
    }
}

/// One run of one test.
#[derive(Clone)]
pub struct TestResult {
    pub verdict: Verdict,
    pub time: Duration,
    /// The peak of its memory, in bytes.
    pub memory: u64,
    /// Why it failed, as a phrase.
    pub reason: String,
    /// The first line of output that is wrong or missing, whatever the verdict.
    pub mismatch: Option<Mismatch>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl TestResult {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// Runs one program on one test at a time.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub supervisor: &'a Supervisor,
    pub program: &'a Program,
    pub limits: Limits,
    pub exact: bool,
    /// What the program's runtime prints when its heap is full.
    pub out_of_memory: Option<&'static str>,
}

impl Runner<'_> {
    pub fn run(&self, test: &Test) -> Result<TestResult, Error> {
        self.run_with(test.open()?.into(), &test.expected)
    }

    pub fn run_with(&self, input: Stdio, expected: &[u8]) -> Result<TestResult, Error> {
        let Self { supervisor, program, limits, exact, out_of_memory } = *self;
        let most_output = 2 * expected.len() + SPARE_OUTPUT;
        let run = supervisor.run(Job { program, input, limits, most_output })?;
        let mismatch = if cfg!(windows) {
            // Text mode turns each LF that a program prints into CRLF.
            compare(&with_lf(expected), &with_lf(&run.stdout), exact)
        } else {
            compare(expected, &run.stdout, exact)
        };
        let is_heap_full = |words| String::from_utf8_lossy(&run.stderr).contains(words);
        let (verdict, reason) = match run.exit {
            _ if run.exit != Exit::Code(0) && out_of_memory.is_some_and(is_heap_full) => (
                Verdict::MemoryLimit,
                "its heap is full; the heap gets half of the memory".to_owned(),
            ),
            Exit::Exceeded(limit) => (verdict_for(limit), limits.explain(limit)),
            Exit::Crash(reason) => (Verdict::RuntimeError, reason),
            Exit::Code(code) if code != 0 => {
                (Verdict::RuntimeError, format!("it exited with code {code}"))
            }
            Exit::Code(_) => match &mismatch {
                Some(mismatch) => (Verdict::WrongAnswer, mismatch.reason()),
                None => (Verdict::Accepted, String::new()),
            },
        };
        let Run { time, memory, stdout, stderr, .. } = run;
        Ok(TestResult { verdict, time, memory, reason, mismatch, stdout, stderr })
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

//! The verdict on one run of a test.

use std::time::Duration;

use super::compare::{Mismatch, compare};
use super::process::{Exit, Job, LimitExceeded, Limits, Program, Supervisor};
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
        }
    }
}

/// One run of one test.
pub struct TestResult {
    pub verdict: Verdict,
    pub time: Duration,
    /// The peak, in bytes.
    pub memory: u64,
    /// Why it failed, as a phrase.
    pub reason: String,
    /// The first line of output that is wrong or missing, whatever the verdict.
    pub mismatch: Option<Mismatch>,
    /// The end of the program's standard error.
    pub stderr: Vec<u8>,
}

/// Runs one program on one test at a time.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub supervisor: &'a Supervisor,
    pub program: &'a Program,
    pub limits: Limits,
    pub exact: bool,
}

impl Runner<'_> {
    pub fn run(&self, test: &Test) -> Result<TestResult, Error> {
        let Self { supervisor, program, limits, exact } = *self;
        let most_output = 2 * test.expected.len() + SPARE_OUTPUT;
        let run = supervisor.run(Job { program, input: test.open()?, limits, most_output })?;
        let mismatch = compare(&test.expected, &run.stdout, exact);
        let (verdict, reason) = match run.exit {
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
        let (time, memory, stderr) = (run.time, run.memory, run.stderr);
        Ok(TestResult { verdict, time, memory, reason, mismatch, stderr })
    }
}

fn verdict_for(limit: LimitExceeded) -> Verdict {
    match limit {
        LimitExceeded::Time | LimitExceeded::Waiting => Verdict::TimeLimit,
        LimitExceeded::Memory => Verdict::MemoryLimit,
        LimitExceeded::Output => Verdict::OutputLimit,
        LimitExceeded::Processes => Verdict::RuntimeError,
    }
}

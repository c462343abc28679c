//! The verdict on one run of a test.

use std::os::unix::process::ExitStatusExt as _;
use std::time::Duration;

use nix::sys::signal::Signal;

use super::compare::{Mismatch, compare};
use super::runner::{Excess, Runner};
use super::test::Test;
use crate::failure::Failure;

/// Output that is this much longer than it should be is a flood.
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
pub struct Trial {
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

pub struct Judge {
    runner: Runner,
    exact: bool,
}

impl Judge {
    pub fn new(runner: Runner, exact: bool) -> Self {
        Self { runner, exact }
    }

    pub fn run(&mut self, test: &Test) -> Result<Trial, Failure> {
        let run = self.runner.run(test.open()?, 2 * test.expected.len() + SPARE_OUTPUT)?;
        let mismatch = compare(&test.expected, &run.stdout, self.exact);
        let (verdict, reason) = match (run.excess, run.status.signal(), run.status.code()) {
            (Some(excess), ..) => (verdict_for(excess), self.runner.explain(excess)),
            (_, Some(signal), _) => (Verdict::RuntimeError, explain_signal(signal)),
            (.., Some(code @ 1..)) => {
                (Verdict::RuntimeError, format!("it exited with code {code}"))
            }
            _ => match &mismatch {
                Some(mismatch) => (Verdict::WrongAnswer, mismatch.reason()),
                None => (Verdict::Accepted, String::new()),
            },
        };
        let (time, memory, stderr) = (run.time, run.memory, run.stderr);
        Ok(Trial { verdict, time, memory, reason, mismatch, stderr })
    }
}

fn verdict_for(excess: Excess) -> Verdict {
    match excess {
        Excess::Time | Excess::Waiting => Verdict::TimeLimit,
        Excess::Memory => Verdict::MemoryLimit,
        Excess::Output => Verdict::OutputLimit,
        Excess::Processes => Verdict::RuntimeError,
    }
}

fn explain_signal(number: i32) -> String {
    match Signal::try_from(number) {
        Ok(signal @ (Signal::SIGSEGV | Signal::SIGBUS)) => {
            format!("it died of {signal}: often an index out of bounds, or recursion too deep")
        }
        Ok(signal) => format!("it died of {signal}"),
        Err(_) => format!("it died of signal {number}"),
    }
}

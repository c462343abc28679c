//! The verdict on one run of a test.

use std::time::Duration;

use crate::compare::Mismatch;
use crate::process::{Exit, NOT_LOADED, STACK_OVERFLOW};
use crate::source::Phrases;

/// What Linux and macOS print when a library is missing or too old.
const LOADER_ERRORS: [&str; 4] = [
    "error while loading shared libraries",
    "not found (required by",
    "]: Library not loaded",
    "]: Symbol not found",
];

const NO_DEV_STDIN: &str = "the solution opens /dev/stdin, which Windows does not have; judge it on \
    Linux or macOS, or let it read standard input in another way";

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
    pub exit: Exit,
    pub time: Duration,
    pub waited: Duration,
    /// The peak of its memory, in bytes.
    pub memory: u64,
    /// Why the run failed, as a phrase.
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

    pub fn has_traceback(&self) -> bool {
        let stderr = String::from_utf8_lossy(&self.stderr);
        Phrases::are_in(&stderr, |phrases| phrases.traceback)
    }

    /// Why the run has failed, if the program could not have done better on this computer.
    pub fn fault_of_the_computer(&self) -> Option<&'static str> {
        let stderr = String::from_utf8_lossy(&self.stderr).replace('\\', "/");
        let misses_stdin =
            |line: &str| line.contains("/dev/stdin") && tells_of_a_missing_file(line);
        let is_not_loaded = self.exit == Exit::Crash(NOT_LOADED.to_owned())
            || LOADER_ERRORS.iter().any(|words| stderr.contains(words));
        if self.is_accepted() {
            None
        } else if is_not_loaded {
            Some(NOT_LOADED)
        } else {
            (cfg!(windows) && stderr.lines().any(misses_stdin)).then_some(NO_DEV_STDIN)
        }
    }

    /// Whether a runtime, or Windows, says that the stack is full.
    pub fn has_filled_its_stack(&self) -> bool {
        let said = format!("{}\n{}", self.reason, String::from_utf8_lossy(&self.stderr));
        let says_so =
            said.contains(STACK_OVERFLOW) || Phrases::are_in(&said, |phrases| phrases.full_stack);
        !self.is_accepted() && says_so
    }

    /// Whether the program chose to end, with any exit code. It neither crashed nor was stopped.
    pub fn has_ended_itself(&self) -> bool {
        matches!(self.exit, Exit::Code(code) if code == 0 || !self.has_traceback())
    }

    pub fn has_run_out(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }
}

pub fn tells_of_a_missing_file(stderr: &str) -> bool {
    Phrases::are_in(stderr, |phrases| phrases.missing_file)
}

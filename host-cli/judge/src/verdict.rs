//! The verdict on one run of a test.

use std::io::{self, Read as _, Write as _};
use std::process::Stdio;
use std::time::Duration;

use dungeon_host::dungeon::map::{Map, batch_text};
use dungeon_host::error::Error;

use super::compare::{Mismatch, compare};
use super::process::{
    Exit, Job, LimitExceeded, Limits, NOT_LOADED, Program, Run, STACK_OVERFLOW, Supervisor,
};
use super::source::Language;
use super::test::{Test, answers};

/// Output that is this much longer than it should be exceeds the output limit.
const SPARE_OUTPUT: usize = 1 << 20;

/// A time is near the limit if it differs from it by less than this part of the limit.
const NEAR_THE_LIMIT: f64 = 0.25;
const MOST_NARROW_TRIES: usize = 3;

/// Python, Java, Node and Rust print one of these with an error that was thrown.
const TRACEBACKS: [&str; 4] = ["Traceback (most recent", "\n\tat ", "\n    at ", "panicked at"];

/// What Python, Java and Node say when the stack is full, and then what Rust and Windows say.
const FULL_STACKS: [&str; 5] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size exceeded",
    "has overflowed its stack",
    STACK_OVERFLOW,
];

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
        TRACEBACKS.iter().any(|words| stderr.contains(words))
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
        !self.is_accepted() && FULL_STACKS.iter().any(|words| said.contains(words))
    }

    /// Whether the program chose to end, with any exit code. It neither crashed nor was stopped.
    pub fn has_ended_itself(&self) -> bool {
        matches!(self.exit, Exit::Code(code) if code == 0 || !self.has_traceback())
    }

    pub fn has_run_out(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }
}

/// Runs one program on one test at a time.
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
        let no_pipe = |error| Error::of("cannot use a pipe", error);
        let ((mut reader, mut writer), text) = (io::pipe().map_err(no_pipe)?, batch_text(maps));
        writer.write_all(text.as_bytes()).map_err(no_pipe)?;
        drop(writer);
        let result = self.run_with(reader.try_clone().map_err(no_pipe)?.into(), &answers(maps))?;
        let mut unread = String::new();
        reader.read_to_string(&mut unread).map_err(no_pipe)?;
        Ok((result, unread != text))
    }

    pub fn run_with(&self, input: Stdio, expected: &[u8]) -> Result<TestResult, Error> {
        let Self { supervisor, program, limits, exact, language } = *self;
        let out_of_memory = language.and_then(|language| language.out_of_memory);
        let most_output = 2 * expected.len() + SPARE_OUTPUT;
        let run = supervisor.run(Job { program, input, limits, most_output })?;
        let mismatch = if cfg!(windows) {
            // Text mode turns each LF that a program prints into CRLF.
            compare(&with_lf(expected), &with_lf(&run.stdout), exact)
        } else {
            compare(expected, &run.stdout, exact)
        };
        let is_heap_full = |words| String::from_utf8_lossy(&run.stderr).contains(words);
        // Java's exit code is 0 if the heap was full in another thread than the first. A batch
        // with no case has no answer to miss, and the hints must see the full heap there too.
        let has_failed = run.exit != Exit::Code(0) || mismatch.is_some() || expected.is_empty();
        let (verdict, reason) = match run.exit.clone() {
            _ if has_failed && out_of_memory.is_some_and(is_heap_full) => (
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
        let Run { exit, time, waited, memory, stdout, stderr } = run;
        Ok(TestResult { verdict, exit, time, waited, memory, reason, mismatch, stdout, stderr })
    }
}

pub fn tells_of_a_missing_file(stderr: &str) -> bool {
    let signs = ["No such file", "NoSuchFile", "ENOENT", "NotFound"];
    signs.iter().any(|words| stderr.contains(words)) && !stderr.contains("ModuleNotFound")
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

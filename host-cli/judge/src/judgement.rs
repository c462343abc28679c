//! All that the judge has found out about one solution.

use std::time::Duration;

use crate::source::Language;
use crate::{Finding, Hint, Verdict};

pub struct TestSummary {
    pub name: String,
    pub verdict: Verdict,
    pub time: Duration,
    /// The peak of its memory, in bytes.
    pub memory: u64,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Judgement {
    /// What has kept the judge from its work, so that there is no verdict on the solution.
    pub fault: Option<String>,
    /// Why a failure may come from how the judge has put a student's files together.
    pub doubt: Option<String>,
    /// The language in which a source file was built. Its ending may allow two.
    pub language: Option<&'static Language>,
    /// If there are any, no test has run.
    pub build_errors: Option<String>,
    /// The tests that ran.
    pub tests: Vec<TestSummary>,
    /// What is known about the first failure.
    pub finding: Option<Finding>,
    /// The useful part of that failure's standard error, with the user's names for the files.
    pub stderr: String,
    pub hints: Vec<Hint>,
    /// What else the user should know.
    pub notes: Vec<String>,
    /// This one is apart from the others, because another run may not have it.
    pub note_on_time: Option<String>,
}

impl Judgement {
    /// The judgement of a solution that could not be judged.
    pub fn of_fault(fault: &str) -> Self {
        Self { notes: vec![fault.to_owned()], fault: Some(fault.to_owned()), ..Self::default() }
    }

    pub fn all_notes(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().chain(&self.note_on_time)
    }

    pub fn verdict(&self) -> Verdict {
        if self.fault.is_some() {
            Verdict::JudgeError
        } else if self.build_errors.is_some() {
            Verdict::CompileError
        } else if let Some(finding) = &self.finding {
            finding.result().verdict
        } else if self.passed() < self.tests.len() {
            // No test has failed, so the others could not be read.
            Verdict::JudgeError
        } else {
            Verdict::Accepted
        }
    }

    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Verdict::Accepted).count()
    }
}

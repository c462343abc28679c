//! Runs a program on tests, gives the verdict, and explains the first failure.

mod compare;
mod finding;
pub mod folder;
pub mod process;
mod shrink;
pub mod suite;
mod test;
mod verdict;

use std::time::Duration;

pub use compare::shown;
pub use finding::Finding;
use process::{Limits, Program, Supervisor};
pub use test::Test;
use verdict::Runner;
pub use verdict::Verdict;

use crate::error::Error;

/// Tests are made or loaded one at a time, as they are needed.
pub type Tests = Box<dyn Iterator<Item = Result<Test, Error>>>;

#[derive(Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    /// Whether blank space in the output has to be right too.
    pub exact: bool,
    /// For the dungeons that the judge makes.
    pub seed: u64,
    pub max_side: usize,
    /// Whether the tests after the first failure run too.
    pub keep_going: bool,
}

/// What the caller can show while it waits.
pub enum Event<'a> {
    Working(&'a str),
    Tested(&'a TestSummary),
}

pub struct TestSummary {
    pub name: String,
    pub verdict: Verdict,
    pub time: Duration,
    /// The peak, in bytes.
    pub memory: u64,
    pub notes: Vec<String>,
}

pub struct Judgement {
    /// Those that ran.
    pub tests: Vec<TestSummary>,
    /// About the first failure.
    pub finding: Option<Finding>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        self.finding.as_ref().map_or(Verdict::Accepted, |finding| finding.result.verdict)
    }

    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Verdict::Accepted).count()
    }
}

pub fn judge(
    supervisor: &Supervisor,
    program: &Program,
    tests: Tests,
    settings: &Settings,
    observe: &mut dyn FnMut(Event<'_>) -> Result<(), Error>,
) -> Result<Judgement, Error> {
    let runner = Runner { supervisor, program, limits: settings.limits, exact: settings.exact };
    let (mut summaries, mut first_failure) = (Vec::new(), None);
    for test in tests {
        let test = test?;
        observe(Event::Working(&format!("running {}", test.name)))?;
        let result = runner.run(&test)?;
        let (name, notes) = (test.name.clone(), test.notes.clone());
        let (verdict, time, memory) = (result.verdict, result.time, result.memory);
        let summary = TestSummary { name, verdict, time, memory, notes };
        observe(Event::Tested(&summary))?;
        summaries.push(summary);
        if verdict != Verdict::Accepted {
            first_failure.get_or_insert((test, result));
            if !settings.keep_going {
                break;
            }
        }
    }
    observe(Event::Working("looking for the cause"))?;
    let finding = first_failure
        .map(|(test, result)| Finding::investigate(test, result, &runner, settings))
        .transpose()?;
    observe(Event::Working(""))?;
    Ok(Judgement { tests: summaries, finding })
}

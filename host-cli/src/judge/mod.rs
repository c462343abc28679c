//! Runs a program on tests, gives the verdict, and explains the first failure.

mod compare;
mod export;
mod finding;
pub mod folder;
mod hints;
pub mod process;
pub mod sanitizer;
mod shrink;
pub mod source;
pub mod suite;
mod test;
mod verdict;

use std::time::Duration;

pub use compare::shown;
pub use export::export;
use finding::note_on_format;
pub use finding::{Finding, Shrunk};
pub use hints::Hint;
use process::{Limits, Program, Supervisor};
use source::{Built, Source, mistakes};
pub use test::{Input, Test};
use verdict::Runner;
pub use verdict::Verdict;

use crate::error::Error;

/// Tests are made or loaded one at a time, as they are needed.
pub type Tests = Box<dyn Iterator<Item = Result<Test, BadTest>>>;

/// A test that cannot be read.
pub struct BadTest {
    name: String,
    error: Error,
}

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    Program(&'a Program),
    Source(&'a Source<'a>),
}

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

#[derive(Default)]
pub struct Judgement {
    /// If there are any, no test has run.
    pub build_errors: Option<String>,
    /// Those that ran.
    pub tests: Vec<TestSummary>,
    /// About the first failure.
    pub finding: Option<Finding>,
    pub hints: Vec<Hint>,
    /// What else the user should know.
    pub notes: Vec<String>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match &self.finding {
            _ if self.build_errors.is_some() => Verdict::CompileError,
            Some(finding) => finding.result().verdict,
            None if self.passed() < self.tests.len() => Verdict::JudgeError,
            None => Verdict::Accepted,
        }
    }

    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Verdict::Accepted).count()
    }
}

type Observer<'a> = &'a mut dyn FnMut(Event<'_>) -> Result<(), Error>;

/// `tests` is called again for the build with sanitizers.
pub fn judge(
    supervisor: &Supervisor,
    solution: Solution<'_>,
    tests: &dyn Fn() -> Tests,
    settings: &Settings,
    observe: Observer<'_>,
) -> Result<Judgement, Error> {
    let mut judgement = Judgement::default();
    let built: Built;
    let (program, source) = match solution {
        Solution::Program(program) => (program, None),
        Solution::Source(source) => {
            observe(Event::Working("building"))?;
            built = match source.build()? {
                Ok(built) => built,
                Err(errors) => return Ok(Judgement { build_errors: Some(errors), ..judgement }),
            };
            judgement.notes.extend(built.note.clone());
            (&built.program, Some((source, &built)))
        }
    };
    let out_of_memory = source.and_then(|(source, _)| source.language.out_of_memory);
    let Settings { limits, exact, .. } = *settings;
    let runner = Runner { supervisor, program, limits, exact, out_of_memory };
    let first_failure = run_tests(&runner, tests(), settings, &mut judgement.tests, observe)?;

    observe(Event::Working("looking for bugs"))?;
    if let Some((test, result)) = first_failure {
        if source.is_none() {
            let mistake = mistakes::better_command_after(&program.command, &result.stderr);
            mistake.map_or(Ok(()), |message| Err(Error::Usage(message)))?;
            if matches!(result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
                judgement.notes.extend(mistakes::limits_advice(&program.command));
            }
        }
        judgement.finding = Some(Finding::investigate(test, result, &runner, settings)?);
    }
    judgement.hints = hints::find(&runner, source, judgement.finding.as_ref(), tests, settings)?;
    Ok(judgement)
}

/// Gives the first failure.
fn run_tests(
    runner: &Runner,
    tests: Tests,
    settings: &Settings,
    summaries: &mut Vec<TestSummary>,
    observe: Observer<'_>,
) -> Result<Option<(Test, verdict::TestResult)>, Error> {
    let mut first_failure = None;
    for test in tests {
        let summary = match test {
            Err(BadTest { name, error }) => {
                let notes = vec![error.message().to_owned()];
                TestSummary {
                    name,
                    verdict: Verdict::JudgeError,
                    time: Duration::ZERO,
                    memory: 0,
                    notes,
                }
            }
            Ok(test) => {
                observe(Event::Working(&format!("running {}", test.name)))?;
                let result = runner.run(&test)?;
                let (name, mut notes) = (test.name.clone(), test.notes.clone());
                let (verdict, time, memory) = (result.verdict, result.time, result.memory);
                if !result.is_accepted() {
                    if matches!(test.input, Input::File(_)) {
                        notes.extend(note_on_format(&test, runner)?);
                    }
                    first_failure.get_or_insert((test, result));
                }
                TestSummary { name, verdict, time, memory, notes }
            }
        };
        observe(Event::Tested(&summary))?;
        summaries.push(summary);
        if first_failure.is_some() && !settings.keep_going {
            break;
        }
    }
    Ok(first_failure)
}

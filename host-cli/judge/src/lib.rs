//! Runs a program on tests, gives the verdict, and explains the first failure.
//! Only the `dungeon` program uses this crate. It is not a public API.

#![doc(hidden)]

mod budget;
mod compare;
mod export;
pub mod files;
mod finding;
pub mod folder;
mod hints;
mod load;
mod lock;
mod meaning;
pub mod process;
mod sanitizer;
mod shrink;
pub mod source;
mod steady;
pub mod suite;
mod test;
mod verdict;

use std::time::Duration;

pub use compare::shown;
use dungeon_host::error::Error;
pub use export::export;
use finding::Failure;
pub use finding::{Finding, Shrunk};
pub use hints::Hint;
pub use load::load_tests;
use process::{Exit, LimitExceeded, Limits, Program, Supervisor};
use source::{Built, Language, NotBuilt, Source, Submission, Tools, node};
pub use test::{BadTest, Input, Test, Tests};
use verdict::Runner;
pub use verdict::Verdict;

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    Program(&'a Program),
    Source { submission: &'a Submission, tools: &'a Tools },
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    /// Whether blank space in the output has to be right too.
    pub exact: bool,
    /// The seed of the dungeons that the judge makes.
    pub seed: u64,
    pub max_side: usize,
    /// Whether the tests after the first failure run too.
    pub keep_going: bool,
}

/// What the caller can show while it waits.
pub enum Event<'a> {
    Working(&'a str),
    Tested(&'a TestSummary),
    /// The first failure is about to be explained.
    Failed {
        stderr: &'a [u8],
    },
}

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
    /// What went wrong with the machine, so that there is no verdict on the solution.
    pub fault: Option<String>,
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
        match &self.finding {
            _ if self.fault.is_some() => Verdict::JudgeError,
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

/// Fails only for wrong usage, or if `observe` asks it to stop. A fault of the machine is JE.
pub fn judge(
    supervisor: &Supervisor,
    solution: Solution<'_>,
    tests: &Tests,
    settings: &Settings,
    observe: Observer<'_>,
) -> Result<Judgement, Error> {
    match build_and_test(supervisor, solution, tests, settings, observe) {
        Err(Error::Failed(fault)) => Ok(Judgement::of_fault(&fault)),
        judged => judged,
    }
}

fn build_and_test(
    supervisor: &Supervisor,
    solution: Solution<'_>,
    tests: &Tests,
    settings: &Settings,
    observe: Observer<'_>,
) -> Result<Judgement, Error> {
    let Settings { limits, exact, .. } = *settings;
    let mut judgement = Judgement::default();
    let (source, built): (Source<'_>, Built);
    let (folder, command);
    let (program, source) = match solution {
        Solution::Program(program) => {
            folder = supervisor.temporary_folder()?;
            command = node::with_script(program, folder.path())?;
            (&command, None)
        }
        Solution::Source { submission, tools } => {
            observe(Event::Working("building"))?;
            let outcome;
            (source, outcome) = Source::build(submission, limits, tools, supervisor)?;
            judgement.language = Some(source.language);
            built = match outcome {
                Ok(built) => built,
                Err(NotBuilt { errors, note, .. }) => {
                    source.prove_the_tools()?;
                    judgement.notes.extend(source.note_on_dialect(&errors, false));
                    judgement.notes.extend(note);
                    return Ok(Judgement { build_errors: Some(errors), ..judgement });
                }
            };
            judgement.notes.extend(built.note.clone());
            (&built.program, Some((&source, &built)))
        }
    };
    let runner = Runner { supervisor, program, limits, exact, language: judgement.language };
    let first_failure = run_tests(&runner, tests, settings, &mut judgement.tests, observe)?;
    judgement.note_on_time = note_on_time(&runner, &judgement.tests);

    observe(Event::Working("looking for bugs"))?;
    if let Some(failure) = first_failure {
        if let Some((source, _)) = source {
            source.prove_the_tools()?;
        }
        observe(Event::Failed { stderr: &failure.result.stderr })?;
        let finding = judgement.finding.insert(Finding::investigate(failure, &runner, settings)?);
        judgement.stderr = finding.stderr_excerpt(source.map(|(source, _)| &source.copies));
        let result = finding.result();
        let is_silent = result.verdict == Verdict::WrongAnswer && result.stdout.is_empty();
        let stderr = String::from_utf8_lossy(&result.stderr);
        if let Some(note) =
            source.and_then(|(source, _)| source.note_on_dialect(&stderr, is_silent))
        {
            // That is the cause, and a hint would point somewhere else.
            judgement.notes.push(note);
            return Ok(judgement);
        }
    }
    match hints::find(&runner, source, judgement.finding.as_ref(), tests, settings) {
        Err(Error::Failed(fault)) => judgement.notes.push(format!("there are no hints: {fault}")),
        hints => judgement.hints = hints?,
    }
    Ok(judgement)
}

fn note_on_time(runner: &Runner<'_>, tests: &[TestSummary]) -> Option<String> {
    let near = tests.iter().filter(|test| runner.is_near_the_limit(test.time));
    let TestSummary { name, time, .. } = near.max_by_key(|test| test.time)?;
    Some(format!(
        "the test {name} took {:.2} s, which is near the limit; another run or another computer \
         may give another verdict",
        time.as_secs_f64()
    ))
}

/// Gives the first failure.
fn run_tests<'a>(
    runner: &Runner,
    tests: &'a Tests,
    settings: &Settings,
    summaries: &mut Vec<TestSummary>,
    observe: Observer<'_>,
) -> Result<Option<Failure<'a>>, Error> {
    let (mut first_failure, mut has_waited) = (None, false);
    for test in tests.iter() {
        let summary = match test {
            Err(BadTest { name, problem }) => {
                let (name, notes) = (name.clone(), vec![problem.clone()]);
                let (verdict, time) = (Verdict::JudgeError, Duration::ZERO);
                TestSummary { name, verdict, time, memory: 0, notes }
            }
            Ok(test) => {
                observe(Event::Working(&format!("running {}", test.name)))?;
                let mut result = runner.run_for_verdict(test)?;
                // macOS scans each new program before its first run, one program at a time.
                if result.exit == Exit::Exceeded(LimitExceeded::Waiting) && !has_waited {
                    (result, has_waited) = (runner.run_for_verdict(test)?, true);
                }
                if let Some(fault) = result.fault_of_the_computer() {
                    return Err(Error::of("this computer is the cause", fault));
                }
                let (name, mut notes) = (test.name.clone(), test.notes.clone());
                let (verdict, time, memory) = (result.verdict, result.time, result.memory);
                if !result.is_accepted() {
                    let failure = Failure::new(test, result, first_failure.is_none(), runner)?;
                    notes.extend(failure.note_on_format(settings.exact));
                    first_failure.get_or_insert(failure);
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

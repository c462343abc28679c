//! The steps from a solution to its judgement.

use std::time::Duration;

use dungeon_host::error::Error;

use crate::finding::Failure;
use crate::process::{Exit, LimitExceeded, Limits, Program, Supervisor};
use crate::runner::Runner;
use crate::source::{Build, Built, Language, Source, Submission, Tools, node};
use crate::verdict::TestResult;
use crate::{BadTest, Finding, Judgement, Test, TestSummary, Tests, Verdict, hints};

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    Program(&'a Program),
    Source { submission: &'a Submission, tools: &'a Tools },
}

impl Solution<'_> {
    pub fn language(self) -> Option<&'static Language> {
        match self {
            Self::Program(_) => None,
            Self::Source { submission, .. } => Some(submission.language),
        }
    }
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

type Observer<'a> = &'a mut dyn FnMut(Event<'_>) -> Result<(), Error>;

/// Fails only for wrong usage, or if `observe` asks it to stop.
pub fn judge(
    supervisor: &Supervisor,
    solution: Solution<'_>,
    tests: &Tests,
    settings: &Settings,
    observe: Observer<'_>,
) -> Result<Judgement, Error> {
    let judgement = Judgement::default();
    let mut judging =
        Judging { supervisor, tests, settings, observe, has_waited: false, judgement };
    let judged = match solution {
        Solution::Program(program) => judging.judge_program(program),
        Solution::Source { submission, tools } => judging.judge_source(submission, tools),
    };
    match judged {
        Ok(()) => Ok(judging.judgement),
        Err(fault @ (Error::Machine { .. } | Error::Submission(_))) => {
            Ok(Judgement::of_fault(&fault.to_string()))
        }
        Err(error) => Err(error),
    }
}

struct Judging<'a> {
    supervisor: &'a Supervisor,
    tests: &'a Tests,
    settings: &'a Settings,
    observe: Observer<'a>,
    /// Whether a run has been stopped for waiting too long.
    has_waited: bool,
    /// Each step adds to it.
    judgement: Judgement,
}

impl<'a> Judging<'a> {
    fn judge_program(&mut self, program: &Program) -> Result<(), Error> {
        let folder = self.supervisor.temporary_folder()?;
        let program = node::with_script(program, folder.path())?;
        self.test_and_explain(&program, None)
    }

    fn judge_source(&mut self, submission: &Submission, tools: &Tools) -> Result<(), Error> {
        (self.observe)(Event::Working("building"))?;
        let (source, build) =
            Source::build(submission, self.settings.limits, tools, self.supervisor)?;
        self.judgement.language = Some(source.language);
        self.judgement.doubt = source.doubt();
        match build {
            Build::Done(built) => {
                self.judgement.notes.extend(built.note.clone());
                self.test_and_explain(&built.program, Some((&source, &built)))
            }
            Build::Failed(failure) => {
                source.prove_the_tools()?;
                self.judgement.notes.extend(source.note_on_dialect(&failure.errors, false));
                self.judgement.notes.extend(failure.note);
                self.judgement.build_errors = Some(failure.errors);
                Ok(())
            }
        }
    }

    /// `origin` is what the program was built from, if the judge has built it.
    fn test_and_explain(
        &mut self,
        program: &Program,
        origin: Option<(&Source<'_>, &Built)>,
    ) -> Result<(), Error> {
        let Settings { limits, exact, .. } = *self.settings;
        let language = self.judgement.language;
        let runner = Runner { supervisor: self.supervisor, program, limits, exact, language };
        let first_failure = self.run_tests(&runner)?;
        self.judgement.note_on_time = note_on_time(&runner, &self.judgement.tests);

        (self.observe)(Event::Working("looking for bugs"))?;
        let source = origin.map(|(source, _)| source);
        if let Some(failure) = first_failure {
            self.investigate(failure, &runner, source)?;
        }
        if let Some(note) = self.note_on_dialect(source) {
            // That is the cause, and a hint would point somewhere else.
            self.judgement.notes.push(note);
            return Ok(());
        }
        let finding = self.judgement.finding.as_ref();
        match hints::find(&runner, origin, finding, self.tests, self.settings) {
            Ok(hints) => self.judgement.hints = hints,
            // The verdict is sure by now, so it stays.
            Err(fault @ (Error::Machine { .. } | Error::Submission(_))) => {
                self.judgement.notes.push(format!("there are no hints: {fault}"));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Gives the first failure.
    fn run_tests(&mut self, runner: &Runner<'_>) -> Result<Option<Failure<'a>>, Error> {
        let mut first_failure = None;
        for test in self.tests.iter() {
            let summary = match test {
                Ok(test) => {
                    let result = self.run_test(runner, test)?;
                    let mut summary = summary_of(test, &result);
                    if !result.is_accepted() {
                        let failure = Failure::new(test, result, first_failure.is_none(), runner)?;
                        summary.notes.extend(failure.note_on_format(self.settings.exact));
                        first_failure.get_or_insert(failure);
                    }
                    summary
                }
                Err(bad_test) => summary_of_bad_test(bad_test),
            };
            (self.observe)(Event::Tested(&summary))?;
            self.judgement.tests.push(summary);
            if first_failure.is_some() && !self.settings.keep_going {
                break;
            }
        }
        Ok(first_failure)
    }

    fn run_test(&mut self, runner: &Runner<'_>, test: &Test) -> Result<TestResult, Error> {
        (self.observe)(Event::Working(&format!("running {}", test.name)))?;
        let mut result = runner.run_for_verdict(test)?;
        // macOS scans each new program before its first run, one program at a time.
        if result.exit == Exit::Exceeded(LimitExceeded::Waiting) && !self.has_waited {
            self.has_waited = true;
            result = runner.run_for_verdict(test)?;
        }
        if let Some(fault) = result.fault_of_the_computer() {
            return Err(Error::machine("this computer is the cause", fault));
        }
        Ok(result)
    }

    fn investigate(
        &mut self,
        failure: Failure<'_>,
        runner: &Runner<'_>,
        source: Option<&Source<'_>>,
    ) -> Result<(), Error> {
        if let Some(source) = source {
            source.prove_the_tools()?;
        }
        (self.observe)(Event::Failed { stderr: &failure.result.stderr })?;
        let finding = Finding::investigate(failure, runner, self.settings)?;
        self.judgement.stderr = finding.stderr_excerpt(source.map(|source| &source.copies));
        self.judgement.finding = Some(finding);
        Ok(())
    }

    fn note_on_dialect(&self, source: Option<&Source<'_>>) -> Option<String> {
        let result = self.judgement.finding.as_ref()?.result();
        let is_silent = result.verdict == Verdict::WrongAnswer && result.stdout.is_empty();
        source?.note_on_dialect(&String::from_utf8_lossy(&result.stderr), is_silent)
    }
}

fn summary_of(test: &Test, result: &TestResult) -> TestSummary {
    TestSummary {
        name: test.name.clone(),
        verdict: result.verdict,
        time: result.time,
        memory: result.memory,
        notes: test.notes.clone(),
    }
}

fn summary_of_bad_test(test: &BadTest) -> TestSummary {
    TestSummary {
        name: test.name.clone(),
        verdict: Verdict::JudgeError,
        time: Duration::ZERO,
        memory: 0,
        notes: vec![test.problem.clone()],
    }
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

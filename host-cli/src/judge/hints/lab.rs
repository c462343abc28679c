//! What an experiment can do: look at the failure, and run the program again.

use std::cell::Cell;
use std::slice;
use std::time::{Duration, Instant};

use dungeon_core::Outcome;

use crate::dungeon::map::{Map, cube};
use crate::error::Error;
use crate::judge::compare::lines;
use crate::judge::sanitizer::SanitizerError;
use crate::judge::shrink::Failing;
use crate::judge::source::{Built, Source};
use crate::judge::verdict::{Runner, TestResult};
use crate::judge::{Finding, Test, Tests, Verdict};

/// The experiments that look for the cause share the first time. Each other one gets the second.
pub const TIME_FOR_CAUSES: Duration = Duration::from_secs(10);
pub const TIME_FOR_EXTRA: Duration = Duration::from_secs(4);

/// With a higher limit, a few runs that hang would take all of that time.
const TIME_FOR_A_HANG: Duration = Duration::from_millis(1500);

pub enum NoHint {
    /// This also means that there is no time left, or that a dungeon would be above the longest side.
    NotConfirmed,
    Failed(Error),
}

impl From<Error> for NoHint {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// `None` if it is only not confirmed.
pub fn confirmed<T>(result: Result<T, NoHint>) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(NoHint::NotConfirmed) => Ok(None),
        Err(NoHint::Failed(error)) => Err(error),
    }
}

pub fn require(condition: bool) -> Result<(), NoHint> {
    if condition { Ok(()) } else { Err(NoHint::NotConfirmed) }
}

pub fn some<T>(value: Option<T>) -> Result<T, NoHint> {
    value.ok_or(NoHint::NotConfirmed)
}

pub struct Lab<'a> {
    pub runner: Runner<'a>,
    /// The user's limit. After a TLE, `runner` may have a lower one.
    pub time_limit: Duration,
    pub source: Option<(&'a Source<'a>, &'a Built)>,
    pub finding: Option<&'a Finding>,
    pub tests: &'a Tests,
    pub max_side: usize,
    pub sanitizer_error: Option<SanitizerError>,
    deadline: Cell<Instant>,
}

impl<'a> Lab<'a> {
    pub fn new(
        mut runner: Runner<'a>,
        source: Option<(&'a Source<'a>, &'a Built)>,
        finding: Option<&'a Finding>,
        tests: &'a Tests,
        max_side: usize,
    ) -> Self {
        let time_limit = runner.limits.time;
        if finding.is_some_and(|finding| finding.result().verdict == Verdict::TimeLimit) {
            runner.limits.time = time_limit.min(TIME_FOR_A_HANG);
        }
        let deadline = Cell::new(Instant::now());
        Self {
            runner,
            time_limit,
            source,
            finding,
            tests,
            max_side,
            sanitizer_error: None,
            deadline,
        }
    }

    /// Gives the next experiments this much time.
    pub fn allow(&self, time: Duration) {
        self.deadline.set(Instant::now() + time);
    }

    /// The smallest input that fails, if its verdict is one of these.
    pub fn failing(&self, verdicts: &[Verdict]) -> Result<&'a Failing, NoHint> {
        let failing = some(self.finding.and_then(Finding::failing))?;
        require(verdicts.contains(&failing.result.verdict)).map(|()| failing)
    }

    /// A wrong answer or a crash that an array's size may explain. Other undefined behaviour, such
    /// as the use of freed memory, also often shows only on large input.
    pub fn failing_by_size(&self) -> Result<&'a Failing, NoHint> {
        require(self.sanitizer_error.as_ref().is_none_or(SanitizerError::is_past_an_end))?;
        self.failing(&[Verdict::WrongAnswer, Verdict::RuntimeError])
    }

    pub fn run_test(&self, runner: &Runner<'_>, test: &Test) -> Result<TestResult, NoHint> {
        require(Instant::now() < self.deadline.get())?;
        Ok(runner.run(test)?)
    }

    pub fn run_with(&self, runner: &Runner<'_>, maps: &[Map]) -> Result<TestResult, NoHint> {
        require(maps.iter().all(|map| map.size().fits(cube(self.max_side))))?;
        self.run_test(runner, &Test::of_maps("experiment", maps))
    }

    pub fn run(&self, maps: &[Map]) -> Result<TestResult, NoHint> {
        self.run_with(&self.runner, maps)
    }

    /// The case runs alone, so that nothing can be left over from another case.
    pub fn is_right(&self, map: &Map) -> Result<bool, NoHint> {
        Ok(self.run(slice::from_ref(map))?.is_accepted())
    }

    pub fn are_right(&self, maps: &[Map]) -> Result<bool, NoHint> {
        for map in maps {
            if !self.is_right(map)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The program's answer to one case, if it ends well with one line in the judge's words.
    pub fn answer(&self, map: &Map) -> Result<Option<Outcome>, NoHint> {
        let result = self.run(slice::from_ref(map))?;
        let has_ended_well = matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        Ok(match lines(&result.stdout, false).collect::<Vec<_>>()[..] {
            [line] if has_ended_well => exact_answer(line),
            _ => None,
        })
    }
}

pub fn exact_answer(line: &[u8]) -> Option<Outcome> {
    crate::judge::compare::meaning(line).filter(|outcome| outcome.to_string().as_bytes() == line)
}

/// The largest number in `good..bad` for which `is_good` holds, if it changes only once there.
pub fn last_good(
    (mut good, mut bad): (usize, usize),
    mut is_good: impl FnMut(usize) -> Result<bool, NoHint>,
) -> Result<usize, NoHint> {
    while good + 1 < bad {
        let middle = good.midpoint(bad);
        if is_good(middle)? {
            good = middle;
        } else {
            bad = middle;
        }
    }
    Ok(good)
}

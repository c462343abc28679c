//! What an experiment can do: look at the failure, and run the program again.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::slice;
use std::time::Duration;

use dungeon_core::Outcome;
use dungeon_host::dungeon::map::{Map, batch_text, cube};
use dungeon_host::error::Error;

use crate::budget::Budget;
use crate::meaning::answers_in;
use crate::runner::Runner;
use crate::sanitizer::SanitizerError;
use crate::shrink::Failing;
use crate::source::{Advice, Built, Source};
use crate::test::answers;
use crate::verdict::TestResult;
use crate::{Finding, Input, Test, Tests, Verdict};

/// With a higher limit, a few runs that hang would spend the whole budget.
const TIME_FOR_A_HANG: Duration = Duration::from_millis(1500);

pub enum NoHint {
    /// This also means that the budget is spent, or that a dungeon would be above the longest side.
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

/// Ends the experiment with no hint, unless `condition` holds.
pub fn require(condition: bool) -> Result<(), NoHint> {
    if condition { Ok(()) } else { Err(NoHint::NotConfirmed) }
}

/// The same for a value that has to be there.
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
    budget: Budget,
    /// The runs so far, by input and time limit. Several experiments need the same ones.
    known: RefCell<HashMap<(String, Duration), Rc<TestResult>>>,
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
        Self {
            runner,
            time_limit,
            source,
            finding,
            tests,
            max_side,
            sanitizer_error: None,
            budget: Budget::default(),
            known: RefCell::default(),
        }
    }

    /// Gives the next experiments this much time.
    pub fn allow(&mut self, time: Duration) {
        self.budget = Budget::new(time);
    }

    pub fn advice(&self) -> &'static Advice {
        self.runner.language.map_or(&Advice::ANY_LANGUAGE, |language| &language.advice)
    }

    /// The smallest input that fails.
    pub fn failing(&self) -> Result<&'a Failing, NoHint> {
        some(self.finding.and_then(Finding::failing))
    }

    pub fn failing_with(&self, verdicts: &[Verdict]) -> Result<&'a Failing, NoHint> {
        let failing = self.failing()?;
        require(verdicts.contains(&failing.result.verdict))?;
        Ok(failing)
    }

    /// Unlike the functions below, this always makes a new run.
    pub fn run_test(&self, runner: &Runner<'_>, test: &Test) -> Result<TestResult, NoHint> {
        some(self.budget.run(runner, test)?)
    }

    /// Runs `text`, which holds `maps` in some form.
    pub fn run_text(
        &self,
        time: Duration,
        text: String,
        maps: &[Map],
    ) -> Result<Rc<TestResult>, NoHint> {
        require(maps.iter().all(|map| map.size().fits(cube(self.max_side))))?;
        let key = (text.clone(), time);
        if let Some(result) = self.known.borrow().get(&key) {
            return Ok(Rc::clone(result));
        }
        let test = Test::new("experiment", Input::Text(text), answers(maps));
        let result = Rc::new(self.run_test(&self.runner.with_time_limit(time), &test)?);
        self.known.borrow_mut().insert(key, Rc::clone(&result));
        Ok(result)
    }

    pub fn run(&self, maps: &[Map]) -> Result<Rc<TestResult>, NoHint> {
        self.run_text(self.runner.limits.time, batch_text(maps), maps)
    }

    /// The case runs alone, so that nothing can be left over from another case.
    pub fn is_right(&self, map: &Map) -> Result<bool, NoHint> {
        Ok(self.run(slice::from_ref(map))?.is_accepted())
    }

    /// The program's first answer to one case, in any words and however it ends.
    pub fn answer(&self, map: &Map) -> Result<Option<Outcome>, NoHint> {
        let result = self.run(slice::from_ref(map))?;
        Ok(first_answer(&result))
    }

    /// Whether the program gives each of `maps` its `due` answer: in one run, or else each alone.
    pub fn gives(&self, maps: &[Map], due: impl Fn(&Map) -> Outcome) -> Result<bool, NoHint> {
        let together = answers_in(&self.run(maps)?.stdout, maps.len());
        for (index, map) in maps.iter().enumerate() {
            let due = Some(due(map));
            if together.get(index) != Some(&due) && self.answer(map)? != due {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn solves(&self, maps: &[Map]) -> Result<bool, NoHint> {
        self.gives(maps, Map::outcome)
    }
}

pub fn first_answer(result: &TestResult) -> Option<Outcome> {
    answers_in(&result.stdout, 1).first().copied().flatten()
}

/// How many answers a run has given, if there was one case or none.
pub fn count_answers(result: &TestResult) -> usize {
    answers_in(&result.stdout, 1).len()
}

/// The largest number in `good..bad` for which `is_good` holds, if it changes only once there.
pub fn last_good(
    mut good: usize,
    mut bad: usize,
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

//! What is known about a failure: whether it repeats, and the smallest input for it.

use dungeon_host::dungeon::map::{Map, batch_text};
use dungeon_host::dungeon::read::read_batch;
use dungeon_host::error::Error;

use crate::Settings;
use crate::compare::compare;
use crate::runner::Runner;
use crate::sanitizer::{self, SanitizerError};
use crate::shrink::{Failing, shrink};
use crate::source::Copies;
use crate::steady::steady;
use crate::suite::Maker;
use crate::test::{Input, Test};
use crate::verdict::{TestResult, Verdict};

const STDERR_BYTES: usize = 2048;

pub struct Finding {
    pub test: Test,
    /// The result of the whole test, before it was shrunk.
    pub first_result: TestResult,
    pub shrunk: Shrunk,
}

pub enum Shrunk {
    To(Box<Failing>),
    /// The same test had another verdict the second time.
    DoesNotRepeat,
    /// The program fails only with the test's own text, or its own answers.
    NotOnCleanInput,
}

/// A failure of one test, before it is investigated.
pub(super) struct Failure<'a> {
    pub test: &'a Test,
    pub result: TestResult,
    /// A second run, of the same cases in clean form and with our own answers.
    pub clean: Option<Failing>,
}

impl<'a> Failure<'a> {
    /// The second run is made only if it `is_needed`, or if it may show a fault of the format.
    pub fn new(
        test: &'a Test,
        result: TestResult,
        is_needed: bool,
        runner: &Runner,
    ) -> Result<Self, Error> {
        let mut clean = None;
        if (is_needed || test.format_error.is_some())
            && let Ok(maps) = read_batch(test.stream()?)
        {
            // A text of ours is clean already, and shrinking runs a TLE again anyway.
            let is_known =
                matches!(test.input, Input::Text(_)) && result.verdict == Verdict::TimeLimit;
            let result = if is_known {
                result.clone()
            } else {
                runner.run(&Test::of_maps(&test.name, &maps))?
            };
            clean = Some(Failing { maps, result });
        }
        Ok(Self { test, result, clean })
    }

    /// A note, if the cause is only the format of the test's file.
    pub fn note_on_format(&self, exact: bool) -> Option<String> {
        let place = self.test.format_error.as_ref()?;
        let clean = &self.clean.as_ref()?.result;
        let agrees_with_the_test = compare(&self.test.expected, &clean.stdout, exact).is_none();
        if !clean.is_accepted() || !agrees_with_the_test {
            return None;
        }
        Some(format!(
            "the program passes this test in clean form; the file is not in the strict format: \
             {place}"
        ))
    }
}

impl Finding {
    pub(super) fn investigate(
        Failure { test, result, clean }: Failure<'_>,
        runner: &Runner,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let verdict = result.verdict;
        // Another run of a TLE would only cost time.
        let repeats = |test: &Test| -> Result<bool, Error> {
            Ok(verdict == Verdict::TimeLimit || runner.run(test)?.verdict == verdict)
        };
        let failing = clean.filter(|clean| clean.result.verdict == verdict);
        let shrunk = match failing {
            // A smaller input would pass on one run and fail on the next.
            Some(failing)
                if verdict == Verdict::TimeLimit && runner.is_near_the_limit(result.time) =>
            {
                Shrunk::To(failing.into())
            }
            Some(failing) => {
                let mut maker = Maker::new(settings.seed, settings.max_side);
                let failing = shrink(failing, runner, &mut maker)?;
                if repeats(&Test::of_maps("shrunk", &failing.maps))? {
                    Shrunk::To(failing.into())
                } else {
                    Shrunk::DoesNotRepeat
                }
            }
            None if test.file.is_some() && repeats(test)? => Shrunk::NotOnCleanInput,
            None => Shrunk::DoesNotRepeat,
        };
        Ok(Self { test: test.clone(), first_result: result, shrunk })
    }

    pub(super) fn failing(&self) -> Option<&Failing> {
        if let Shrunk::To(failing) = &self.shrunk { Some(failing) } else { None }
    }

    /// The run on [`input`](Self::input).
    pub fn result(&self) -> &TestResult {
        self.failing().map_or(&self.first_result, |failing| &failing.result)
    }

    /// The end of the program's standard error, or a sanitizer's first error, which comes earlier.
    pub(super) fn stderr_excerpt(&self, copies: Option<&Copies>) -> String {
        let stderr = &self.result().stderr;
        if let Some(SanitizerError { place, what }) = sanitizer::first_error(stderr, copies) {
            return match place {
                Some(place) => format!("{place}: {what}\n"),
                None => format!("{what}\n"),
            };
        }
        let end = &stderr[stderr.len().saturating_sub(STDERR_BYTES)..];
        let end = steady(&String::from_utf8_lossy(end));
        match copies {
            Some(copies) => copies.with_own_name(&end),
            None => end,
        }
    }

    pub fn shrunk_cases(&self) -> Option<&[Map]> {
        self.failing().map(|failing| &*failing.maps)
    }

    /// The shrunk input, or else the test's own.
    pub fn input(&self) -> Result<Vec<u8>, Error> {
        match self.shrunk_cases() {
            Some(maps) => Ok(batch_text(maps).into_bytes()),
            None => self.test.bytes(),
        }
    }
}

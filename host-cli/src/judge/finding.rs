//! What is known about a failure: whether it repeats, and the smallest input for it.

use super::Settings;
use super::shrink::{Failing, shrink};
use super::suite::Maker;
use super::test::{Input, Test};
use super::verdict::{Runner, TestResult, Verdict};
use crate::dungeon::map::{Map, batch_text};
use crate::dungeon::read::read_maps;
use crate::dungeon::validate::{Validity, validate};
use crate::error::Error;

pub struct Finding {
    pub test: Test,
    /// Of the test itself.
    result: TestResult,
    pub shrunk: Shrunk,
}

pub enum Shrunk {
    To(Failing),
    /// The same test had another verdict the second time.
    DoesNotRepeat,
    /// It fails only with the test's own text, or its own answers.
    NotOnCleanInput,
}

impl Finding {
    pub(super) fn investigate(
        test: Test,
        result: TestResult,
        runner: &Runner,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let verdict = result.verdict;
        // A second run of a TLE would only cost time. Shrinking runs it again.
        let repeats = |test: &Test| -> Result<bool, Error> {
            Ok(verdict == Verdict::TimeLimit || runner.run(test)?.verdict == verdict)
        };
        let failing = match (read_maps(test.source()?), &test.input) {
            (Ok(maps), Input::Temporary(_)) => {
                repeats(&test)?.then(|| Failing { maps, result: result.clone() })
            }
            (Ok(maps), Input::File(_)) => {
                let result = runner.run(&Test::of_maps(&test.name, &maps)?)?;
                (result.verdict == verdict).then_some(Failing { maps, result })
            }
            (Err(_), _) => None,
        };
        let shrunk = match failing {
            Some(failing) => {
                let mut maker = Maker::new(settings.seed, settings.max_side);
                let failing = shrink(failing, runner, &mut maker)?;
                match repeats(&Test::of_maps("shrunk", &failing.maps)?)? {
                    true => Shrunk::To(failing),
                    false => Shrunk::DoesNotRepeat,
                }
            }
            None if matches!(test.input, Input::File(_)) && repeats(&test)? => {
                Shrunk::NotOnCleanInput
            }
            None => Shrunk::DoesNotRepeat,
        };
        Ok(Self { test, result, shrunk })
    }

    pub(super) fn failing(&self) -> Option<&Failing> {
        if let Shrunk::To(failing) = &self.shrunk { Some(failing) } else { None }
    }

    /// The run on [`input`](Self::input).
    pub fn result(&self) -> &TestResult {
        self.failing().map_or(&self.result, |failing| &failing.result)
    }

    pub fn shrunk_cases(&self) -> Option<&[Map]> {
        self.failing().map(|failing| &*failing.maps)
    }

    /// The shrunk input, or else the test's own.
    pub fn input(&self) -> Result<Vec<u8>, Error> {
        self.shrunk_cases().map_or_else(|| self.test.bytes(), |maps| Ok(batch_text(maps).into()))
    }
}

/// For a test that has failed: a note, if the cause is only the format of the test's file.
pub fn note_on_format(test: &Test, runner: &Runner) -> Result<Option<String>, Error> {
    let source = test.source()?;
    let Validity::Invalid { first_error } = validate(source, crate::dungeon::storage::MAX_SIDE)?
    else {
        return Ok(None);
    };
    let Ok(maps) = read_maps(test.source()?) else { return Ok(None) };
    let clean = Test::of_text(&test.name, &batch_text(&maps), test.expected.clone())?;
    Ok(runner.run(&clean)?.is_accepted().then(|| {
        let place = first_error.message();
        format!("the program passes this test in clean form; the file is not in the strict format: {place}")
    }))
}

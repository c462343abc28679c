//! What is known about a failure: the smallest input for it, and how to see it again.

use std::ffi::OsString;
use std::io::Read as _;
use std::path::Path;

use crate::dungeon::map::{Map, batch_text};

use super::Settings;
use super::shrink::{Failing, shrink};
use super::suite::Maker;
use super::test::{Input, Test};
use super::verdict::{Runner, TestResult, Verdict};
use crate::dungeon::read::{Source, read_maps};
use crate::error::Error;
use crate::terminal::escape::for_shell;

/// A longer input would fill the terminal.
const MOST_BYTES_SHOWN: usize = 2000;

pub struct Finding {
    pub test: Test,
    /// On `input`.
    pub result: TestResult,
    /// The shrunk input, or else the test's own.
    pub input: Vec<u8>,
    /// The cases of `input`, if it is shrunk.
    pub shrunk: Option<Vec<Map>>,
}

impl Finding {
    pub fn investigate(
        test: Test,
        result: TestResult,
        runner: &Runner,
        settings: &Settings,
    ) -> Result<Self, Error> {
        if let Some(failing) = in_clean_form(&test, result.verdict, runner)? {
            let mut maker = Maker::new(settings.seed, settings.max_side);
            let Failing { maps, result } = shrink(failing, runner, &mut maker)?;
            return Ok(Self { test, result, input: batch_text(&maps).into(), shrunk: Some(maps) });
        }
        let mut input = Vec::new();
        test.open()?.read_to_end(&mut input).map_err(|error| Error::of(&test.name, error))?;
        Ok(Self { test, result, input, shrunk: None })
    }

    /// The shrunk input, if it is short enough to print.
    pub fn short_input(&self) -> Option<&str> {
        let is_short = self.shrunk.is_some() && self.input.len() <= MOST_BYTES_SHOWN;
        is_short.then(|| str::from_utf8(&self.input).ok())?
    }

    /// A shell command that runs the program on the input, if the input is available.
    pub fn command(&self, program: &[OsString], saved: Option<&Path>) -> Option<String> {
        let words: Vec<String> = program.iter().map(|word| for_shell(word)).collect();
        let program = words.join(" ");
        let file = match &self.test.input {
            Input::File(path) if self.shrunk.is_none() => Some(path.as_path()),
            _ => None,
        };
        match saved.or(file) {
            Some(file) => Some(format!("{program} < {}", for_shell(file.as_os_str()))),
            // Clean text has no character that means anything to `printf` or to the shell.
            None => {
                Some(format!("printf '{}' | {program}", self.short_input()?.replace('\n', r"\n")))
            }
        }
    }
}

/// The test's cases, if the verdict allows shrinking and is the same on clean input.
fn in_clean_form(test: &Test, verdict: Verdict, runner: &Runner) -> Result<Option<Failing>, Error> {
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return Ok(None);
    }
    let source = Source::new(&test.name, test.open()?);
    let Ok(maps) = read_maps(source) else { return Ok(None) };
    let result = runner.run(&Test::of_maps(&test.name, &maps)?)?;
    Ok((result.verdict == verdict).then_some(Failing { maps, result }))
}

//! Bugs that an online judge may not notice, so they leave the verdict as it is.

use std::time::Duration;

use dungeon_host::dungeon::map::{batch_text, cube, from_sides};
use dungeon_host::generate::Kind;

use super::dungeons::made;
use super::lab::{Lab, NoHint, require, some};
use crate::Test;
use crate::Verdict::{MemoryLimit, OutputLimit, TimeLimit};
use crate::process::Limits;
use crate::runner::Runner;
use crate::sanitizer::{SanitizerError, first_error};
use crate::source::Copies;
use crate::suite::sample;

/// The first error of a build with sanitizers: our own build, or else the user's.
pub fn sanitizer_error(lab: &Lab<'_>) -> Result<SanitizerError, NoHint> {
    let Some((source, built)) = lab.source else {
        let finding = some(lab.finding)?;
        return some(first_error(&finding.result().stderr, None));
    };
    let program = some(source.build_sanitized(built)?)?;
    // The sanitizers take several times the time and memory.
    let memory = 4 * lab.runner.limits.memory + (512 << 20);
    let limits = Limits { time: Duration::from_secs(2), memory, ..lab.runner.limits };
    let runner = Runner { program: &program, limits, ..lab.runner };
    first_sanitizer_error(lab, &runner, &source.copies)
}

/// The build with sanitizers has run on the smallest input, and then on the tests. Its report
/// proves the bug, so this needs no control.
pub fn undefined_behaviour(lab: &Lab<'_>) -> Result<String, NoHint> {
    let SanitizerError { place, what } = some(lab.sanitizer_error.as_ref())?;
    let place = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
    Ok(format!(
        "A sanitizer found undefined behaviour{place}: {what}. Such a program may pass on one \
         computer and fail on another."
    ))
}

fn first_sanitizer_error(
    lab: &Lab<'_>,
    runner: &Runner<'_>,
    copies: &Copies,
) -> Result<SanitizerError, NoHint> {
    let smallest = lab.finding.and_then(|finding| finding.shrunk_cases());
    let smallest = smallest.map(|maps| Test::of_maps("shrunk", maps));
    for test in smallest.iter().chain(lab.tests.iter().flatten()) {
        let result = lab.run_test(runner, test)?;
        if let Some(error) = first_error(&result.stderr, Some(copies)) {
            return Ok(error);
        }
        require(![TimeLimit, MemoryLimit, OutputLimit].contains(&result.verdict))?;
    }
    Err(NoHint::NotConfirmed)
}

/// Runs a few dungeons with CRLF, and with a space at the end of each line, and needs a failure.
///
/// The control is the same dungeons in clean form, so only the line ends can be the cause.
pub fn line_ends(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(lab.finding.is_none())?;
    let longest_rows = made(Kind::Random, from_sides([2, 2, lab.max_side]), 1);
    let mut maps = [sample(), vec![longest_rows], sample()].concat();
    maps.retain(|map| map.size().fits(cube(lab.max_side)));
    let clean = batch_text(&maps);
    let passes =
        |text| lab.run_text(lab.time_limit, text, &maps).map(|result| result.is_accepted());
    let spaced = clean
        .lines()
        .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{line} \n") });
    let forms = [("with CRLF", clean.replace('\n', "\r\n")), ("with a space", spaced.collect())];
    for (form, text) in forms {
        if !passes(text)? {
            require(passes(clean.clone())?)?;
            return Ok(format!(
                "The program fails on {} small dungeons when their lines end {form}, as they do in \
                 some old judge data. Read each row as one word, with {}.",
                maps.len(),
                lab.advice().next_word
            ));
        }
    }
    Err(NoHint::NotConfirmed)
}

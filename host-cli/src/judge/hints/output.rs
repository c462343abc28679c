//! Right answers that are printed in the wrong way.

use dungeon_core::Outcome;

use super::dungeons::easy;
use super::lab::{Lab, NoHint, exact_answer, require, some};
use crate::judge::Verdict::{OutputLimit, WrongAnswer};
use crate::judge::compare::{lines, meaning, shown};
use crate::judge::test::answers;

pub fn extra_output(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing(&[WrongAnswer, OutputLimit])?;
    let first_extra_line = |expected: &[u8], printed: &[u8]| {
        let (mut expected, mut extra) = (lines(expected, false).peekable(), None);
        for line in lines(printed, false) {
            // A prompt has no line end, so the answer follows it on the same line.
            if expected.next_if(|answer| line.ends_with(answer)).is_none() {
                extra.get_or_insert(line.to_vec());
            }
        }
        extra.filter(|_| expected.next().is_none())
    };
    // The empty lines at the end of an output are allowed, so one case may not show them.
    let maps = [&failing.maps[..], &easy()].concat();
    let result = lab.run(&maps)?;
    let extra = some(first_extra_line(&answers(&maps), &result.stdout))?;
    // A program that has lost its place in the input prints many answers, and some fit by chance.
    let answer_count = lines(&result.stdout, false).filter_map(exact_answer).count();
    require(result.verdict == WrongAnswer && answer_count <= 2 * maps.len())?;
    let extra = if extra.is_empty() { "an empty line".to_owned() } else { shown(&Some(extra)) };
    Ok(format!(
        "The answers are right, but the program also prints other lines, such as {extra}. Print \
         exactly one line for each case, and send debug output to standard error."
    ))
}

pub fn wording(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing(&[WrongAnswer])?;
    let maps = [&failing.maps[..], &easy()].concat();
    let (result, expected) = (lab.run(&maps)?, answers(&maps));
    require(result.verdict == WrongAnswer)?;
    let printed: Vec<_> = lines(&result.stdout, false).collect();
    let without_blanks = |text: &[u8]| {
        text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>()
    };
    if printed.len() < maps.len() && without_blanks(&result.stdout) == without_blanks(&expected) {
        return Ok("The answers are right, but each one has to be on its own line.".to_owned());
    }
    let means = |line: &[u8], outcome| match meaning(line) {
        // Words such as "Impossible", or a lone -1. "Escaped in -1" is a wrong answer.
        None => {
            outcome == Outcome::Trapped
                && !line.is_empty()
                && !line.to_ascii_lowercase().starts_with(b"escaped")
        }
        Some(meant) => meant == outcome,
    };
    require(
        printed.len() == maps.len()
            && printed.iter().zip(&maps).all(|(line, map)| means(line, map.outcome())),
    )?;
    let mismatch = some(result.mismatch)?;
    Ok(format!(
        "The answers are right, but the words are not: it prints {} for {}. Copy the text from the \
         problem, letter by letter.",
        shown(&mismatch.actual),
        shown(&mismatch.expected)
    ))
}

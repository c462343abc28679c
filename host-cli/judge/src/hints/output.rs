//! Answers that are given in the wrong way.

use dungeon_core::Outcome;
use dungeon_host::dungeon::map::Map;

use super::corners::{self, Found};
use super::dungeons::easy;
use super::lab::{Lab, NoHint, require, some};
use crate::Verdict::{OutputLimit, RuntimeError, WrongAnswer};
use crate::compare::shown;
use crate::meaning::{answers_in, exact_answer, has_answer_words, lines, meaning};
use crate::test::answers;

/// The empty lines at the end of an output are allowed, so the failing input alone may show too little.
fn failing_and_easy(lab: &Lab<'_>) -> Result<Vec<Map>, NoHint> {
    let failing = lab.failing_with(&[WrongAnswer, RuntimeError, OutputLimit])?;
    Ok([&failing.maps[..], &easy()].concat())
}

pub fn extra_output(lab: &Lab<'_>) -> Result<String, NoHint> {
    let maps = failing_and_easy(lab)?;
    let (result, expected) = (lab.run(&maps)?, answers(&maps));
    let printed: Vec<&[u8]> = lines(&result.stdout, false).collect();
    let answer_count = answers_in(&result.stdout, maps.len()).len();
    require(result.has_ended_itself() && printed.len() > maps.len())?;
    let extra = if answer_count == maps.len() {
        printed.iter().find(|line| !has_answer_words(line))
    } else {
        // A program that has lost its place in the input prints many answers, and some fit by chance.
        require(answer_count <= 2 * maps.len() && corners::alone(lab)?.shows_reading())?;
        let mut due = lines(&expected, false).peekable();
        let others: Vec<_> =
            printed.iter().filter(|&line| due.next_if_eq(line).is_none()).collect();
        others.first().copied().filter(|_| due.next().is_none())
    };
    let extra = match some(extra)? {
        [] => "an empty line".to_owned(),
        line => shown(&Some(line.to_vec())),
    };
    Ok(format!(
        "For {} dungeons, the program prints {} lines, and {extra} is one of them. Print exactly \
         one line for each case, and send debug output to standard error.",
        maps.len(),
        printed.len()
    ))
}

pub fn output_order(lab: &Lab<'_>) -> Result<String, NoHint> {
    lab.failing_with(&[WrongAnswer])?;
    // These have four different answers, so wrong ones are not the right ones again by chance.
    let maps = easy();
    let result = lab.run(&maps)?;
    require(result.mismatch.as_ref().is_some_and(|mismatch| mismatch.is_only_the_order))?;
    require(maps.iter().try_fold(true, |all, map| lab.is_right(map).map(|right| all && right))?)?;
    Ok(format!(
        "The program is right on each of {} small dungeons alone. Given all of them, it prints the \
         right lines in another order. Print each answer before the next case, and all in the same \
         way.{}",
        maps.len(),
        lab.advice().two_streams
    ))
}

pub fn wording(lab: &Lab<'_>) -> Result<String, NoHint> {
    let maps = failing_and_easy(lab)?;
    let result = lab.run(&maps)?;
    let (printed, cases) = (lines(&result.stdout, false).collect::<Vec<_>>(), maps.len());
    require(result.has_ended_itself())?;
    if printed.len() < cases && answers_in(&result.stdout, cases).len() == cases {
        return Ok(format!(
            "The program prints its answers to {cases} dungeons on {} line(s). End each answer \
             with a line end.",
            printed.len()
        ));
    }
    require(printed.len() == cases)?;
    let is_meant = |(line, map): (&&[u8], &Map)| match meaning(line) {
        // Words such as "Impossible", or a lone -1. "Escaped in -1" is a wrong answer.
        None => {
            map.outcome() == Outcome::Trapped
                && !line.is_empty()
                && !line.to_ascii_lowercase().starts_with(b"escaped")
        }
        Some(meant) => meant == map.outcome(),
    };
    let (actual, expected) = if printed.iter().zip(&maps).all(is_meant) {
        some(result.mismatch.clone().map(|mismatch| (mismatch.actual, mismatch.expected)))?
    } else {
        // With wrong numbers too, only a line that is plainly an answer counts.
        let is_misworded = |line: &[u8]| has_answer_words(line) && exact_answer(line).is_none();
        let pairs = printed.iter().zip(maps.iter().map(Map::outcome));
        let misworded = pairs.filter(|(line, _)| is_misworded(line) && meaning(line).is_some());
        // A line whose number is right shows the words best.
        let (line, due) = some(misworded.min_by_key(|&(line, due)| meaning(line) != Some(due)))?;
        (Some(line.to_vec()), Some(due.to_string().into_bytes()))
    };
    Ok(format!(
        "For one of {cases} dungeons, the program prints {} where the right line is {}. Copy the \
         words letter by letter.",
        shown(&actual),
        shown(&expected)
    ))
}

pub fn exit_code(lab: &Lab<'_>) -> Result<String, NoHint> {
    let result = &lab.failing_with(&[RuntimeError])?.result;
    require(result.has_ended_itself() && result.mismatch.is_none())?;
    // A program may also give up with an error code because it has lost its place in the input.
    require(Found::by(&*lab.run(&corners::dungeons())?).is_good_batch())?;
    Ok(format!(
        "On the smallest input, the output is right, but {}. A judge accepts only the code 0. {}.",
        result.reason,
        lab.advice().exit_code
    ))
}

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

/// Runs the smallest input and four easy dungeons, and needs more lines than cases.
///
/// The output has one answer for each case, or all the right answers in their order. So the other
/// lines are extra, and do not come from a wrong count of the cases.
pub fn extra_output(lab: &Lab<'_>) -> Result<String, NoHint> {
    let maps = failing_and_easy(lab)?;
    let result = lab.run(&maps)?;
    let printed: Vec<&[u8]> = lines(&result.stdout, false).collect();
    let answer_count = answers_in(&result.stdout, maps.len()).len();
    require(result.has_ended_itself() && printed.len() > maps.len())?;
    let extra = if answer_count == maps.len() {
        printed.iter().copied().find(|line| !has_answer_words(line))
    } else {
        // A program that has lost its place in the input prints many answers, and some fit by chance.
        require(answer_count <= 2 * maps.len() && corners::alone(lab)?.shows_reading())?;
        line_among_right_answers(&printed, &answers(&maps))
    };
    let extra = some(extra)?;
    let advice = if has_answer_words(extra) {
        ". That line is an answer too, so check whether one case can print more than one"
    } else if extra.is_empty() {
        ""
    } else {
        ", and send debug output to standard error"
    };
    let extra = match extra {
        [] => "an empty line".to_owned(),
        line => shown(&Some(line.to_vec())),
    };
    Ok(format!(
        "For {} dungeons, the program prints {} lines, and {extra} is one of them. Print exactly \
         one line for each case{advice}.",
        maps.len(),
        printed.len()
    ))
}

/// The first other line, if `printed` has all the `expected` lines in their order.
fn line_among_right_answers<'a>(printed: &[&'a [u8]], expected: &[u8]) -> Option<&'a [u8]> {
    let mut due = lines(expected, false).peekable();
    let mut first_other = None;
    for &line in printed {
        if due.next_if_eq(&line).is_none() {
            first_other.get_or_insert(line);
        }
    }
    let has_all = due.next().is_none();
    first_other.filter(|_| has_all)
}

/// Runs four easy dungeons together, and needs the right lines in another order.
///
/// The control is each of them alone. So every answer is right, and only its place is wrong.
pub fn output_order(lab: &Lab<'_>) -> Result<String, NoHint> {
    lab.failing_with(&[WrongAnswer])?;
    // These have four different answers, so wrong ones are not the right ones again by chance.
    let maps = easy();
    let result = lab.run(&maps)?;
    require(result.mismatch.as_ref().is_some_and(|mismatch| mismatch.is_only_the_order))?;
    for map in &maps {
        require(lab.is_right(map)?)?;
    }
    Ok(format!(
        "The program is right on each of {} small dungeons alone. Given all of them, it prints the \
         right lines in another order. Print each answer before the next case, and all in the same \
         way.{}",
        maps.len(),
        lab.advice().two_streams
    ))
}

/// Runs the smallest input and four easy dungeons, and needs one answer for each, in other words
/// than the problem's.
///
/// The hint quotes the line, which proves it whatever else is wrong.
pub fn wording(lab: &Lab<'_>) -> Result<String, NoHint> {
    let maps = failing_and_easy(lab)?;
    let result = lab.run(&maps)?;
    let printed: Vec<&[u8]> = lines(&result.stdout, false).collect();
    let cases = maps.len();
    require(result.has_ended_itself())?;
    if printed.len() < cases && answers_in(&result.stdout, cases).len() == cases {
        return Ok(format!(
            "The program prints its answers to {cases} dungeons on {} line(s). End each answer \
             with a line end.",
            printed.len()
        ));
    }
    require(printed.len() == cases)?;
    let due: Vec<Outcome> = maps.iter().map(Map::outcome).collect();
    let means_all = printed.iter().zip(&due).all(|(line, &due)| means(line, due));
    let (actual, expected) = if means_all {
        let mismatch = some(result.mismatch.clone())?;
        (mismatch.actual, mismatch.expected)
    } else {
        let (line, due) = some(plainest_misworded_line(&printed, &due))?;
        (Some(line.to_vec()), Some(due.to_string().into_bytes()))
    };
    Ok(format!(
        "For one of {cases} dungeons, the program prints {} where the right line is {}. Copy the \
         words letter by letter.",
        shown(&actual),
        shown(&expected)
    ))
}

fn means(line: &[u8], due: Outcome) -> bool {
    if let Some(meant) = meaning(line) {
        return meant == due;
    }
    // Words such as "Impossible", or a lone -1, mean trapped. "Escaped in -1" is a wrong answer.
    let says_escaped = line.to_ascii_lowercase().starts_with(b"escaped");
    due == Outcome::Trapped && !line.is_empty() && !says_escaped
}

/// For a program with wrong numbers too. Only a line that is plainly an answer counts then.
fn plainest_misworded_line<'a>(
    printed: &[&'a [u8]],
    due: &[Outcome],
) -> Option<(&'a [u8], Outcome)> {
    let is_misworded =
        |line| has_answer_words(line) && meaning(line).is_some() && exact_answer(line).is_none();
    let pairs = printed.iter().copied().zip(due.iter().copied());
    let misworded = pairs.filter(|&(line, _)| is_misworded(line));
    // A line whose number is right shows the words best.
    misworded.min_by_key(|&(line, due)| meaning(line) != Some(due))
}

/// Needs the right output for the smallest input, and a normal end with another code than 0.
///
/// The corners show that the program reads a whole batch, so the code does not come from giving up.
pub fn exit_code(lab: &Lab<'_>) -> Result<String, NoHint> {
    let result = &lab.failing_with(&[RuntimeError])?.result;
    require(result.has_ended_itself() && result.mismatch.is_none())?;
    // A program may also give up with an error code because it has lost its place in the input.
    let on_the_corners = lab.run(&corners::dungeons())?;
    require(Found::by(&on_the_corners).is_good_batch())?;
    Ok(format!(
        "On the smallest input, the output is right, but {}. A judge accepts only the code 0. {}.",
        result.reason,
        lab.advice().exit_code
    ))
}

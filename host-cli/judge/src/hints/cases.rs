//! Bugs in how a program goes from one case to the next.

use std::io::Seek as _;
use std::slice;

use dungeon_core::Outcome::{self, Escaped};
use dungeon_host::dungeon::map::{TERMINATOR, sides};
use dungeon_host::error::Error;

use super::corners::{self, short_time};
use super::dungeons::easy;
use super::forms::OTHER_BLANKS;
use super::lab::{Lab, NoHint, count_answers, require, some};
use super::reading::run_in;
use crate::Verdict::{MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::meaning::answers_in;
use crate::shrink::Failing;
use crate::test::answers;
use crate::{Input, Test};

/// Runs one dungeon and `0 0 0`, and needs an answer too many, a crash or a hang.
///
/// The control shows that the dungeon itself is read and solved: without that line, or with another
/// dungeon after it.
pub fn no_stop(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(!corners::are_accepted(lab)?)?;
    let seen = sign_that_the_terminator_is_ignored(lab)?;
    let [seven, ..] = easy();
    let stopped = lab.run(&[seven])?;
    let has_extra_answer = count_answers(&stopped) > 1;
    require(has_extra_answer || !stopped.has_ended_itself())?;
    let does = if has_extra_answer { "prints more than one answer" } else { "fails" };
    Ok(format!(
        "For one small dungeon and `0 0 0`, the program {does}. {seen} End the loop over the cases \
         as soon as the header is all zeros."
    ))
}

/// The program may read until the input ends, or it may read on for ever.
fn sign_that_the_terminator_is_ignored(lab: &Lab<'_>) -> Result<&'static str, NoHint> {
    // These escapes take seven and three minutes. With one minute more or less, they still differ.
    let [seven, _, _, three] = easy();
    let is_seven = |answer: &Option<Outcome>| matches!(answer, Some(Escaped(6..=8)));
    let is_three = |answer: &Option<Outcome>| matches!(answer, Some(Escaped(2..=4)));
    let time = short_time(lab)?;

    let unended = lab.run_text(time, seven.text(), slice::from_ref(&seven))?;
    if let [answer] = &answers_in(&unended.stdout, 1)[..]
        && is_seven(answer)
        && unended.has_ended_itself()
    {
        return Ok("Without that line, it answers and ends.");
    }
    let two_batches = seven.text() + TERMINATOR + &three.text() + TERMINATOR;
    let both = [seven, three];
    let continued = answers_in(&lab.run_text(time, two_batches, &both)?.stdout, 2);
    require(continued.first().is_some_and(is_seven))?;
    require(continued.iter().take(3).any(is_three))?;
    // A program that reads one line too many would also pass over `0 0 0`.
    let in_one_batch = answers_in(&lab.run(&both)?.stdout, 2);
    require(in_one_batch.get(1).is_some_and(is_three))?;
    Ok("It also answers a dungeon that comes after that line.")
}

/// Runs two dungeons in both orders, and needs one answer and a normal end each time.
///
/// A program that has the loop but misreads could do the same. So no other form may get a second
/// answer from it, and it must not even look for the second case.
pub fn first_case_only(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(!corners::are_accepted(lab)?)?;
    let [escape, trap, ..] = easy();
    for maps in [[escape.clone(), trap.clone()], [trap, escape]] {
        let result = lab.run(&maps)?;
        require(result.has_ended_itself() && count_answers(&result) == 1)?;
    }
    // A program that loses its place after a case ends too, but not in every form.
    let maps = corners::dungeons();
    for (_, form) in OTHER_BLANKS {
        let result = run_in(lab, form, &maps)?;
        require(count_answers(&result) <= 1)?;
    }
    require(!goes_on_to_the_second_case(lab)?)?;
    Ok("Given two small dungeons, the program prints one answer and ends. The input has many \
        cases: read them in a loop, until the header is `0 0 0`."
        .to_owned())
}

/// A program that has the loop may still stop after one answer, if it reads something else between
/// the cases. Here more blank lines follow each case than any buffer holds, so the place where the
/// program stops reading shows whether it has looked for more. One that reads all at once shows nothing.
fn goes_on_to_the_second_case(lab: &Lab<'_>) -> Result<bool, NoHint> {
    const GAP: usize = 128 << 10;
    let maps = &easy()[..2];
    let text: String = maps.iter().map(|map| map.text() + &"\n".repeat(GAP)).collect();
    let test = Test::new("experiment", Input::Text(text + TERMINATOR), answers(maps));
    let failed = |cause| Error::machine("cannot use a temporary file", cause);
    let mut input = test.open()?;
    // The two handles share their place in the file.
    let shared_input = input.try_clone().map_err(failed)?;
    let result = lab.runner.run_with(shared_input.into(), &test.expected)?;
    let place = input.stream_position().map_err(failed)? as usize;
    let has_stopped_in_second_gap = (GAP + 1..2 * GAP).contains(&place);
    Ok(has_stopped_in_second_gap || count_answers(&result) > 1)
}

/// Takes the case that fails in the smallest input. Runs it alone, the cases before it alone, and
/// then both together.
///
/// Each part is right by itself, and only both together fail. So something goes from one case to
/// the next.
pub fn leftover_state(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[WrongAnswer, RuntimeError, TimeLimit, MemoryLimit])?;
    let maps = &failing.maps;
    // A case that overflows an array may damage the next one, although everything is reset.
    let reaches_limit = maps.iter().any(|map| sides(map.size()).contains(&lab.max_side));
    require(!reaches_limit || lab.sanitizer_error.is_none())?;
    let case = case_that_fails(failing)?;
    require(case > 0)?;
    require(lab.is_right(&maps[case])?)?;
    require(lab.run(&maps[..case])?.is_accepted())?;
    require(!lab.run(&maps[..=case])?.is_accepted())?;
    let before =
        if case == 1 { "case 1".to_owned() } else { format!("the {case} cases before it") };
    let is_largest = maps[..case].iter().all(|map| map.size().fits(maps[case].size()));
    let limits = if is_largest {
        ""
    } else {
        " An earlier case is larger, so also check that no move leaves the new dungeon."
    };
    Ok(format!(
        "In the smallest input, case {} is right alone and wrong after {before}. Check that the \
         queue, the visited cells and the answer are reset for each case.{limits}",
        case + 1
    ))
}

/// A crash loses the answers in the program's buffer, so only a wrong answer shows its case. For
/// any other failure it is the last case, because shrinking has dropped those after it.
fn case_that_fails(failing: &Failing) -> Result<usize, NoHint> {
    let result = &failing.result;
    match result.verdict {
        WrongAnswer => {
            let mismatch = some(result.mismatch.as_ref())?;
            // A program that simply ends after one case has another bug.
            require(mismatch.expected.is_some() && mismatch.actual.is_some())?;
            return Ok(failing.wrong_case());
        }
        RuntimeError => require(!result.has_ended_itself())?,
        // Many slow cases also add up to a TLE.
        _ => require(failing.cells() <= 100)?,
    }
    Ok(failing.maps.len().saturating_sub(1))
}

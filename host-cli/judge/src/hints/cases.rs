//! Bugs in how a program goes from one case to the next.

use std::io::Seek as _;
use std::slice;

use dungeon_core::Outcome::Escaped;
use dungeon_host::dungeon::map::{TERMINATOR, sides};
use dungeon_host::error::Error;

use super::corners::{self, short_time};
use super::dungeons::easy;
use super::forms::OTHER_BLANKS;
use super::lab::{Lab, NoHint, require, some};
use super::reading::run_in;
use crate::Verdict::{MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::meaning::answers_in;
use crate::test::answers;
use crate::{Input, Test};

pub fn no_stop(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(!corners::are_accepted(lab)?)?;
    let [seven, _, _, three] = easy();
    let (time, both) = (short_time(lab)?, [seven.clone(), three.clone()]);
    // The minutes may be one off, and still tell the two dungeons apart.
    let is_seven = |answer: &_| matches!(answer, Some(Escaped(6..=8)));
    let is_three = |answer: &_| matches!(answer, Some(Escaped(2..=4)));

    let unended = lab.run_text(time, seven.text(), slice::from_ref(&seven))?;
    let seen = match &answers_in(&unended.stdout, 1)[..] {
        [answer] if is_seven(answer) && unended.has_ended_itself() => {
            "Without that line, it answers and ends."
        }
        _ => {
            let text = seven.text() + TERMINATOR + &three.text() + TERMINATOR;
            let continued = answers_in(&lab.run_text(time, text, &both)?.stdout, 2);
            require(
                continued.first().is_some_and(is_seven) && continued.iter().take(3).any(is_three),
            )?;
            // A program that reads one line too many would also pass over `0 0 0`.
            require(answers_in(&lab.run(&both)?.stdout, 2).get(1).is_some_and(is_three))?;
            "It also answers a dungeon that comes after that line."
        }
    };
    let stopped = lab.run(slice::from_ref(&seven))?;
    let has_extra_answer = answers_in(&stopped.stdout, 1).len() > 1;
    require(has_extra_answer || !stopped.has_ended_itself())?;
    let does = if has_extra_answer { "prints more than one answer" } else { "fails" };
    Ok(format!(
        "For one small dungeon and `0 0 0`, the program {does}. {seen} End the loop over the cases \
         as soon as the header is all zeros."
    ))
}

pub fn first_case_only(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(!corners::are_accepted(lab)?)?;
    let [escape, trap, ..] = easy();
    for maps in [[escape.clone(), trap.clone()], [trap, escape]] {
        let result = lab.run(&maps)?;
        require(result.has_ended_itself() && answers_in(&result.stdout, 1).len() == 1)?;
    }
    // A program that loses its place after a case ends too, but not in every form.
    let maps = corners::dungeons();
    for (_, form) in OTHER_BLANKS {
        require(answers_in(&run_in(lab, form, &maps)?.stdout, 1).len() <= 1)?;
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
    let failed = |error| Error::of("cannot use a temporary file", error);
    let mut input = test.open()?;
    let result = lab.runner.run_with(input.try_clone().map_err(failed)?.into(), &test.expected)?;
    let place = input.stream_position().map_err(failed)? as usize;
    Ok((GAP + 1..2 * GAP).contains(&place) || answers_in(&result.stdout, 1).len() > 1)
}

pub fn leftover_state(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[WrongAnswer, RuntimeError, TimeLimit, MemoryLimit])?;
    let (maps, result) = (&failing.maps, &failing.result);
    // A case that overflows an array may damage the next one, although everything is reset.
    let reaches_limit = maps.iter().any(|map| sides(map.size()).contains(&lab.max_side));
    require(!reaches_limit || lab.sanitizer_error.is_none())?;
    // Many slow cases also add up to a TLE, and a crash loses the answers in the buffer.
    let case = match result.verdict {
        WrongAnswer => {
            let mismatch = some(result.mismatch.as_ref())?;
            // A program that simply ends after one case has another bug.
            require(mismatch.expected.is_some() && mismatch.actual.is_some())?;
            failing.wrong_case()
        }
        RuntimeError => {
            require(!result.has_ended_itself()).map(|()| maps.len().saturating_sub(1))?
        }
        _ => require(failing.cells() <= 100).map(|()| maps.len().saturating_sub(1))?,
    };
    require(case > 0 && lab.is_right(&maps[case])? && lab.run(&maps[..case])?.is_accepted())?;
    require(!lab.run(&maps[..=case])?.is_accepted())?;
    let before =
        if case == 1 { "case 1".to_owned() } else { format!("the {case} cases before it") };
    let limits = match maps[..case].iter().all(|map| map.size().fits(maps[case].size())) {
        true => "",
        false => " An earlier case is larger, so also check that no move leaves the new dungeon.",
    };
    Ok(format!(
        "In the smallest input, case {} is right alone and wrong after {before}. Check that the \
         queue, the visited cells and the answer are reset for each case.{limits}",
        case + 1
    ))
}

//! Answers that are all wrong in the same way.

use dungeon_core::Outcome::{Escaped, Trapped};
use dungeon_host::dungeon::map::Map;

use super::corners::{self, Found};
use super::dungeons::{next_door, small};
use super::forms::{OTHER_BLANKS, other_orders};
use super::lab::{Lab, NoHint, require, some};
use super::reading::run_in;
use crate::meaning::answers_in;

/// Runs 18 dungeons with a way out, and needs `Trapped!` for each.
///
/// A program that misreads the input may print the same. So the corners also run in every other
/// form, and it must find no exit in those either.
pub fn never_escapes(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(corners::alone(lab)?.count() == 0)?;
    let maps = [next_door(), corners::dungeons()].concat();
    // One answer for each case shows that the program keeps its place in the input.
    let answers = answers_in(&lab.run(&maps)?.stdout, maps.len());
    require(answers == vec![Some(Trapped); maps.len()])?;
    let other_blanks = OTHER_BLANKS.map(|(_, form)| form);
    for form in other_blanks.into_iter().chain(other_orders()) {
        let result = run_in(lab, form, &corners::dungeons())?;
        require(!Found::by(&result).shows_reading())?;
    }
    Ok(format!(
        "The program prints `Trapped!` for all of {} small dungeons that have a way out, even when \
         E is next to S. Check that it finds S and E, and that the search may step on E.",
        maps.len()
    ))
}

/// Takes the error from one dungeon, and then needs exactly that error on twenty others.
///
/// Their shapes and their minutes differ, and some have no way out. A bug in the search would not
/// be wrong by the same minute in all of them.
pub fn off_by_one(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(!corners::are_accepted(lab)?)?;
    // This escape takes two minutes.
    let first = some(lab.answer(&corners::dungeons()[0])?)?;
    let (extra, how) = match first {
        Escaped(3) => (1, "long"),
        Escaped(1) => (-1, "short"),
        _ => return Err(NoHint::NotConfirmed),
    };
    // Many programs take 0 minutes for "trapped".
    let mut maps = small();
    maps.retain(|map| map.outcome() != Escaped(1));
    let due = |map: &Map| match map.outcome() {
        Escaped(minutes) => Escaped(minutes.saturating_add_signed(extra)),
        Trapped => Trapped,
    };
    require(lab.gives(&maps, due)?)?;
    Ok(format!(
        "On {} small dungeons, each escape is one minute too {how}, and each `Trapped!` is right. \
         The start is at minute 0, and the step onto E counts.",
        maps.len()
    ))
}

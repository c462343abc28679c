//! Bugs in how a program reads a dungeon.

use std::rc::Rc;

use dungeon_host::dungeon::map::Map;

use super::corners::{self, CASES, Found, short_time};
use super::dungeons::easy;
use super::forms::{Form, OTHER_BLANKS, other_orders};
use super::lab::{Lab, NoHint, require};
use crate::Verdict::{OutputLimit, RuntimeError, WrongAnswer};
use crate::verdict::{TestResult, tells_of_a_missing_file};

/// Puts four dungeons into a pipe, runs the program, and needs every byte to be still there.
///
/// It has to end as it does on other input, and with the same output. So it has not simply failed
/// before its first read.
pub fn ignores_input(lab: &Lab<'_>) -> Result<String, NoHint> {
    let maps = easy();
    let on_the_corners = lab.run(&corners::dungeons())?;
    let opens_file = lab.source.is_some_and(|(source, _)| opens_a_file(&source.text()));
    require(!Found::by(&on_the_corners).is_good_batch())?;
    // A program that maps its input into memory reads nothing from a pipe, but it reads a file.
    // These runs get a file, and such a program's output would depend on it.
    if on_the_corners.has_run_out() {
        require(opens_file)?;
    } else {
        require(lab.run(&maps)?.stdout == on_the_corners.stdout)?;
    }
    let impatient = lab.runner.with_time_limit(short_time(lab)?);
    let (result, has_read) = impatient.run_through_pipe(&maps)?;
    require(!has_read && result.verdict == on_the_corners.verdict)?;

    // A crash or a hang before the first read has many other causes. Ask for a sign of a file.
    let says_so = tells_of_a_missing_file(&String::from_utf8_lossy(&result.stderr));
    let has_carried_on = match result.verdict {
        WrongAnswer => !result.has_traceback(),
        verdict => verdict == OutputLimit && !result.stdout.is_empty(),
    };
    require(has_carried_on || says_so || opens_file)?;
    Ok(format!(
        "The program was given {} small dungeons, and read no byte of its standard input. If it \
         opens a file, {}.",
        maps.len(),
        lab.advice().standard_input
    ))
}

fn opens_a_file(source: &str) -> bool {
    let reads_one = |line: &str| line.contains("fopen") || line.contains("ifstream");
    let replaces_stdin = |line: &str| line.contains("freopen") && line.contains("stdin");
    source.lines().any(|line| reads_one(line) || replaces_stdin(line))
}

/// Runs the same dungeons with other line ends and blank lines, and needs the program to do better
/// than on the real format.
///
/// Nothing else differs between the two runs, so the bug is in how it reads blank space.
pub fn reads_blanks(lab: &Lab<'_>) -> Result<String, NoHint> {
    for (blanks, form) in OTHER_BLANKS {
        if let Some(seen) = is_better_with(lab, form, &format!("they have {blanks}"))? {
            return Ok(format!(
                "{seen} Every line has a line end, and one blank line follows each level. Read \
                 each row as one word, with {}.",
                lab.advice().next_word
            ));
        }
    }
    Err(NoHint::NotConfirmed)
}

/// Runs the corners with the header's numbers in each of the five other orders.
///
/// Exactly one of them may do better than the real order. That is then the one that the program
/// expects.
pub fn header_order(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(corners::alone(lab)?.shows_misreading())?;
    let mut fitting = Vec::new();
    for form in other_orders() {
        let names = form.order.map(|axis| ["levels", "rows", "columns"][axis]).join(", ");
        let letters = form.order.map(|axis| ["L", "R", "C"][axis]).join(" ");
        let when = format!("the header has the order {names} ({letters})");
        fitting.extend(is_better_with(lab, form, &when)?);
    }
    let [seen] = &fitting[..] else { return Err(NoHint::NotConfirmed) };
    Ok(format!(
        "{seen} The real order is levels, rows, columns. Check where the three numbers are read, \
         and which loop uses each."
    ))
}

/// What was seen, if the program reads `form`, and not the real format. `when` describes the form.
fn is_better_with(lab: &Lab<'_>, form: Form, when: &str) -> Result<Option<String>, NoHint> {
    let maps = corners::dungeons();
    let real = Found::by(&*lab.run(&maps)?);
    if real.is_good_batch() {
        // A program may misread only some shapes, such as a dungeon of one level.
        let seen =
            format!("The program is right on the dungeons of the smallest input when {when}.");
        return Ok(cures_the_smallest_input(lab, form)?.then_some(seen));
    }
    let result = run_in(lab, form, &maps)?;
    let other = Found::by(&result);
    if !other.is_good_batch() || other.count() <= real.count() {
        return Ok(None);
    }
    let does = if result.is_accepted() {
        format!("is right on {CASES} small dungeons")
    } else {
        format!("finds the exit in {} of {CASES} small dungeons", other.count())
    };
    let found = real.count();
    Ok(Some(format!(
        "The program {does} when {when}. In the real format, it finds the exit in {found}."
    )))
}

/// The corners have to be right in this form too, because one small input may be right by chance.
fn cures_the_smallest_input(lab: &Lab<'_>, form: Form) -> Result<bool, NoHint> {
    let failing = lab.failing_with(&[WrongAnswer, RuntimeError])?;
    require(failing.cells() <= 100 && lab.sanitizer_error.is_none())?;
    Ok(run_in(lab, form, &failing.maps)?.is_accepted()
        && run_in(lab, form, &corners::dungeons())?.is_accepted())
}

pub fn run_in(lab: &Lab<'_>, form: Form, maps: &[Map]) -> Result<Rc<TestResult>, NoHint> {
    lab.run_text(short_time(lab)?, form.text(maps), maps)
}

//! Bugs in how a program reads a dungeon.

use std::rc::Rc;

use dungeon_host::dungeon::map::Map;

use super::corners::{self, CASES, Found, short_time};
use super::dungeons::easy;
use super::forms::{Form, OTHER_BLANKS, other_orders};
use super::lab::{Lab, NoHint, require, some};
use crate::Verdict::{OutputLimit, RuntimeError, WrongAnswer};
use crate::verdict::{TestResult, tells_of_a_missing_file};

pub fn ignores_input(lab: &Lab<'_>) -> Result<String, NoHint> {
    let (maps, with_file) = (easy(), lab.run(&corners::dungeons())?);
    let opens_file = lab.source.is_some_and(|(source, _)| {
        let reads_one = |line: &str| line.contains("fopen") || line.contains("ifstream");
        let is_stdin = |line: &str| line.contains("freopen") && line.contains("stdin");
        source.text().lines().any(|line| reads_one(line) || is_stdin(line))
    });
    require(!Found::by(&with_file).is_good_batch())?;
    // A program that maps its input into memory reads nothing from a pipe, but it reads a file.
    require(if with_file.has_run_out() {
        opens_file
    } else {
        lab.run(&maps)?.stdout == with_file.stdout
    })?;
    let (result, has_read) =
        lab.runner.with_time_limit(short_time(lab)?).run_through_pipe(&maps)?;
    require(!has_read && result.verdict == with_file.verdict)?;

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

pub fn header_order(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(corners::alone(lab)?.shows_misreading())?;
    let mut fitting = Vec::new();
    for form in other_orders() {
        let names = form.order.map(|axis| ["levels", "rows", "columns"][axis]).join(", ");
        let letters = form.order.map(|axis| ["L", "R", "C"][axis]).join(" ");
        let when = format!("the header has the order {names} ({letters})");
        fitting.extend(is_better_with(lab, form, &when)?);
    }
    let [seen] = some(<[String; 1]>::try_from(fitting).ok())?;
    Ok(format!(
        "{seen} The real order is levels, rows, columns. Check where the three numbers are read, \
         and which loop uses each."
    ))
}

/// What was seen, if the program reads `form`, and not the real format. `when` describes the form.
fn is_better_with(lab: &Lab<'_>, form: Form, when: &str) -> Result<Option<String>, NoHint> {
    let (failing, maps) = (lab.failing()?, corners::dungeons());
    let real = Found::by(&*lab.run(&maps)?);
    if real.is_good_batch() {
        // A program may misread only some shapes, such as a dungeon of one level.
        require([WrongAnswer, RuntimeError].contains(&failing.result.verdict))?;
        require(failing.cells() <= 100 && lab.sanitizer_error.is_none())?;
        let is_cured = run_in(lab, form, &failing.maps)?.is_accepted()
            && run_in(lab, form, &maps)?.is_accepted();
        return Ok(is_cured.then(|| {
            format!("The program is right on the dungeons of the smallest input when {when}.")
        }));
    }
    let result = run_in(lab, form, &maps)?;
    let other = Found::by(&result);
    Ok((other.is_good_batch() && other.count() > real.count()).then(|| {
        let does = match result.is_accepted() {
            true => format!("is right on {CASES} small dungeons"),
            false => format!("finds the exit in {} of {CASES} small dungeons", other.count()),
        };
        format!(
            "The program {does} when {when}. In the real format, it finds the exit in {}.",
            real.count()
        )
    }))
}

pub fn run_in(lab: &Lab<'_>, form: Form, maps: &[Map]) -> Result<Rc<TestResult>, NoHint> {
    lab.run_text(short_time(lab)?, form.text(maps), maps)
}

//! Hints: what further runs of a program have shown about its bug.
//!
//! ```text
//! for each cause, the plainest first:
//!     run its experiment
//!     if every step confirms it: give its hint, and look for no other cause
//! run the experiments for the bugs that a verdict may not show
//! ```
//!
//! A false hint is worse than none. So an experiment is a list of things that must all be seen, and
//! `require` ends it at the first that is not. A program may have several bugs, so a hint says only
//! what was run and seen, and then where to look.
//!
//! # Words
//!
//! | word        | meaning |
//! |-------------|---------|
//! | experiment  | A few runs that show one kind of bug, and that no other kind would pass. |
//! | control     | A nearly equal input that the program has to get right. Only the suspected cause is missing from it. |
//! | lab         | What an experiment works with. It remembers its runs, and ends at its budget. |
//! | the corners | Twelve dungeons that show whether a program reads rightly, whatever its search does. |
//! | form        | Another way to write the same dungeons. |

mod answers;
mod cases;
mod corners;
pub mod dungeons;
mod forms;
mod growth;
mod hidden;
mod lab;
mod moves;
mod output;
mod reading;
mod sizes;

use std::time::Duration;

use dungeon_host::error::Error;
use lab::{Lab, NoHint, confirmed};

use super::source::{Built, Source};
use super::{Finding, Settings, Tests, Verdict};
use crate::runner::Runner;

/// The experiments that look for the cause share this.
const TIME_FOR_CAUSES: Duration = Duration::from_secs(15);
/// They get less after a TLE, for which the user has waited already.
const TIME_AFTER_TLE: Duration = Duration::from_secs(11);
/// Each other experiment gets this.
const TIME_FOR_EXTRA: Duration = Duration::from_secs(4);

pub struct Hint {
    pub code: &'static str,
    pub text: String,
}

/// Gives the hint's text, if the runs confirm the hint.
type Experiment = fn(&Lab<'_>) -> Result<String, NoHint>;

/// What must be known before an experiment proves anything.
enum Needs {
    /// Nothing: the experiment has its own controls.
    Nothing,
    /// The program finds the exit in both corners. Misreading may make it seem to have any bug.
    RightReading,
}

/// Only the first of these that is confirmed is given, so the plainest come first.
const CAUSES: [(&str, Needs, Experiment); 21] = [
    ("deep-recursion", Needs::Nothing, sizes::deep_recursion),
    ("ignores-input", Needs::Nothing, reading::ignores_input),
    ("reads-blanks", Needs::Nothing, reading::reads_blanks),
    ("header-order", Needs::Nothing, reading::header_order),
    ("no-stop", Needs::Nothing, cases::no_stop),
    ("first-case-only", Needs::RightReading, cases::first_case_only),
    ("extra-output", Needs::Nothing, output::extra_output),
    ("output-order", Needs::Nothing, output::output_order),
    ("wording", Needs::Nothing, output::wording),
    ("exit-code", Needs::Nothing, output::exit_code),
    ("never-escapes", Needs::Nothing, answers::never_escapes),
    ("off-by-one", Needs::RightReading, answers::off_by_one),
    ("missing-direction", Needs::Nothing, moves::missing_direction),
    ("largest-side", Needs::RightReading, sizes::largest_side),
    ("leftover-state", Needs::RightReading, cases::leftover_state),
    ("never-ends", Needs::Nothing, growth::never_ends),
    ("crosses-edge", Needs::RightReading, moves::crosses_edge),
    ("not-shortest", Needs::RightReading, moves::not_shortest),
    ("repeats-work", Needs::RightReading, growth::repeats_work),
    ("long-answer", Needs::RightReading, sizes::long_answer),
    ("queue-size", Needs::RightReading, sizes::queue_size),
];

/// These may be true of any program, also one that is accepted.
const EXTRAS: [(&str, Experiment); 2] =
    [("undefined-behaviour", hidden::undefined_behaviour), ("line-ends", hidden::line_ends)];

pub fn find(
    runner: &Runner<'_>,
    source: Option<(&Source<'_>, &Built)>,
    finding: Option<&Finding>,
    tests: &Tests,
    settings: &Settings,
) -> Result<Vec<Hint>, Error> {
    let mut lab = Lab::new(*runner, source, finding, tests, settings.max_side);
    lab.allow(TIME_FOR_EXTRA);
    lab.sanitizer_error = confirmed(hidden::sanitizer_error(&lab))?;
    let is_tle = lab.failing_with(&[Verdict::TimeLimit]).is_ok();
    lab.allow(if is_tle { TIME_AFTER_TLE } else { TIME_FOR_CAUSES });
    let mut hints = Vec::from_iter(confirmed(first_cause(&lab))?);
    for (code, experiment) in EXTRAS {
        lab.allow(TIME_FOR_EXTRA);
        if let Some(text) = confirmed(experiment(&lab))? {
            hints.push(Hint { code, text });
        }
    }
    Ok(hints)
}

fn reads_rightly(lab: &Lab<'_>) -> Result<bool, Error> {
    let found = confirmed(corners::alone(lab))?;
    Ok(found.is_some_and(|found| found.is_all()))
}

fn first_cause(lab: &Lab<'_>) -> Result<Hint, NoHint> {
    lab.failing()?;
    for (code, needs, experiment) in CAUSES {
        if matches!(needs, Needs::RightReading) && !reads_rightly(lab)? {
            continue;
        }
        if let Some(text) = confirmed(experiment(lab))? {
            return Ok(Hint { code, text });
        }
    }
    Err(NoHint::NotConfirmed)
}

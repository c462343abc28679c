//! Hints: what further runs of a program have shown about its bug.
//!
//! A false hint is worse than none. So each experiment has a control: a nearly equal input that
//! the program has to get right, in which only the suspected cause is missing. A program may have
//! several bugs, and a text says only what was run and seen, and then where to look.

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
use lab::{Lab, NoHint, confirmed, require};

use super::source::{Built, Source};
use super::verdict::Runner;
use super::{Finding, Settings, Tests, Verdict};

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
        hints.extend(confirmed(experiment(&lab))?.map(|text| Hint { code, text }));
    }
    Ok(hints)
}

fn first_cause(lab: &Lab<'_>) -> Result<Hint, NoHint> {
    lab.failing()?;
    for (code, needs, experiment) in CAUSES {
        let ready = match needs {
            Needs::Nothing => Ok(()),
            Needs::RightReading => corners::alone(lab).and_then(|found| require(found.is_all())),
        };
        if let Some(text) = confirmed(ready.and_then(|()| experiment(lab)))? {
            return Ok(Hint { code, text });
        }
    }
    Err(NoHint::NotConfirmed)
}

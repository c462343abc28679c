//! Hints: what further runs of a program have shown about its bug.
//!
//! A false hint is worse than none. So each experiment has a control: a nearly equal input that
//! the program has to get right, in which only the suspected cause is missing.

mod dungeons;
mod growth;
mod hidden;
mod input;
mod lab;
mod moves;
mod output;
mod sizes;

use lab::{Lab, NoHint, TIME_FOR_CAUSES, TIME_FOR_EXTRA, confirmed};

use super::source::{Built, Source};
use super::verdict::Runner;
use super::{Finding, Settings, Tests};
use crate::error::Error;

pub struct Hint {
    pub code: &'static str,
    pub text: String,
}

/// It gives the hint's text, if the runs confirm it.
type Experiment = fn(&Lab<'_>) -> Result<String, NoHint>;

#[derive(PartialEq, Eq)]
enum Role {
    /// Only the first of these that is confirmed is given. Each may assume that those before it
    /// were not, so their order matters.
    Cause,
    /// It may be true of any program, also one that is accepted.
    Extra,
}

const EXPERIMENTS: [(&str, Role, Experiment); 15] = [
    ("ignores-input", Role::Cause, input::ignores_input),
    ("no-stop", Role::Cause, input::no_stop),
    ("extra-output", Role::Cause, output::extra_output),
    ("wording", Role::Cause, output::wording),
    ("largest-side", Role::Cause, sizes::largest_side),
    ("leftover-state", Role::Cause, input::leftover_state),
    ("never-ends", Role::Cause, growth::never_ends),
    ("missing-direction", Role::Cause, moves::missing_direction),
    ("crosses-edge", Role::Cause, moves::crosses_edge),
    ("not-shortest", Role::Cause, moves::not_shortest),
    ("repeats-work", Role::Cause, growth::repeats_work),
    ("long-answer", Role::Cause, sizes::long_answer),
    ("queue-size", Role::Cause, sizes::queue_size),
    ("undefined-behaviour", Role::Extra, hidden::undefined_behaviour),
    ("line-ends", Role::Extra, hidden::line_ends),
];

pub fn find(
    runner: &Runner<'_>,
    source: Option<(&Source<'_>, &Built)>,
    finding: Option<&Finding>,
    tests: &Tests,
    settings: &Settings,
) -> Result<Vec<Hint>, Error> {
    let mut lab = Lab::new(*runner, source, finding, tests, settings.max_side);
    lab.sanitizer_error = confirmed(hidden::sanitizer_error(&lab))?;
    lab.allow(TIME_FOR_CAUSES);
    let mut hints = Vec::new();
    for (code, role, experiment) in EXPERIMENTS {
        if role == Role::Extra {
            lab.allow(TIME_FOR_EXTRA);
        } else if !hints.is_empty() {
            continue;
        }
        hints.extend(confirmed(experiment(&lab))?.map(|text| Hint { code, text }));
    }
    Ok(hints)
}

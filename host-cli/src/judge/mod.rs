//! `dungeon judge`: runs someone's solution on tests, and explains its first failure.

mod compare;
mod finding;
mod folder;
mod launch;
mod process_tree;
mod report;
mod runner;
mod shrink;
mod suite;
mod test;
mod verdict;

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use finding::Finding;
use report::Report;
use runner::{Limits, Runner};
use test::Test;
use verdict::{Judge, Verdict};

use crate::failure::Failure;
use crate::input::MaxSide;
use crate::progress::Progress;
use crate::quote::printable;

#[derive(Args)]
#[command(after_help = "The program runs with all your rights: this is no sandbox.\n\n\
    Exit codes:\n  0 accepted, 1 not accepted, 2 wrong usage or a program that cannot be started")]
pub struct Options {
    /// Run each NAME.in under DIR against NAME.ans or NAME.out, in place of the built-in suite
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Processor time for each test
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Resident memory for each test
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Do not forgive CRLF, trailing spaces or final blank lines
    #[arg(long)]
    exact: bool,
    /// The seed of the built-in suite
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    limit: MaxSide,
    /// Write the input that fails to FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// The solution and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    match judge(options) {
        Ok(Verdict::Accepted) => Ok(ExitCode::SUCCESS),
        // A run that was cut short has accepted nothing.
        Ok(_) | Err(Failure::ClosedPipe) => Ok(ExitCode::FAILURE),
        Err(failure) => Err(failure),
    }
}

fn judge(options: &Options) -> Result<Verdict, Failure> {
    let max_side = options.limit.max_side;
    let tests: Box<dyn Iterator<Item = Result<Test, Failure>>> = match &options.tests {
        Some(folder) => Box::new(folder::tests(folder, max_side)?),
        None => Box::new(suite::tests(options.seed, max_side)),
    };
    let limits = Limits { time: options.time_limit, memory: u64::from(options.memory_limit) << 20 };
    let mut judge = Judge::new(Runner::new(&options.command, limits)?, options.exact);
    let mut report = Report::begin(options)?;
    let mut first_failure = None;
    for test in tests {
        let test = test?;
        let progress = Progress::new(&format!("running {}", printable(&test.name)));
        let trial = judge.run(&test)?;
        drop(progress);
        report.add(&test, &trial)?;
        if trial.verdict != Verdict::Accepted {
            first_failure.get_or_insert((test, trial));
            // The suite only gets harder. A folder's tests may each carry marks.
            if options.tests.is_none() {
                break;
            }
        }
    }
    let finding = first_failure
        .map(|(test, trial)| Finding::investigate(test, trial, &mut judge, options))
        .transpose()?;
    let saved = options.save.as_deref().zip(finding.as_ref()).and_then(|(path, finding)| {
        // A file that cannot be written must not cost the user the verdict.
        let written = fs::write(path, &finding.input);
        written.map(|()| path).map_err(|error| Failure::of_file(path, error).report()).ok()
    });
    report.end(finding.as_ref(), saved)
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 86400")
}

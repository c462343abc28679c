//! `dungeon judge`: runs someone's solution on tests, and explains its first failure.

mod again;
mod class;
mod json;
mod marks;
mod report;
mod session;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use dungeon_cli::error::Error;
use dungeon_cli::judge::process::Limits;
use dungeon_cli::judge::{self, Judgement, Settings, Verdict};
use session::Session;

use super::options::{MaxSide, parse_seconds};
use super::output::tell;

#[derive(Args)]
#[command(after_help = "The solution runs with all your permissions: this is not a sandbox.\n\n\
    Exit codes:\n  0 accepted, 1 not accepted, 2 wrong usage, a missing compiler, or a program \
    that cannot be started")]
pub struct Options {
    /// Run each NAME.in under DIR against NAME.ans or NAME.out, instead of the built-in tests
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Processor time for each test [default: 1], or more for Java, Python and JavaScript files
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Resident memory for each test [default: 64], or more for those files
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Do not allow CRLF, trailing spaces or final blank lines in the output
    #[arg(long)]
    exact: bool,
    /// Exit with 1 if there is any hint, even with the verdict AC
    #[arg(long)]
    strict: bool,
    /// The seed of the built-in tests
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    limit: MaxSide,
    /// Write the input that fails to FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object for each solution
    #[arg(long)]
    json: bool,
    /// Run every test, also after a failure
    #[arg(long)]
    keep_going: bool,
    /// Write the marks to FILE, for a spreadsheet
    #[arg(long, value_name = "FILE", conflicts_with_all = ["command", "save"])]
    csv: Option<PathBuf>,
    /// Write the built-in tests to DIR, and judge nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["sources", "command", "tests", "csv", "save"])]
    export: Option<PathBuf>,
    /// The ending of the answer files that --export writes
    #[arg(long, value_name = "ENDING", default_value = "ans", value_parser = ["ans", "out"])]
    #[arg(requires = "export", conflicts_with_all = ["sources", "command"])]
    answers: String,
    /// A solution in C, C++, Java, Python, JavaScript or Rust. Several, or a folder, get a table
    #[arg(value_name = "FILE", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// Or a program that is already built, and its arguments
    #[arg(last = true, required_unless_present_any = ["sources", "export"], value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Options {
    /// A limit that the user gives replaces the usual one.
    fn settings(&self, usual: Limits) -> Settings {
        let memory = self.memory_limit.map_or(usual.memory, |mib| u64::from(mib) << 20);
        Settings {
            limits: Limits { time: self.time_limit.unwrap_or(usual.time), memory },
            exact: self.exact,
            seed: self.seed,
            max_side: self.limit.max_side,
            // The built-in tests only get harder. Each test of a folder may count for a mark.
            keep_going: self.keep_going || self.tests.is_some(),
        }
    }

    fn is_success(&self, judgement: &Judgement) -> bool {
        judgement.verdict() == Verdict::Accepted && (!self.strict || judgement.hints.is_empty())
    }
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    match succeeds(options) {
        Ok(true) => Ok(ExitCode::SUCCESS),
        // A run that was stopped early has accepted nothing.
        Ok(false) | Err(Error::ClosedPipe) => Ok(ExitCode::FAILURE),
        Err(error) => Err(error),
    }
}

fn succeeds(options: &Options) -> Result<bool, Error> {
    if let Some(folder) = &options.export {
        let count = judge::export(folder, &options.answers, options.seed, options.limit.max_side)?;
        tell(&format!("wrote {count} tests to {}", folder.display()));
        return Ok(true);
    }
    let session = Session::new(options)?;
    match &options.sources[..] {
        [] => session.judge_one(None),
        [file] if !file.is_dir() && options.csv.is_none() => session.judge_one(Some(file)),
        sources => class::mark(&session, sources),
    }
}

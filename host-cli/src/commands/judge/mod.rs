//! `dungeon judge`: runs someone's solution on tests, and explains its first failure.

mod json;
mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use clap::Args;
use dungeon_cli::error::Error;
use dungeon_cli::judge::folder::TestFiles;
use dungeon_cli::judge::process::{Limits, Program, Supervisor};
use dungeon_cli::judge::{self, Settings, Tests, Verdict, folder, suite};
use report::Report;

use super::files::refuse_to_overwrite;
use super::options::{MaxSide, parse_seconds};
use super::output;

#[derive(Args)]
#[command(after_help = "The program runs with all your permissions: this is not a sandbox.\n\n\
    Exit codes:\n  0 accepted, 1 not accepted, 2 wrong usage or a program that cannot be started")]
pub struct Options {
    /// Run each NAME.in under DIR against NAME.ans or NAME.out, instead of the built-in tests
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Processor time for each test
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Resident memory for each test
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Do not allow CRLF, trailing spaces or final blank lines in the output
    #[arg(long)]
    exact: bool,
    /// The seed of the built-in tests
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

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    match judge_and_report(options) {
        Ok(Verdict::Accepted) => Ok(ExitCode::SUCCESS),
        // A run that was stopped early has accepted nothing.
        Ok(_) | Err(Error::ClosedPipe) => Ok(ExitCode::FAILURE),
        Err(error) => Err(error),
    }
}

fn judge_and_report(options: &Options) -> Result<Verdict, Error> {
    let settings = Settings {
        limits: Limits { time: options.time_limit, memory: u64::from(options.memory_limit) << 20 },
        exact: options.exact,
        seed: options.seed,
        max_side: options.limit.max_side,
        // The suite only gets harder. Each test of a folder may count for a mark.
        keep_going: options.tests.is_some(),
    };
    let files = options.tests.as_deref().map(folder::find).transpose()?;
    let program = Program::find(&options.command, &env::var_os("PATH").unwrap_or_default())?;
    if let Some(save) = &options.save {
        // An argument may be the solution's script.
        let arguments = options.command.iter().map(Path::new);
        let tests = files.iter().flatten().flat_map(TestFiles::paths);
        refuse_to_overwrite("--save", save, arguments.chain([&*program.path]).chain(tests))?;
    }
    let tests: Tests = match files {
        Some(files) => Box::new(folder::tests(files, settings.max_side)),
        None => Box::new(suite::tests(settings.seed, settings.max_side)),
    };
    let own_path = env::current_exe().map_err(|error| Error::of("cannot find dungeon", error))?;
    let supervisor = Supervisor::new(own_path)?;

    let mut report = Report::begin(&settings, options.json)?;
    let judgement =
        judge::judge(&supervisor, &program, tests, &settings, &mut |event| report.show(event))?;
    let finding = judgement.finding.as_ref();
    let saved = options.save.as_deref().zip(finding).and_then(|(path, finding)| {
        // The user gets the verdict even if this file cannot be written.
        let written = fs::write(path, &finding.input);
        written.map(|()| path).map_err(|error| output::report(Error::of_file(path, error))).ok()
    });
    let command = finding.and_then(|finding| finding.command(&options.command, saved));
    if options.json {
        json::print(&judgement, settings.seed, command)?;
    } else {
        report.end(&judgement, command)?;
    }
    Ok(judgement.verdict())
}

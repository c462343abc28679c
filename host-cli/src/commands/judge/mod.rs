//! `dungeon judge`: runs someone's solution on tests, and explains its first failure.
//!
//! `one` judges one solution and `class` many. Both begin with a `session`, and both give a result
//! as a `report` for a person or as `json` for a script.

mod class;
mod json;
mod one;
mod report;
mod session;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser as _};
use dungeon_host::error::Error;
use dungeon_host::output::is_standard;
use dungeon_host::terminal::tell;
use dungeon_judge::process::Limits;
use dungeon_judge::source::{LANGUAGES, Language};
use dungeon_judge::{Judgement, Settings, Verdict};
use session::Session;

use super::options::{MaxSide, parse_seconds};

/// The limits of `-- PROGRAM`, which may be a command that builds first, such as `go run`.
const PROGRAM_LIMITS: Limits = Limits::new(1, 64).for_building();
const USUAL_SEED: u64 = 1;

#[derive(Args)]
#[command(after_help = "The solution runs with all your permissions: this is not a sandbox.\n\n\
    Exit codes:\n  0 accepted, 1 not accepted, 2 wrong usage, a missing compiler, or a program \
    that cannot be started")]
pub struct Options {
    /// Run each NAME.in under DIR against NAME.ans or NAME.out, instead of the built-in tests
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    #[arg(help = limit_help("Processor time", PROGRAM_LIMITS.time.as_secs()))]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    #[arg(help = limit_help("Resident memory", PROGRAM_LIMITS.memory >> 20))]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Do not allow CRLF, trailing spaces or final blank lines in the output
    #[arg(long)]
    exact: bool,
    /// Exit with 1 if there is any hint, even with the verdict AC
    #[arg(long)]
    strict: bool,
    /// The seed of the built-in tests
    #[arg(long, value_name = "S", default_value_t = USUAL_SEED)]
    seed: u64,
    #[command(flatten)]
    limit: MaxSide,
    /// Write the input that fails to FILE; `-` is standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object for each solution
    #[arg(long)]
    json: bool,
    /// Run every test, also after a failure
    #[arg(long)]
    keep_going: bool,
    /// Write the marks to FILE, for a spreadsheet; `-` is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["command", "save"])]
    csv: Option<PathBuf>,
    /// Write each solution's report to DIR/NAME.txt, to hand it back
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "save", "export"])]
    #[arg(value_parser = PathBufValueParser::new().try_map(parse_folder))]
    reports: Option<PathBuf>,
    /// Give each folder in FOLDER one row, and build its source files together
    #[arg(long, conflicts_with_all = ["command", "save", "export"])]
    by_folder: bool,
    /// Write the built-in tests to DIR, and judge nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["sources", "command", "tests", "csv", "save"])]
    #[arg(value_parser = PathBufValueParser::new().try_map(parse_folder))]
    export: Option<PathBuf>,
    /// The ending of the answer files that --export writes
    #[arg(long, value_name = "ENDING", default_value = "ans", value_parser = ["ans", "out"])]
    #[arg(requires = "export", conflicts_with_all = ["sources", "command"])]
    answers: String,
    #[arg(help = sources_help())]
    #[arg(value_name = "FILE", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// Or a program that is already built, and its arguments
    #[arg(last = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

fn sources_help() -> String {
    format!("A solution in {}. Several, or a folder, get a table", names_of(LANGUAGES.iter(), "or"))
}

fn limit_help(what: &str, usual: u64) -> String {
    let others = LANGUAGES.iter().filter(|language| language.has_runtime());
    format!("{what} for each test [default: {usual}], or more for {}", names_of(others, "and"))
}

/// The word `link` stands before the last name.
fn names_of<'a>(languages: impl Iterator<Item = &'a Language>, link: &str) -> String {
    let names: Vec<&str> = languages.map(|language| language.name).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {link} {last}", others.join(", ")),
        _ => names.concat(),
    }
}

impl Options {
    /// A limit that the user gives replaces the usual one.
    fn settings(&self, language: Option<&Language>) -> Settings {
        let usual = language.map_or(PROGRAM_LIMITS, Language::limits);
        let time = self.time_limit.unwrap_or(usual.time);
        let memory = self.memory_limit.map_or(usual.memory, |mib| u64::from(mib) << 20);
        Settings {
            limits: Limits { time, memory, ..usual },
            exact: self.exact,
            seed: self.seed,
            max_side: self.limit.max_side,
            // The built-in tests only get harder. In a folder or a class, each may count for a mark.
            keep_going: self.keep_going || self.tests.is_some() || self.is_class(),
        }
    }

    /// Whether the result is a table of marks.
    fn is_class(&self) -> bool {
        let are_several = self.sources.len() > 1 || self.sources.iter().any(|path| path.is_dir());
        are_several || self.csv.is_some() || self.reports.is_some() || self.by_folder
    }

    fn is_success(&self, judgement: &Judgement) -> bool {
        judgement.verdict() == Verdict::Accepted && (!self.strict || judgement.hints.is_empty())
    }
}

fn shared_output(flag: &str) -> Error {
    Error::Usage(format!("{flag} - and --json cannot share standard output"))
}

/// Many files cannot go to standard output, and nobody who types `-` wants a folder of that name.
fn parse_folder(path: PathBuf) -> Result<PathBuf, &'static str> {
    if is_standard(&path) { Err("expected a folder, such as ./-") } else { Ok(path) }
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
        let count =
            dungeon_judge::export(folder, &options.answers, options.seed, options.limit.max_side)?;
        tell(&format!("wrote {count} tests to {}", folder.display()));
        return Ok(true);
    }
    if options.sources.is_empty() && options.command.is_empty() {
        let ways = "type `dungeon judge FILE` for a source file, `dungeon judge FOLDER` for a \
                    class, or `dungeon judge -- PROGRAM` for a program that is already built";
        return Err(Error::Usage(format!("there is nothing to judge; {ways}")));
    }
    let session = Session::new(options)?;
    if options.is_class() { class::mark(&session) } else { one::judge(&session) }
}

//! `dungeon judge`: runs someone's solution on tests, and explains its first failure.

mod again;
mod json;
mod report;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use clap::Args;
use dungeon_cli::error::Error;
use dungeon_cli::judge::folder::{self, TestFiles};
use dungeon_cli::judge::process::{Limits, Program, Supervisor};
use dungeon_cli::judge::source::{LANGUAGES, Language, Source, mistakes};
use dungeon_cli::judge::{self, Judgement, Settings, Solution, Tests, Verdict, suite};
use dungeon_cli::terminal::escape::for_shell;
use report::Report;

use super::files::refuse_to_overwrite;
use super::options::{MaxSide, parse_seconds};
use super::output;

/// For `-- PROGRAM`.
const PROGRAM_LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 64 << 20 };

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
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// A solution in C, C++, Java, Python, JavaScript or Rust
    #[arg(value_name = "FILE", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Or a program that is already built, and its arguments
    #[arg(last = true, required_unless_present = "source", value_name = "PROGRAM")]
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
            keep_going: self.tests.is_some(),
        }
    }

    fn is_success(&self, judgement: &Judgement) -> bool {
        judgement.verdict() == Verdict::Accepted && (!self.strict || judgement.hints.is_empty())
    }
}

/// What every solution in one run of the command shares.
struct Session<'a> {
    options: &'a Options,
    test_files: Option<Vec<TestFiles>>,
    search_path: OsString,
    supervisor: Supervisor,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    match Session::new(options).and_then(|session| session.judge_one(options.source.as_deref())) {
        Ok(true) => Ok(ExitCode::SUCCESS),
        // A run that was stopped early has accepted nothing.
        Ok(false) | Err(Error::ClosedPipe) => Ok(ExitCode::FAILURE),
        Err(error) => Err(error),
    }
}

impl<'a> Session<'a> {
    fn new(options: &'a Options) -> Result<Self, Error> {
        let test_files = options.tests.as_deref().map(folder::find).transpose()?;
        let own_path =
            env::current_exe().map_err(|error| Error::of("cannot find dungeon", error))?;
        let search_path = env::var_os("PATH").unwrap_or_default();
        Ok(Self { options, test_files, search_path, supervisor: Supervisor::new(own_path)? })
    }

    fn tests(&self) -> Tests {
        match &self.test_files {
            Some(files) => folder::tests(files.clone(), self.options.limit.max_side),
            None => suite::tests(self.options.seed, self.options.limit.max_side),
        }
    }

    fn refuse_to_overwrite(
        &self,
        flag: &str,
        output: &Path,
        solutions: &[&Path],
    ) -> Result<(), Error> {
        let tests = self.test_files.iter().flatten().flat_map(TestFiles::paths);
        refuse_to_overwrite(flag, output, tests.chain(solutions.iter().copied()))
    }

    fn source(&self, path: &Path, language: &'static Language) -> Result<Source<'_>, Error> {
        let limits = self.options.settings(language.limits()).limits;
        Source::copy(path, language, limits, &self.search_path, &self.supervisor)
    }

    /// Judges the source file at `path`, or else the program. Says whether that is a success.
    fn judge_one(&self, path: Option<&Path>) -> Result<bool, Error> {
        let options = self.options;
        let (source, program);
        let (solution, language, files) = if let Some(path) = path {
            let language = Language::of(path).ok_or_else(|| unknown_language(path.as_os_str()))?;
            source = self.source(path, language)?;
            (Solution::Source(&source), Some(language), vec![path])
        } else {
            mistakes::better_command(&options.command)
                .map_or(Ok(()), |text| Err(Error::Usage(text)))?;
            program = Program::find(&options.command, &self.search_path)?;
            // An argument may be the solution's script.
            let files = options.command.iter().map(Path::new).chain([&*program.path]).collect();
            (Solution::Program(&program), None, files)
        };
        if let Some(save) = &options.save {
            self.refuse_to_overwrite("--save", save, &files)?;
        }

        let settings = options.settings(language.map_or(PROGRAM_LIMITS, Language::limits));
        let mut report = Report::begin(&settings, language, options.json)?;
        let mut show = |event: judge::Event<'_>| report.show(event);
        let judgement =
            judge::judge(&self.supervisor, solution, &|| self.tests(), &settings, &mut show)?;
        show(judge::Event::Working(""))?;

        let finding = judgement.finding.as_ref();
        let saved = options.save.as_deref().zip(finding).and_then(|(path, finding)| {
            let write = |input| fs::write(path, input).map_err(|error| Error::of_file(path, error));
            // The user gets the verdict even if this file cannot be written.
            finding.input().and_then(write).map(|()| path).map_err(output::report).ok()
        });
        let again = finding.and_then(|finding| again::command(finding, options, path, saved));
        let in_own_words = |stderr: String| match solution {
            Solution::Source(source) => source.with_own_name(&stderr),
            Solution::Program(_) => stderr,
        };
        let stderr = finding.map(|finding| in_own_words(report::stderr_excerpt(finding)));
        if options.json {
            json::print(&json::report(&judgement, &settings, language, again, stderr))?;
        } else {
            report.end(&judgement, again, &stderr.unwrap_or_default())?;
        }
        Ok(options.is_success(&judgement))
    }
}

fn unknown_language(name: &OsStr) -> Error {
    let endings: Vec<_> = LANGUAGES.iter().map(|language| language.endings[0]).collect();
    Error::Usage(format!(
        "{} does not end in .{}; for a program that is already built, type `dungeon judge -- {}`",
        name.display(),
        endings.join(", ."),
        for_shell(name)
    ))
}

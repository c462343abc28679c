//! What every solution in one run of the command shares, and the way to judge a single one.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use dungeon_cli::error::Error;
use dungeon_cli::judge::folder::{self, TestFiles};
use dungeon_cli::judge::process::{Limits, Program, Supervisor};
use dungeon_cli::judge::source::{LANGUAGES, Language, Source, mistakes};
use dungeon_cli::judge::{self, Solution, Tests, suite};
use dungeon_cli::terminal::escape::for_shell;

use super::report::{self, Report};
use super::{Options, again, json};
use crate::commands::files::refuse_to_overwrite;
use crate::commands::output;

/// For `-- PROGRAM`.
const PROGRAM_LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 64 << 20 };

pub struct Session<'a> {
    pub options: &'a Options,
    pub supervisor: Supervisor,
    test_files: Option<Vec<TestFiles>>,
    search_path: OsString,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options) -> Result<Self, Error> {
        let test_files = options.tests.as_deref().map(folder::find).transpose()?;
        let own_path =
            env::current_exe().map_err(|error| Error::of("cannot find dungeon", error))?;
        let search_path = env::var_os("PATH").unwrap_or_default();
        Ok(Self { options, test_files, search_path, supervisor: Supervisor::new(own_path)? })
    }

    pub fn tests(&self) -> Tests {
        match &self.test_files {
            Some(files) => folder::tests(files.clone(), self.options.limit.max_side),
            None => suite::tests(self.options.seed, self.options.limit.max_side),
        }
    }

    pub fn refuse_to_overwrite(
        &self,
        flag: &str,
        output: &Path,
        solutions: &[&Path],
    ) -> Result<(), Error> {
        let tests = self.test_files.iter().flatten().flat_map(TestFiles::paths);
        refuse_to_overwrite(flag, output, tests.chain(solutions.iter().copied()))
    }

    pub fn source(&self, path: &Path, language: &'static Language) -> Result<Source<'_>, Error> {
        let limits = self.options.settings(language.limits()).limits;
        Source::copy(path, language, limits, &self.search_path, &self.supervisor)
    }

    /// Judges the source file at `path`, or else the program. Says whether that is a success.
    pub fn judge_one(&self, path: Option<&Path>) -> Result<bool, Error> {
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

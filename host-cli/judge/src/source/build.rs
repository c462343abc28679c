//! Tries each standard that a submission may be written for, until it builds.

use std::ffi::OsString;

use dungeon_host::error::Error;

use super::languages::OLD_HEADERS;
use super::link::SHARED_VARIABLES;
use super::submission::second_language;
use super::tool::BUILD_LIMITS;
use super::{Compilation, Language, SOLUTION, Source, Submission, Tools, messages};
use crate::process::{Exit, Limits, Program, Supervisor};

const NEEDS_CARGO: &str = "it does not build without Cargo, and its package has a library or a \
    dependency; run `cargo build --release`, and then `dungeon judge -- PROGRAM`";

/// What has come of a build in which the machine has done its part.
pub enum Build {
    Done(Built),
    Failed(NotBuilt),
}

pub struct Built {
    pub program: Program,
    /// What the user should know about the build.
    pub note: Option<String>,
    standard: &'static str,
    /// The source files that are in it.
    sources: Vec<OsString>,
}

pub struct NotBuilt {
    /// The compiler's first errors.
    pub errors: String,
    /// Which standard they come from, if there was a choice.
    pub note: Option<String>,
    /// The build with the fewest errors is the one that the file was written for.
    count: usize,
}

impl Build {
    fn failed_because(errors: String) -> Self {
        Self::Failed(NotBuilt { errors, note: None, count: 0 })
    }
}

impl<'a> Source<'a> {
    pub fn build(
        submission: &Submission,
        limits: Limits,
        tools: &'a Tools,
        supervisor: &'a Supervisor,
    ) -> Result<(Self, Build), Error> {
        let source = Self::copy(submission, submission.language, limits, tools, supervisor)?;
        let build = source.try_standards()?;
        let Build::Failed(failure) = &build else { return Ok((source, build)) };
        if submission.needs_cargo {
            return Err(Error::Submission(NEEDS_CARGO.to_owned()));
        }
        if let Some(language) = second_language(submission.program())
            && let Some(better) = source.try_language(submission, language, failure)?
        {
            return Ok(better);
        }
        Ok((source, build))
    }

    /// `None` unless the build in this other `language` is better than `failure`.
    fn try_language(
        &self,
        submission: &Submission,
        language: &'static Language,
        failure: &NotBuilt,
    ) -> Result<Option<(Self, Build)>, Error> {
        let source = Self::copy(submission, language, self.limits, self.tools, self.supervisor)?;
        let mut build = source.try_standards()?;
        match &mut build {
            Build::Failed(other) if other.count >= failure.count => return Ok(None),
            Build::Failed(_) => {}
            Build::Done(built) => {
                let usual = self.language.name;
                let note =
                    format!("it does not build as {usual}, so it was built as {}", language.name);
                built.note.get_or_insert(note);
            }
        }
        Ok(Some((source, build)))
    }

    fn try_standards(&self) -> Result<Build, Error> {
        if let Some(line) = (self.language.first_unreadable_line)(&self.copies.program.text) {
            let name = &self.copies.name;
            let errors =
                format!("{name}:{line}: error: this line is not UTF-8; save the file as UTF-8");
            return Ok(Build::failed_because(errors));
        }
        let mut failures = Vec::new();
        for &standard in self.language.standards {
            let Compilation { reply, sources } = self.compile(standard)?;
            if reply.is_success() {
                return Ok(Build::Done(self.built_with(standard, sources)?));
            }
            if let Exit::Exceeded(limit) = reply.exit {
                let errors = format!("the build was stopped: {}", BUILD_LIMITS.explain(limit));
                return Ok(Build::failed_because(errors));
            }
            // New code that lacks a header should be told so, and not that it is too new.
            if standard != OLD_HEADERS {
                failures.push(self.not_built_with(standard, &reply.text));
            }
        }
        let fewest_errors = failures.into_iter().min_by_key(|failure| failure.count);
        Ok(Build::Failed(fewest_errors.expect("there is a standard")))
    }

    fn built_with(&self, standard: &'static str, sources: Vec<OsString>) -> Result<Built, Error> {
        let usual = describe(self.language.standards[0]);
        let used = describe(standard);
        let note = format!("it does not build with {usual}, so it was built with {used}");
        let note = (usual != used).then_some(note);
        Ok(Built { program: self.program(SOLUTION)?, note, standard, sources })
    }

    fn not_built_with(&self, standard: &'static str, output: &str) -> NotBuilt {
        let used = describe(standard);
        let note = format!("no other standard helps; these errors are from the build with {used}");
        NotBuilt {
            errors: messages::first_errors(&self.copies.with_own_name(output)),
            note: (self.language.standards.len() > 1).then_some(note),
            count: messages::count_errors(output),
        }
    }

    /// The same program with sanitizers, if the language and the compiler have them.
    pub fn build_sanitized(&self, built: &Built) -> Result<Option<Program>, Error> {
        let Some(flags) = self.language.sanitizers else { return Ok(None) };
        let builds_with = |variables: &str| -> Result<bool, Error> {
            let flags = format!("{} {flags} {variables}", built.standard);
            Ok(self.make_program(&flags, &built.sources, "sanitized")?.is_success())
        };
        // The sanitizer does not guard a shared variable, so only a program that needs them gets them.
        let is_built = builds_with("-fno-common")?
            || built.sources.len() > 1 && builds_with(SHARED_VARIABLES)?;
        if !is_built {
            return Ok(None);
        }
        let mut program = self.program("sanitized")?;
        program.set_variables(&[
            ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0"),
            ("UBSAN_OPTIONS", "print_stacktrace=1"),
        ]);
        Ok(Some(program))
    }
}

fn describe(standard: &'static str) -> &'static str {
    match standard {
        OLD_HEADERS => {
            "-std=gnu++98 and with <cstdio> and <cstring>, which only old compilers include for you"
        }
        _ => standard.split(' ').next().unwrap_or_default(),
    }
}

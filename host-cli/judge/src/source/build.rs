//! Tries each standard that a submission may be written for, until it builds.

use dungeon_host::error::Error;

use super::languages::OLD_HEADERS;
use super::submission::second_language;
use super::tool::BUILD_LIMITS;
use super::{Source, Submission, Tools, messages};
use crate::process::{Exit, Limits, Program, Supervisor};

const NEEDS_CARGO: &str = "it does not build without Cargo, and its package has a library or a \
    dependency; run `cargo build --release`, and then `dungeon judge -- PROGRAM`";

pub struct Built {
    pub program: Program,
    /// What the user should know about the build.
    pub note: Option<String>,
    standard: &'static str,
}

pub struct NotBuilt {
    /// The compiler's first errors.
    pub errors: String,
    /// Which standard they come from, if there was a choice.
    pub note: Option<String>,
    /// The build with the fewest errors is the one that the file was written for.
    count: usize,
}

impl NotBuilt {
    fn because(errors: String) -> Self {
        Self { errors, note: None, count: 0 }
    }
}

type Outcome = Result<Built, NotBuilt>;

impl<'a> Source<'a> {
    pub fn build(
        submission: &Submission,
        limits: Limits,
        tools: &'a Tools,
        supervisor: &'a Supervisor,
    ) -> Result<(Self, Outcome), Error> {
        let build_as = |language| -> Result<_, Error> {
            let source = Self::copy(submission, language, limits, tools, supervisor)?;
            source.try_standards().map(|outcome| (source, outcome))
        };
        let first = build_as(submission.language)?;
        if first.1.is_err() && submission.needs_cargo {
            return Err(Error::Failed(NEEDS_CARGO.to_owned()));
        }
        let second = second_language(submission.program());
        let (Err(failure), Some(language)) = (&first.1, second) else {
            return Ok(first);
        };
        let mut second = build_as(language)?;
        match &mut second.1 {
            Err(other) if other.count >= failure.count => return Ok(first),
            Err(_) => {}
            Ok(Built { note, .. }) => {
                let (usual, used) = (submission.language.name, language.name);
                note.get_or_insert(format!(
                    "it does not build as {usual}, so it was built as {used}"
                ));
            }
        }
        Ok(second)
    }

    fn try_standards(&self) -> Result<Outcome, Error> {
        if let Some(line) = (self.language.first_unreadable_line)(&self.copies.program.text) {
            let name = &self.copies.name;
            let errors =
                format!("{name}:{line}: error: this line is not UTF-8; save the file as UTF-8");
            return Ok(Err(NotBuilt::because(errors)));
        }
        let (standards, mut failures) = (self.language.standards, Vec::new());
        for &standard in standards {
            let used = describe(standard);
            match self.compile(standard, "solution")? {
                (Exit::Code(0), _) => {
                    let usual = describe(standards[0]);
                    let note = (usual != used).then(|| {
                        format!("it does not build with {usual}, so it was built with {used}")
                    });
                    return Ok(Ok(Built { program: self.program("solution")?, note, standard }));
                }
                (Exit::Exceeded(limit), _) => {
                    let errors = format!("the build was stopped: {}", BUILD_LIMITS.explain(limit));
                    return Ok(Err(NotBuilt::because(errors)));
                }
                // New code that lacks a header should be told so, and not that it is too new.
                _ if standard == OLD_HEADERS => {}
                (_, output) => failures.push(NotBuilt {
                    errors: messages::first_errors(&self.copies.with_own_name(&output)),
                    note: (standards.len() > 1).then(|| {
                        format!(
                            "no other standard helps; these errors are from the build with {used}"
                        )
                    }),
                    count: messages::count_errors(&output),
                }),
            }
        }
        Ok(Err(failures
            .into_iter()
            .min_by_key(|failure| failure.count)
            .expect("there is a standard")))
    }

    /// The same program with sanitizers, if the language and the compiler have them.
    pub fn build_sanitized(&self, built: &Built) -> Result<Option<Program>, Error> {
        let Some(flags) = self.language.sanitizers else { return Ok(None) };
        if self.compile(&format!("{} {flags}", built.standard), "sanitized")?.0 != Exit::Code(0) {
            return Ok(None);
        }
        let mut program = self.program("sanitized")?;
        program.environment.extend([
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

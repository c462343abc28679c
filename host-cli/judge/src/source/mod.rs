//! Builds a submission in a temporary folder, with the machine's own tools.

mod advice;
mod dialect;
mod java;
mod languages;
mod layout;
mod messages;
mod python;
mod submission;
mod tool;
mod words;

use std::borrow::Cow;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

pub use advice::Advice;
use dialect::Signs;
use dungeon_host::error::Error;
use languages::Entry;
pub use languages::{LANGUAGES, Language};
pub use layout::Copies;
use layout::Layout;
pub use messages::main_error;
pub use submission::Submission;
use tool::{BUILD_LIMITS, Tool};

use super::process::{Exit, Folder, Limits, Program, Supervisor, most_stack};

/// A copy of a submission, with the tool that builds it.
pub struct Source<'a> {
    pub language: &'static Language,
    pub copies: Copies,
    tool: Tool,
    search_path: &'a OsStr,
    supervisor: &'a Supervisor,
    limits: Limits,
}

pub struct Built {
    pub program: Program,
    /// What the user should know about the build.
    pub note: Option<String>,
    standard: &'static str,
}

impl<'a> Source<'a> {
    pub fn copy(
        submission: &Submission,
        limits: Limits,
        search_path: &'a OsStr,
        supervisor: &'a Supervisor,
    ) -> Result<Self, Error> {
        let language = submission.language;
        let tool = Tool::find(language, search_path, supervisor)?;
        let copies = Copies::write(submission, supervisor.temporary_folder()?)?;
        Ok(Self { language, copies, tool, search_path, supervisor, limits })
    }

    /// The program, or else the compiler's first errors.
    pub fn build(&self) -> Result<Result<Built, String>, Error> {
        if let Some(line) = (self.language.first_unreadable_line)(&self.copies.program.text) {
            let name = &self.copies.name;
            return Ok(Err(format!(
                "{name}:{line}: error: this line is not UTF-8; save the file as UTF-8"
            )));
        }
        let mut failures = Vec::new();
        for &standard in self.language.standards {
            match self.compile(standard, "solution")? {
                (Exit::Code(0), _) => {
                    let first_flag =
                        |flags: &'static str| flags.split(' ').next().unwrap_or_default();
                    let (usual, used) =
                        (first_flag(self.language.standards[0]), first_flag(standard));
                    let note = (usual != used).then(|| {
                        format!("it does not build with {usual}, so it was built with {used}")
                    });
                    let program = self.command(self.language.run, "solution")?;
                    return Ok(Ok(Built { program, note, standard }));
                }
                (Exit::Exceeded(limit), _) => {
                    let reason = BUILD_LIMITS.explain(limit);
                    return Ok(Err(format!("the build was stopped: {reason}")));
                }
                (_, output) => failures.push(output),
            }
        }
        // The standard with the fewest errors is the one that the file was written for.
        let errors = failures.into_iter().min_by_key(|output| output.matches("error").count());
        Ok(Err(messages::first_errors(&self.copies.with_own_name(&errors.unwrap_or_default()))))
    }

    /// The same program with sanitizers, if the language and the compiler have them.
    pub fn build_sanitized(&self, built: &Built) -> Result<Option<Program>, Error> {
        let Some(flags) = self.language.sanitizers else { return Ok(None) };
        if self.compile(&format!("{} {flags}", built.standard), "sanitized")?.0 != Exit::Code(0) {
            return Ok(None);
        }
        let mut program = self.command(self.language.run, "sanitized")?;
        program.environment.extend([
            ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0"),
            ("UBSAN_OPTIONS", "print_stacktrace=1"),
        ]);
        Ok(Some(program))
    }

    /// The text of the program's own file.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.copies.program.text)
    }

    /// A note, if the solution has failed with `messages` because it is written for other tools.
    /// A solution `is_silent` if it has ended with no error and no output.
    pub fn note_on_dialect(&self, messages: &str, is_silent: bool) -> Option<String> {
        (self.language.dialect)(&Signs { source: &self.text(), messages, is_silent })
    }

    fn compile(&self, flags: &str, program: &str) -> Result<(Exit, String), Error> {
        let template = format!("{} {flags} {}", self.language.build, self.tool.link_options);
        let folder = Folder::At(self.copies.folder().to_owned());
        tool::run(self.supervisor, Program { folder, ..self.command(&template, program)? })
    }

    fn command(&self, template: &str, program: &str) -> Result<Program, Error> {
        let (copies, stack) = (&self.copies, self.limits.stack());
        let values = [
            // The rest is for the runtime itself, and for its young objects.
            ("{heap}", (self.limits.memory >> 21).max(8).to_string()),
            ("{stack}", (stack / 4 / 1024).to_string()),
            // The runtime has to notice a full stack before the system does.
            ("{main_stack}", ((stack / 4).min(most_stack() / 4 * 3) / 1024).to_string()),
            ("{stack_bytes}", stack.to_string()),
            ("{class}", copies.program.class.clone()),
        ];
        let fill = |word: &str| match word {
            "{sources}" => copies.sources.clone(),
            "{headers}" => copies.header_options(),
            "{tool}" => vec![self.tool.path.clone().into()],
            "{folder}" => vec![copies.folder().into()],
            "{script}" => vec![copies.folder().join(&copies.program.file).into()],
            "{program}" => {
                vec![copies.folder().join(format!("dungeon-{program}{EXE_SUFFIX}")).into()]
            }
            _ => {
                let filled = values
                    .iter()
                    .fold(word.to_owned(), |word, (name, value)| word.replace(name, value));
                vec![filled.into()]
            }
        };
        let command: Vec<OsString> = template.split_whitespace().flat_map(fill).collect();
        let path = match template.split(' ').next() {
            Some(name) if !name.starts_with('{') => {
                self.tool.runtime(name, self.language, self.search_path)?
            }
            _ => PathBuf::from(&command[0]),
        };
        let environment = [&[("ONLINE_JUDGE", "1")], self.language.environment].concat();
        Ok(Program { path, command, folder: Folder::Fresh, environment })
    }
}

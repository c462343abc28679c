//! A submission in a temporary folder, and the commands that build and run it with the machine's tools.

mod advice;
mod build;
mod cargo;
mod dialect;
mod folder;
mod java;
mod languages;
mod layout;
mod link;
mod messages;
pub mod node;
mod python;
mod rivals;
mod submission;
mod tool;
mod tools;
mod words;

use std::borrow::Cow;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use advice::Advice;
pub use build::{Built, NotBuilt};
use dialect::Signs;
use dungeon_host::error::Error;
pub use folder::program_in;
use languages::Parts;
pub use languages::{LANGUAGES, Language};
pub use layout::Copies;
use layout::Layout;
pub use messages::main_error;
pub use submission::Submission;
use tool::{Target, Tool};
pub use tools::Tools;

use super::process::{Exit, Folder, Limits, Program, Supervisor, most_stack};

/// A copy of a submission, with the tool that builds it.
pub struct Source<'a> {
    pub language: &'static Language,
    pub copies: Copies,
    tool: Tool,
    tools: &'a Tools,
    supervisor: &'a Supervisor,
    limits: Limits,
}

impl<'a> Source<'a> {
    fn copy(
        submission: &Submission,
        language: &'static Language,
        limits: Limits,
        tools: &'a Tools,
        supervisor: &'a Supervisor,
    ) -> Result<Self, Error> {
        let tool = tools.find(language, supervisor)?;
        let copies = Copies::write(&submission.files, language, supervisor.temporary_folder()?)?;
        Ok(Self { language, copies, tool, tools, supervisor, limits })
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

    fn is_built_in_parts(&self) -> bool {
        self.language.parts == Parts::Linked && self.copies.sources.len() > 1
    }

    /// Gives how the build has ended, and the tool's messages.
    fn compile(&self, flags: &str, program: &str) -> Result<(Exit, String), Error> {
        if self.is_built_in_parts() {
            return self.compile_needed_parts(flags, program);
        }
        self.make_program(flags, &self.copies.sources, program)
    }

    fn make_program(
        &self,
        flags: &str,
        sources: &[OsString],
        program: &str,
    ) -> Result<(Exit, String), Error> {
        let link = self.language.link.for_target(self.tool.target);
        self.run_compiler(&format!("{flags} {link}"), sources, &file_of(program))
    }

    /// The paths are relative, because many linkers for MinGW cannot open one outside ASCII.
    fn run_compiler(
        &self,
        flags: &str,
        sources: &[OsString],
        output: &Path,
    ) -> Result<(Exit, String), Error> {
        let folder = self.copies.folder();
        let mut template = format!("{} {flags}", self.language.build);
        if self.tool.target == Target::Mingw && !folder.as_os_str().is_ascii() {
            template = format!("{template} {}", self.language.without_temporary_files);
        }
        let command = self.command(&template, sources, output)?;
        tool::run(
            self.supervisor,
            Program { folder: Folder::Temporary(folder.to_owned()), ..command },
        )
    }

    /// What runs the `program` that `compile` has made.
    fn program(&self, program: &str) -> Result<Program, Error> {
        self.command(self.language.run, &[], &self.copies.folder().join(file_of(program)))
    }

    fn command(
        &self,
        template: &str,
        sources: &[OsString],
        program: &Path,
    ) -> Result<Program, Error> {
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
            "{sources}" => sources.to_vec(),
            "{headers}" => copies.header_options(),
            "{tool}" => self.tool.words(),
            "{classes_here}" => vec![java::class_path(Path::new("."))],
            "{classes}" => vec![java::class_path(copies.folder())],
            "{script}" => vec![copies.folder().join(&copies.program.file).into()],
            "{program}" => vec![program.into()],
            "{like_linux}" => vec![node::script_in(copies.folder()).into()],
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
                self.tool.runtime(name, self.language, &self.tools.search_path)?
            }
            _ => PathBuf::from(&command[0]),
        };
        let environment = [&[("ONLINE_JUDGE", "1")], self.language.environment].concat();
        Ok(Program { environment, ..Program::isolated(path, command) })
    }
}

fn file_of(program: &str) -> PathBuf {
    format!("dungeon-{program}{EXE_SUFFIX}").into()
}

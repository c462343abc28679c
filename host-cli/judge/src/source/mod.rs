//! From source files to a program, with the machine's own tools.
//!
//! ```text
//! pick the files of the submission                  submission, folder
//! find the language's tool                          languages, tools, tool
//! copy the files to a temporary folder              layout
//! try each standard, until the program builds       build, and link for C and C++ in several files
//! if it never does, keep the most useful errors     messages, dialect
//! ```
//!
//! All that differs between the languages is in the table in `languages`, or is named there: its
//! `advice`, its `phrases`, and the functions that read its files. This file fills in the commands
//! of that table.
//!
//! # Words
//!
//! | word       | meaning |
//! |------------|---------|
//! | submission | The files of one solution, as the user has them. The first is its *program*. |
//! | part       | Another of those files, which the program uses. |
//! | source     | The judge's copy of a submission, which it can build. |
//! | tool       | A language's compiler or interpreter. |
//! | standard   | The flags for one version of a language, such as `-std=gnu++17`. |
//! | dialect    | A form of a language that our tools do not have, such as Python 2. |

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
mod phrases;
mod python;
mod rivals;
mod search;
mod sign;
mod submission;
mod tool;
mod tools;
mod words;
mod write;

use std::borrow::Cow;
use std::cell::RefCell;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use advice::Advice;
pub use build::{Build, Built};
use dialect::Signs;
use dungeon_host::error::Error;
pub use folder::{Bench, Work};
use languages::Parts;
pub use languages::{LANGUAGES, Language};
pub use layout::Copies;
use layout::Layout;
pub use messages::main_error;
pub use phrases::Phrases;
pub use submission::Submission;
use tool::{Reply, Target, Tool};
pub use tools::Tools;

use super::process::{Folder, Limits, Program, Supervisor, folder_before, most_stack};

/// The name of the program that a build makes.
const SOLUTION: &str = "solution";

/// A copy of a submission, with the tool that builds it.
pub struct Source<'a> {
    pub language: &'static Language,
    pub copies: Copies,
    tool: Tool,
    tools: &'a Tools,
    supervisor: &'a Supervisor,
    limits: Limits,
    searched_first: Option<PathBuf>,
    /// The submission's doubt, or else one that has come up in the link.
    doubt: RefCell<Option<String>>,
}

/// What has come of one try to build a program.
struct Compilation {
    reply: Reply,
    /// The source files that are in the program.
    sources: Vec<OsString>,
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
        let searched_first = submission.searched_first.clone();
        let doubt = RefCell::new(submission.doubt.clone());
        Ok(Self { language, copies, tool, tools, supervisor, limits, searched_first, doubt })
    }

    /// Why a failure may come from how the judge has put the files together.
    pub fn doubt(&self) -> Option<String> {
        self.doubt.borrow().clone()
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

    fn compile(&self, flags: &str) -> Result<Compilation, Error> {
        if self.is_built_in_parts() {
            return self.compile_needed_parts(flags);
        }
        let sources = self.copies.sources.clone();
        Ok(Compilation { reply: self.make_program(flags, &sources, SOLUTION)?, sources })
    }

    fn make_program(
        &self,
        flags: &str,
        sources: &[OsString],
        program: &str,
    ) -> Result<Reply, Error> {
        let link = self.language.link.for_target(self.tool.target);
        self.run_compiler(&format!("{flags} {link}"), sources, &file_of(program))
    }

    /// The paths are relative, because many linkers for MinGW cannot open one outside ASCII.
    fn run_compiler(
        &self,
        flags: &str,
        sources: &[OsString],
        output: &Path,
    ) -> Result<Reply, Error> {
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

    /// What runs the `program` that a build has made.
    fn program(&self, program: &str) -> Result<Program, Error> {
        self.command(self.language.run, &[], &self.copies.folder().join(file_of(program)))
    }

    fn command(
        &self,
        template: &str,
        sources: &[OsString],
        program: &Path,
    ) -> Result<Program, Error> {
        let copies = &self.copies;
        let fill = |word: &str| match word {
            "{sources}" => sources.to_vec(),
            "{headers}" => copies.header_options(self.searched_first.as_deref()),
            "{tool}" => self.tool.words(),
            "{classes_here}" => vec![folder_before(Path::new("."), "CLASSPATH")],
            "{classes}" => vec![folder_before(copies.folder(), "CLASSPATH")],
            "{script}" => vec![copies.folder().join(&copies.program.file).into()],
            "{program}" => vec![program.into()],
            "{like_linux}" => vec![node::script_in(copies.folder()).into()],
            _ => vec![self.with_values(word).into()],
        };
        let command: Vec<OsString> = template.split_whitespace().flat_map(fill).collect();
        let path = match template.split(' ').next() {
            Some(name) if !name.starts_with('{') => {
                self.tool.runtime(name, self.language, &self.tools.search_path)?
            }
            _ => PathBuf::from(&command[0]),
        };
        let mut program = Program::isolated(path, command);
        program.set_variables(&[("ONLINE_JUDGE", "1")]);
        program.set_variables(self.language.environment);
        if let Some(folder) = &self.searched_first {
            let variable = self.language.wider_search.variable;
            let folders = folder_before(&copies.folder().join(folder), variable);
            program.environment.push((variable, folders));
        }
        Ok(program)
    }

    /// Fills in what may be only a part of a word, such as the `{heap}` of `-Xmx{heap}m`.
    fn with_values(&self, word: &str) -> String {
        // The other half is for the runtime itself, and for its young objects.
        let heap_mib = ((self.limits.memory / 2) >> 20).max(8);
        let stack = self.limits.stack();
        let thread_stack = stack / 4;
        // The runtime has to notice a full stack before the system does.
        let main_stack = thread_stack.min(most_stack() / 4 * 3);
        word.replace("{heap}", &heap_mib.to_string())
            .replace("{stack}", &(thread_stack / 1024).to_string())
            .replace("{main_stack}", &(main_stack / 1024).to_string())
            .replace("{stack_bytes}", &stack.to_string())
            .replace("{class}", &self.copies.program.class)
    }
}

fn file_of(program: &str) -> PathBuf {
    format!("dungeon-{program}{EXE_SUFFIX}").into()
}

//! Builds a submission in a temporary folder, with the machine's own tools.

mod java;
mod languages;
mod layout;
mod submission;
mod words;

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use languages::Entry;
pub use languages::{LANGUAGES, Language};
use layout::{Copies, Layout};
pub use submission::Submission;

use super::process::{Exit, Folder, Job, Limits, Program, Supervisor};
use crate::error::Error;

const BUILD_LIMITS: Limits = Limits::new(20, 2048).for_building();
const MOST_ERROR_LINES: usize = 12;

/// A compiler that prints one of these has been stopped by the machine, and not by the source.
const FAULTS: [&str; 5] = [
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "Too many open files",
    "Killed signal terminated program",
];

/// A copy of a submission, with the tool that builds it.
pub struct Source<'a> {
    pub language: &'static Language,
    copies: Copies,
    tool: PathBuf,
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
        let tool = find_tool(language.tools, language, search_path)?;
        let copies = Copies::write(submission, supervisor.temporary_folder()?)?;
        Ok(Self { language, copies, tool, search_path, supervisor, limits })
    }

    /// The program, or else the compiler's first errors.
    pub fn build(&self) -> Result<Result<Built, String>, Error> {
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
                    return Ok(Err(format!(
                        "the build was stopped: {}",
                        BUILD_LIMITS.explain(limit)
                    )));
                }
                (_, output) => failures.push(output),
            }
        }
        // The standard with the fewest errors is the one that the file was written for.
        let errors = failures.into_iter().min_by_key(|output| output.matches("error").count());
        Ok(Err(first_errors(&self.with_own_name(&errors.unwrap_or_default()))))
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

    pub fn contains(&self, word: &str) -> bool {
        self.copies.program.text.windows(word.len()).any(|part| part == word.as_bytes())
    }

    /// `message` with the user's name for the file, and without the temporary folder.
    pub fn with_own_name(&self, message: &str) -> String {
        self.copies.with_own_name(message)
    }

    fn compile(&self, flags: &str, program: &str) -> Result<(Exit, String), Error> {
        let stack = if cfg!(windows) { self.language.windows_stack } else { "" };
        let command = self.command(&format!("{} {flags} {stack}", self.language.build), program)?;
        let mut program =
            Program { folder: Folder::At(self.copies.folder().to_owned()), ..command };
        // Its messages are read here, so they must not be translated.
        program.environment.push(("LANGUAGE", "en"));
        let (program, input) = (&program, Stdio::null());
        let run = self.supervisor.run(Job {
            program,
            input,
            limits: BUILD_LIMITS,
            most_output: 1 << 20,
        })?;
        let output = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
        let fault = match &run.exit {
            Exit::Crash(reason) => Some(reason.as_str()),
            Exit::Code(1..) => FAULTS.into_iter().find(|fault| output.contains(fault)),
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(Error::of("the compiler could not work", fault)))?;
        Ok((run.exit, output))
    }

    fn command(&self, template: &str, program: &str) -> Result<Program, Error> {
        let copies = &self.copies;
        let values = [
            // The rest is for the runtime itself, and for its young objects.
            ("{heap}", (self.limits.memory >> 21).max(8).to_string()),
            // The runtime has to notice a full stack before the system does.
            ("{stack}", (self.limits.stack() / 4 / 1024).to_string()),
            ("{stack_bytes}", self.limits.stack().to_string()),
            ("{class}", copies.program.class.clone()),
        ];
        let fill = |word: &str| match word {
            "{sources}" => copies.sources.clone(),
            "{headers}" => copies
                .header_folders
                .iter()
                .flat_map(|folder| ["-iquote".into(), folder.into()])
                .collect(),
            "{tool}" => vec![self.tool.clone().into()],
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
                // A runtime beside the compiler is preferred, so that their versions match.
                let beside = fs::canonicalize(&self.tool)
                    .map(|tool| tool.with_file_name(format!("{name}{EXE_SUFFIX}")));
                let beside = beside.ok().filter(|path| path.is_file());
                beside.map_or_else(|| find_tool(&[name], self.language, self.search_path), Ok)?
            }
            _ => PathBuf::from(&command[0]),
        };
        let environment = [&[("ONLINE_JUDGE", "1")], self.language.environment].concat();
        Ok(Program { path, command, folder: Folder::Fresh, environment })
    }
}

fn find_tool(names: &[&str], language: &Language, search_path: &OsStr) -> Result<PathBuf, Error> {
    let find = |name| std::path::absolute(which::which_in(name, Some(search_path), ".").ok()?).ok();
    names.iter().find_map(find).ok_or_else(|| {
        let (Language { name, package, .. }, tool) = (language, names[0]);
        Error::Usage(format!("{name} needs `{tool}`, which is not on the PATH; install {package}"))
    })
}

/// Whether a line of a compiler or a linker names a cause.
pub fn is_error(line: &str) -> bool {
    let words = [": error", "fatal error", "undefined reference", "multiple definition"];
    words.iter().any(|words| line.contains(words))
}

/// Warnings may come before the first error. Python and Node put the place before the word.
fn first_errors(output: &str) -> String {
    let lines: Vec<&str> =
        output.lines().filter(|line| !line.trim_start().starts_with("at ")).collect();
    let first = lines.iter().position(|line| is_error(line));
    let shown = lines.into_iter().skip(first.unwrap_or(0)).take(MOST_ERROR_LINES);
    shown.collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

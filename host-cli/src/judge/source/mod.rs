//! Builds a source file in a temporary folder, with the machine's own tools.

mod java;
mod languages;
pub mod mistakes;

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

pub use languages::{LANGUAGES, Language};
use tempfile::TempDir;

use super::process::{Exit, Job, Limits, Program, Supervisor};
use super::test::read_text;
use crate::error::Error;

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(20), memory: 2 << 30 };
const MOST_ERROR_LINES: usize = 12;

/// A source file as the compiler gets it.
pub struct Layout {
    file: String,
    class: String,
    text: Vec<u8>,
}

impl Layout {
    /// Not the user's own name, which may hide a module, as `queue.py` does.
    fn plain(text: Vec<u8>, ending: &str) -> Self {
        Self { file: format!("solution.{ending}"), class: String::new(), text }
    }
}

/// A copy of a source file in a folder of its own, which is removed when this is dropped.
pub struct Source<'a> {
    pub language: &'static Language,
    /// The user's name for it.
    name: String,
    layout: Layout,
    folder: TempDir,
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
        path: &Path,
        language: &'static Language,
        limits: Limits,
        search_path: &'a OsStr,
        supervisor: &'a Supervisor,
    ) -> Result<Self, Error> {
        let text = read_text(path).map_err(|error| Error::Usage(error.message().to_owned()))?;
        let tool = find_tool(language.tools, language, search_path)?;
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let (layout, folder) = ((language.layout)(text, &ending), supervisor.temporary_folder()?);
        let copy = folder.path().join(&layout.file);
        fs::write(&copy, &layout.text).map_err(|error| Error::of_file(&copy, error))?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Self { language, name, layout, folder, tool, search_path, supervisor, limits })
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
        self.layout.text.windows(word.len()).any(|part| part == word.as_bytes())
    }

    /// `message` with the user's name for the file, and without the temporary folder.
    pub fn with_own_name(&self, message: &str) -> String {
        let folder = self.folder.path().join("").display().to_string();
        message.replace(&folder, "").replace(&self.layout.file, &self.name)
    }

    fn compile(&self, flags: &str, program: &str) -> Result<(Exit, String), Error> {
        let stack = if cfg!(windows) { self.language.windows_stack } else { "" };
        let program =
            &self.command(&format!("{} {flags} {stack}", self.language.build), program)?;
        let job = Job { program, input: Stdio::null(), limits: BUILD_LIMITS, most_output: 1 << 20 };
        let run = self.supervisor.run(job)?;
        Ok((run.exit, String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned()))
    }

    fn command(&self, template: &str, program: &str) -> Result<Program, Error> {
        let program = self.folder.path().join(format!("{program}{EXE_SUFFIX}"));
        let values = [
            // The rest is for the runtime itself, and for its young objects.
            ("{heap}", (self.limits.memory >> 21).max(8).to_string()),
            // The runtime has to notice a full stack before the system does.
            ("{stack}", (self.limits.stack() / 4 / 1024).to_string()),
            ("{stack_bytes}", self.limits.stack().to_string()),
            ("{source}", self.layout.file.clone()),
            ("{class}", self.layout.class.clone()),
        ];
        let fill = |word: &str| match word {
            "{tool}" => self.tool.clone().into(),
            "{program}" => program.clone().into(),
            _ => values
                .iter()
                .fold(word.to_owned(), |word, (name, value)| word.replace(name, value))
                .into(),
        };
        let command: Vec<OsString> = template.split_whitespace().map(fill).collect();
        let path = match template.split(' ').next() {
            Some(name) if !name.starts_with('{') => {
                // From the compiler's own folder if it is there, so that their versions match.
                let beside = fs::canonicalize(&self.tool)
                    .map(|tool| tool.with_file_name(format!("{name}{EXE_SUFFIX}")));
                let beside = beside.ok().filter(|path| path.is_file());
                beside.map_or_else(|| find_tool(&[name], self.language, self.search_path), Ok)?
            }
            _ => PathBuf::from(&command[0]),
        };
        let environment = [&[("ONLINE_JUDGE", "1")], self.language.environment].concat();
        Ok(Program { path, command, folder: Some(self.folder.path().to_owned()), environment })
    }
}

fn find_tool(names: &[&str], language: &Language, search_path: &OsStr) -> Result<PathBuf, Error> {
    let find = |name| std::path::absolute(which::which_in(name, Some(search_path), ".").ok()?).ok();
    names.iter().find_map(find).ok_or_else(|| {
        let (Language { name, package, .. }, tool) = (language, names[0]);
        Error::Usage(format!("{name} needs `{tool}`, which is not on the PATH; install {package}"))
    })
}

/// Warnings may come before the first error. Python and Node put the place before the word.
fn first_errors(output: &str) -> String {
    let lines: Vec<&str> =
        output.lines().filter(|line| !line.trim_start().starts_with("at ")).collect();
    let first =
        lines.iter().position(|line| line.contains(": error") || line.contains("fatal error"));
    let shown = lines.into_iter().skip(first.unwrap_or(0)).take(MOST_ERROR_LINES);
    shown.collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

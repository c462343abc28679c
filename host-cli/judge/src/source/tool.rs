//! Finds a language's compiler or interpreter, and runs it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use dungeon_host::error::Error;

use super::Language;
use crate::process::{Exit, Folder, Job, Limits, Program, Supervisor};

pub const BUILD_LIMITS: Limits = Limits::new(20, 2048).for_building();

/// A compiler that prints one of these has been stopped by the machine, and not by the source.
const FAULTS: [&str; 6] = [
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "Too many open files",
    "Cannot create temporary file",
    "Killed signal terminated program",
];

#[derive(Clone)]
pub struct Tool {
    path: PathBuf,
    /// The options that come before all others.
    options: &'static str,
    pub target: Target,
}

/// The kind of system that a tool builds for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Unix,
    Mingw,
    Msvc,
}

impl Target {
    /// `reply` is what the tool says about itself. A path in it may hold any word.
    fn of(reply: &str) -> Self {
        let identity: String = reply.lines().filter(|line| !line.contains(['/', '\\'])).collect();
        let is_windows =
            ["mingw", "windows", "cygwin", "msys"].iter().any(|name| identity.contains(name));
        if identity.contains("msvc") {
            Self::Msvc
        } else if is_windows {
            Self::Mingw
        } else {
            Self::Unix
        }
    }
}

impl Tool {
    /// The first of the language's tools that works. A Mac always has a `javac`, and Windows a
    /// `python`, but they may only ask the user to install the real one.
    pub fn find(
        language: &Language,
        search_path: &OsStr,
        supervisor: &Supervisor,
    ) -> Result<Self, Error> {
        let mut first_problem = None;
        for &words in language.tools {
            let (name, options) = words.split_once(' ').unwrap_or((words, ""));
            let Some(path) = on_path(name, search_path) else { continue };
            let tool = Self { path, options, target: Target::Unix };
            let reply = tool.identify(language, Folder::Current, supervisor)?;
            if reply.is_success() {
                return tool.for_the_current_folder(language, &reply.text, supervisor);
            }
            let reply = reply.text.trim().lines().next().unwrap_or("no message");
            let problem = format!("does not work ({reply})");
            first_problem.get_or_insert(missing(language, name, &problem));
        }
        Err(first_problem.unwrap_or_else(|| not_on_path(language, language.tools[0])))
    }

    fn identify(
        &self,
        language: &Language,
        folder: Folder,
        supervisor: &Supervisor,
    ) -> Result<Reply, Error> {
        let mut question = self.words();
        question.extend(language.identify.split(' ').map(OsString::from));
        let mut program = Program::isolated(self.path.clone(), question);
        program.set_variables(language.environment);
        run(supervisor, Program { folder, ..program })
    }

    /// A manager of versions picks the real tool by the folder, as `pyenv local` does, and solutions
    /// run in another folder. If that changes the tool, the user's own is called directly. Otherwise
    /// the one on the PATH stays, because it may be a script that adds settings.
    ///
    /// `reply` is what the tool has said about itself in the current folder.
    fn for_the_current_folder(
        self,
        language: &Language,
        reply: &str,
        supervisor: &Supervisor,
    ) -> Result<Self, Error> {
        let target = Target::of(reply);
        if let Some(path) = (language.real_tool)(reply).filter(|path| path.is_file()) {
            let elsewhere = self.identify(language, Folder::Fresh, supervisor)?;
            if (language.real_tool)(&elsewhere.text).as_ref() != Some(&path) {
                return Ok(Self { path, options: "", target });
            }
        }
        Ok(Self { target, ..self })
    }

    /// How each command for this tool begins.
    pub fn words(&self) -> Vec<OsString> {
        let options = self.options.split_whitespace().map(OsString::from);
        [self.path.clone().into()].into_iter().chain(options).collect()
    }

    /// A runtime beside the compiler is preferred, so that their versions match.
    pub fn runtime(
        &self,
        name: &str,
        language: &Language,
        search_path: &OsStr,
    ) -> Result<PathBuf, Error> {
        if let Ok(tool) = fs::canonicalize(&self.path) {
            let beside = tool.with_file_name(format!("{name}{EXE_SUFFIX}"));
            if beside.is_file() {
                return Ok(beside);
            }
        }
        on_path(name, search_path).ok_or_else(|| not_on_path(language, name))
    }
}

/// How a tool has ended, and all that it has printed.
#[derive(Clone)]
pub struct Reply {
    pub exit: Exit,
    pub text: String,
}

impl Reply {
    pub fn is_success(&self) -> bool {
        self.exit == Exit::Code(0)
    }
}

/// Fails if the machine has stopped the tool, so that this is not taken for an error in the source.
pub fn run(supervisor: &Supervisor, mut program: Program) -> Result<Reply, Error> {
    // The tool's messages are read here, so they must not be translated.
    program.set_variables(&[("LANGUAGE", "en")]);
    let input = Stdio::null();
    let job = Job { program: &program, input, limits: BUILD_LIMITS, most_output: 1 << 20 };
    let run = supervisor.run(job)?;
    let text = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
    let fault = match &run.exit {
        Exit::Crash(reason) => Some(reason.as_str()),
        Exit::Code(1..) => FAULTS.into_iter().find(|fault| text.contains(fault)),
        _ => None,
    };
    if let Some(fault) = fault {
        return Err(Error::machine("the compiler could not work", fault));
    }
    Ok(Reply { exit: run.exit, text })
}

/// The tool `name` of the toolchain that is installed in `home`.
pub fn tool_in(home: &str, name: &str) -> PathBuf {
    Path::new(home).join("bin").join(format!("{name}{EXE_SUFFIX}"))
}

fn on_path(name: &str, search_path: &OsStr) -> Option<PathBuf> {
    std::path::absolute(which::which_in(name, Some(search_path), ".").ok()?).ok()
}

fn not_on_path(language: &Language, tool: &str) -> Error {
    missing(language, tool, "is not on the PATH")
}

fn missing(Language { name, package, .. }: &Language, tool: &str, problem: &str) -> Error {
    Error::Usage(format!("{name} needs `{tool}`, which {problem}; install {package}"))
}

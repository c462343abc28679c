//! Runs programs within limits, and leaves nothing of them behind.
//!
//! ```text
//! start the program in a group of its own, with a fresh folder for its files
//! every 10 ms, until it ends:
//!     measure the whole group, and stop it if it is above a limit
//! kill whatever is left of the group, and remove the folder
//! ```
//!
//! `supervisor` does that, and `watch` keeps the measurements. Only `unix` and `windows` know how to
//! start, measure and kill a group.
//!
//! # Words
//!
//! | word    | meaning |
//! |---------|---------|
//! | program | A file to start, with its arguments, its folder and its variables. |
//! | job     | A program, an input and limits. A *run* is what has come of it. |
//! | process | A program that has been started, with all that it starts itself. |
//! | time    | Processor time. The time in which nothing runs is *waiting*, and has its own limit. |

mod disk;
mod environment;
mod limits;
mod supervisor;
#[cfg(unix)]
mod unix;
mod watch;
#[cfg(windows)]
mod windows;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

pub use disk::without_temporary_folders;
pub use environment::folder_before;
pub use limits::{LimitExceeded, Limits};
pub use supervisor::Supervisor;
pub use system::most_stack;
#[cfg(unix)]
use unix as system;
#[cfg(unix)]
pub use unix::run_if_launcher;
#[cfg(windows)]
use windows as system;

use dungeon_host::error::Error;

#[derive(Clone)]
pub struct Program {
    pub path: PathBuf,
    /// The program's name, and then its arguments.
    pub command: Vec<OsString>,
    pub folder: Folder,
    /// Whether it gets all of the user's variables, or only those that tools need.
    pub keeps_environment: bool,
    /// Variables that are added to those.
    pub environment: Vec<(&'static str, OsString)>,
}

/// Where a program runs.
#[derive(Clone)]
pub enum Folder {
    Current,
    /// One that `Supervisor::temporary_folder` has made.
    Temporary(PathBuf),
    /// Each run gets an empty folder, so that it cannot leave files for the next.
    Fresh,
}

impl Program {
    /// Looks for a bare name in the folders of `search_path`, as a shell does.
    pub fn find(command: &[OsString], search_path: &OsStr) -> Result<Self, Error> {
        let name = Path::new(&command[0]);
        let is_bare = name.components().count() == 1 && name.is_relative();
        let path = if is_bare {
            which::which_in(name, Some(search_path), ".").map_err(|_| not_on_the_path(name))?
        } else {
            name.to_owned()
        };
        Ok(Self {
            path,
            command: command.to_vec(),
            folder: Folder::Current,
            keeps_environment: true,
            environment: Vec::new(),
        })
    }

    /// A tool, or what it has built. It runs in an empty folder, and the user's shell cannot change it.
    pub fn isolated(path: PathBuf, command: Vec<OsString>) -> Self {
        Self { path, command, folder: Folder::Fresh, keeps_environment: false, environment: vec![] }
    }

    pub fn set_variables(&mut self, variables: &[(&'static str, &str)]) {
        self.environment.extend(variables.iter().map(|&(name, value)| (name, value.into())));
    }

    /// Gives `command` the program's folder and environment, `input`, and pipes for its output.
    /// `fresh` is the folder for this run's temporary files.
    fn configure(&self, command: &mut Command, input: Stdio, fresh: &Path) {
        let temporary = match self.folder {
            // The two are side by side. Some linkers can open only the ASCII of a relative path.
            Folder::Temporary(_) => &Path::new("..").join(fresh.file_name().unwrap_or_default()),
            _ => fresh,
        };
        if !self.keeps_environment {
            command.env_clear().envs(environment::needed_variables());
        }
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, temporary)));
        command.envs(self.environment.iter().cloned());
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        match &self.folder {
            Folder::Current => command,
            Folder::Temporary(folder) => command.current_dir(folder),
            Folder::Fresh => command.current_dir(fresh),
        };
    }
}

fn not_on_the_path(name: &Path) -> Error {
    let shown = name.display();
    let hint = if name.exists() { format!("; try ./{shown}") } else { String::new() };
    Error::Usage(format!("cannot start {shown}: it is not on the PATH{hint}"))
}

/// One run that is to be made.
pub struct Job<'a> {
    pub program: &'a Program,
    pub input: Stdio,
    pub limits: Limits,
    /// The most bytes that the program may print.
    pub most_output: usize,
}

pub struct Run {
    pub exit: Exit,
    /// The processor time that the program used.
    pub time: Duration,
    /// The time in which the program slept or waited.
    pub waited: Duration,
    /// The peak of its memory, in bytes.
    pub memory: u64,
    pub stdout: Vec<u8>,
    /// Of a long text, only the beginning and the end are kept.
    pub stderr: Vec<u8>,
}

/// The reason for an `Exit::Crash` that comes before the program's first instruction.
pub const NOT_LOADED: &str = "the system cannot load the program or one of its libraries";

/// This is in the reason for an `Exit::Crash` if the system says that the stack was full.
pub const STACK_OVERFLOW: &str = "crashed with a stack overflow";

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    /// The text is the reason for the crash, as a phrase.
    Crash(String),
    Exceeded(LimitExceeded),
}

/// What a program and its children use.
#[derive(Clone, Copy, Default)]
struct Usage {
    time: Duration,
    /// The resident memory, in bytes.
    memory: u64,
    processes: usize,
    /// Whether any of them is running, or only waits for its turn on a processor.
    is_busy: bool,
}

impl Usage {
    fn max(self, other: Self) -> Self {
        Self {
            time: self.time.max(other.time),
            memory: self.memory.max(other.memory),
            processes: self.processes.max(other.processes),
            ..Self::default()
        }
    }
}

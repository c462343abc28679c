//! The ways in which a command ends early, with their messages and exit codes.

use std::fmt::Display;
use std::io::{self, Write as _};
use std::path::Path;
use std::process::ExitCode;

use crate::quote::printable;

#[derive(Debug)]
pub enum Failure {
    /// Bad input, or an I/O failure.
    Error(String),
    Usage(String),
    /// Whoever reads the output has had enough, which is no error.
    ClosedPipe,
}

impl Failure {
    /// A failure of a file, a port or the like.
    pub fn of(name: impl Display, problem: impl Display) -> Self {
        Self::Error(format!("{name}: {problem}"))
    }

    pub fn of_file(path: &Path, problem: impl Display) -> Self {
        Self::of(path.display(), problem)
    }

    /// Bad input, in the form that editors can jump to.
    pub fn at(name: &str, line: u32, column: u32, case: u64, problem: impl Display) -> Self {
        Self::Error(format!("{name}:{line}:{column}: case {case}: {problem}"))
    }

    /// A failure to write standard output.
    pub fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::of("standard output", error),
        }
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Error(message) | Self::Usage(message) => message,
            Self::ClosedPipe => "",
        }
    }

    /// Says what went wrong on standard error.
    pub fn report(self) -> ExitCode {
        let (prefix, code) = match self {
            Self::Error(_) => ("", 1),
            Self::Usage(_) => ("error: ", 2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        // If this fails too, the exit code is all that is left to tell.
        let _ = writeln!(io::stderr(), "{prefix}{}", printable(self.message()));
        ExitCode::from(code)
    }
}

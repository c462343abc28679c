//! The reasons why a command ends early.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::terminal::escape::name_of;

#[derive(Debug)]
pub enum Error {
    /// Bad input, or an I/O failure.
    Failed(String),
    /// Bad input after the end of a batch, all of whose cases have been read.
    AfterEnd(String),
    Usage(String),
    /// The reader of the output has closed it. The user sees no error.
    ClosedPipe,
}

impl Error {
    /// A failure of a file, a port or the like.
    pub fn of(name: impl Display, problem: impl Display) -> Self {
        Self::Failed(format!("{name}: {problem}"))
    }

    pub fn of_file(path: &Path, problem: impl Display) -> Self {
        Self::of(name_of(path), problem)
    }

    /// Bad input, in the form that editors can jump to.
    pub fn at(name: &str, line: u32, column: u32, case: u64, problem: impl Display) -> Self {
        Self::Failed(format!("{name}:{line}:{column}: case {case}: {problem}"))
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
            Self::Failed(message) | Self::AfterEnd(message) | Self::Usage(message) => message,
            Self::ClosedPipe => "",
        }
    }
}

//! Why a command ends early, and whose fault that is.
//!
//! The fault decides what happens next. The judge gives JE for that of a submission or of the
//! machine, and the program's `report` gives each one its exit code.

use std::path::Path;
use std::{fmt, io};

use crate::terminal::escape::name_of;

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug)]
pub enum Error {
    /// The user has asked for something that cannot be done. The text says what to do instead.
    Usage(String),
    /// The judge input is at fault.
    Input(Box<BadInput>),
    /// The judge input is at fault, which shows only after the end of a batch. No answer is wrong.
    InputAfterEnd(Box<BadInput>),
    /// A student's files are at fault: they do not make up one program that the judge can build.
    Submission(String),
    /// The board on `port` is at fault, or its cable is.
    Board { port: String, problem: String },
    /// This computer is at fault. `what` is the file or the step that has failed.
    Machine { what: String, cause: Cause },
    /// Nobody is at fault. The reader of the output has closed it, as `head` does.
    ClosedPipe,
}

impl Error {
    pub fn machine(what: impl Into<String>, cause: impl Into<Cause>) -> Self {
        Self::Machine { what: what.into(), cause: cause.into() }
    }

    pub fn file(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::machine(name_of(path), cause)
    }

    /// A failure to write standard output.
    pub fn output(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::machine("standard output", cause),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(problem) | Self::Submission(problem) => f.write_str(problem),
            Self::Input(input) | Self::InputAfterEnd(input) => write!(f, "{input}"),
            Self::Board { port, problem } => write!(f, "{port}: {problem}"),
            Self::Machine { what, cause } => write!(f, "{what}: {cause}"),
            Self::ClosedPipe => f.write_str("the output was closed"),
        }
    }
}

impl std::error::Error for Error {}

/// What is wrong with judge input. Displays in the form that editors can jump to.
#[derive(Debug)]
pub struct BadInput {
    /// The name of the file.
    pub name: String,
    /// `None` if the problem is with the file as a whole.
    pub place: Option<Place>,
    pub problem: String,
}

/// All three count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub line: u32,
    pub column: u32,
    pub case: u64,
}

impl BadInput {
    /// It is boxed, so that a `Result` stays small on the way of every good case.
    pub fn new(name: &str, place: Option<Place>, problem: impl Into<String>) -> Box<Self> {
        Box::new(Self { name: name.to_owned(), place, problem: problem.into() })
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if let Some(Place { line, column, case }) = self.place {
            write!(f, ":{line}:{column}: case {case}")?;
        }
        write!(f, ": {}", self.problem)
    }
}

//! The one place where an error becomes a message and an exit code.

use std::process::ExitCode;

use dungeon_host::error::Error;
use dungeon_host::terminal::tell;

const WRONG_USAGE: u8 = 2;

/// Prints the error, and gives its exit code.
pub fn report(error: &Error) -> ExitCode {
    report_with_advice(error, None)
}

/// The `advice` follows the message.
pub fn report_with_advice(error: &Error, advice: Option<&str>) -> ExitCode {
    let message = match advice {
        Some(advice) => format!("{error}; {advice}"),
        None => error.to_string(),
    };
    match error {
        Error::ClosedPipe => ExitCode::SUCCESS,
        Error::Usage(_) => {
            tell(&format!("error: {message}"));
            ExitCode::from(WRONG_USAGE)
        }
        Error::Input(_)
        | Error::InputAfterEnd(_)
        | Error::Submission(_)
        | Error::Board { .. }
        | Error::Machine { .. } => {
            tell(&message);
            ExitCode::FAILURE
        }
    }
}

/// For a command whose exit code must not change when the reader of its output stops early.
pub fn unless_pipe_is_closed(written: Result<(), Error>) -> Result<(), Error> {
    match written {
        Err(Error::ClosedPipe) => Ok(()),
        written => written,
    }
}

//! Standard output and standard error.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anstream::AutoStream;
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;

/// Standard output, with few system calls. Colour codes are removed where they are not wanted.
pub fn buffered_with_colour() -> impl Write {
    // On Windows, this also turns on the console's colours.
    let choice = anstream::stdout().current_choice();
    AutoStream::new(Box::new(BufWriter::new(io::stdout().lock())) as Box<dyn Write>, choice)
}

pub fn terminal_width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse::<u16>().ok());
    let measured = || terminal_size::terminal_size().map(|(width, _)| width.0);
    asked.or_else(measured).unwrap_or(80).into()
}

/// Prints one line on standard error.
pub fn tell(message: &str) {
    // If this fails, there is no other place to report it.
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Prints the error, and gives its exit code.
pub fn report(error: Error) -> ExitCode {
    match error {
        Error::Failed(message) | Error::AfterEnd(message) => {
            tell(&message);
            ExitCode::FAILURE
        }
        Error::Usage(message) => {
            tell(&format!("error: {message}"));
            ExitCode::from(2)
        }
        Error::ClosedPipe => ExitCode::SUCCESS,
    }
}

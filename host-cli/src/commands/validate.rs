//! `dungeon validate`: says whether each file follows the format exactly.

use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use dungeon_host::dungeon::validate::{Validity, validate};
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;

use super::files::{open, paths};
use super::options::MaxSide;
use super::output::report;

#[derive(Args)]
pub struct Options {
    /// Exit with 42 if valid and 43 if not, as an ICPC input validator does
    #[arg(long)]
    icpc: bool,
    #[command(flatten)]
    limit: MaxSide,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    let mut all_valid = true;
    for path in paths(&options.files) {
        let stream = open(path)?;
        let name = printable(&stream.name);
        match validate(stream, options.limit.max_side)? {
            Validity::Invalid { first_error } => {
                report(first_error);
                all_valid = false;
            }
            Validity::Valid { cases } => {
                let printed = writeln!(io::stdout(), "{name}: valid, {cases} case(s)");
                match printed.map_err(Error::output) {
                    // The exit code still depends on the other files.
                    Ok(()) | Err(Error::ClosedPipe) => {}
                    Err(error) => return Err(error),
                }
            }
        }
    }
    Ok(ExitCode::from(u8::from(!all_valid) + if options.icpc { 42 } else { 0 }))
}

//! `dungeon validate`: says whether each file follows the format exactly.

use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use dungeon_host::dungeon::validate::{Validity, validate};
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;

use super::exit::{report, unless_pipe_is_closed};
use super::files::{open, paths};
use super::options::MaxSide;

const ICPC_VALID: u8 = 42;
const ICPC_INVALID: u8 = 43;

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
                report(&Error::Input(first_error));
                all_valid = false;
            }
            Validity::Valid { cases } => {
                let printed = writeln!(io::stdout(), "{name}: valid, {cases} case(s)");
                // The exit code still depends on the other files.
                unless_pipe_is_closed(printed.map_err(Error::output))?;
            }
        }
    }
    Ok(match (options.icpc, all_valid) {
        (false, true) => ExitCode::SUCCESS,
        (false, false) => ExitCode::FAILURE,
        (true, true) => ExitCode::from(ICPC_VALID),
        (true, false) => ExitCode::from(ICPC_INVALID),
    })
}

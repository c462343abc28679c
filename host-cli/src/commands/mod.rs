//! The commands. Each has a module with its options and what it prints.

mod advice;
mod answer;
mod board;
mod exit;
mod files;
mod generate;
#[cfg(feature = "judge")]
mod judge;
mod options;
mod screen;
mod show;
mod solve;
mod validate;

use std::io::{self, Write as _};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory as _, Parser, Subcommand};
use dungeon_host::error::Error;

const INPUT_FORMAT: &str = "\
Input:
  A case is a header `L R C`, then L levels of R rows of C cells: `#` rock, `.` open,
  one start `S` and one exit `E`. A move goes one cell north, south, east, west, up
  or down and takes a minute. `0 0 0` or the end of the input ends the batch.

Example:
  $ printf '2 2 3\\nS..\\n##.\\n\\n###\\nE..\\n\\n0 0 0\\n' | dungeon
  Escaped in 6 minute(s).

Exit codes:
  0 done, 1 bad input or an I/O failure, 2 wrong usage";

/// Finds the fewest moves from S to E in a 3D grid: Dungeon Master (POJ 2251, UVa 532)
#[derive(Parser)]
#[command(name = "dungeon", version, after_help = INPUT_FORMAT)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Print the judge's answer for each case (the default)
    #[command(after_help = INPUT_FORMAT)]
    Solve(solve::Options),
    /// Draw dungeons and their routes, in the terminal or as SVG
    Show(show::Options),
    /// Test a solution, name its bug, and find the smallest dungeon that breaks it
    #[cfg(feature = "judge")]
    Judge(judge::Options),
    /// Write judge input from a seed
    Gen(generate::Options),
    /// Check that input follows the format exactly
    Validate(validate::Options),
    /// Let a microcontroller solve the cases, over a serial port
    Board(board::Options),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn run() -> ExitCode {
    let arguments = parse_arguments();
    let result = match arguments.command.unwrap_or(Command::Solve(arguments.solve)) {
        Command::Solve(options) => solve::run(&options),
        Command::Show(options) => show::run(&options),
        #[cfg(feature = "judge")]
        Command::Judge(options) => judge::run(&options),
        Command::Gen(options) => generate::run(&options),
        Command::Validate(options) => validate::run(&options),
        Command::Board(options) => board::run(&options),
        Command::Completions { shell } => print_completions(shell),
    };
    result.unwrap_or_else(|error| exit::report(&error))
}

/// Ends the program if the arguments are wrong, or ask for help.
fn parse_arguments() -> Arguments {
    let mut error = match Arguments::try_parse() {
        Ok(arguments) => return arguments,
        Err(error) => error,
    };
    if error.use_stderr()
        && let Some(first_word) = std::env::args_os().nth(1)
        && let Some(advice) = advice::instead_of(first_word.as_ref())
    {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![advice.into()]));
    }
    error.exit()
}

fn print_completions(shell: clap_complete::Shell) -> Result<ExitCode, Error> {
    // The script goes into memory first, because `generate` panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "dungeon", &mut script);
    io::stdout().write_all(&script).map_err(Error::output)?;
    Ok(ExitCode::SUCCESS)
}

//! The program behind the scripts in `firmware-example`, `cargo flash-BOARD` and
//! `tests/chip/runner`.

#[cfg(unix)]
mod chip_test;
#[cfg(unix)]
mod emulate;
#[cfg(unix)]
mod runner;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context as _, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use dungeon_boards::boards::{self, BOARDS, Board};
use dungeon_boards::image::Image;

/// Builds, flashes and emulates the example firmware
#[derive(Parser)]
#[command(bin_name = "boards")]
struct Arguments {
    /// The folder that the user is in. `tool/run` has to leave it for Cargo's sake.
    #[arg(long, hide = true)]
    folder: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Print each board's name and its Rust target
    List,
    /// Leave the images in target/images/, for one board or for all
    #[command(override_usage = "build [BOARD]")]
    Build {
        #[arg(value_parser = board_parser())]
        board: Option<&'static Board>,
    },
    /// Build the example's image, and flash it with `probe-rs run`
    #[command(override_usage = "cargo flash-<BOARD> [ARGUMENTS]...")]
    Flash {
        /// The board to flash
        #[arg(value_parser = board_parser())]
        board: &'static Board,
        /// Options for probe-rs, which `probe-rs run --help` lists
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    #[cfg(unix)]
    Emulate(emulate::Options),
    /// Emulate an image that Cargo has built, or run its tests
    #[cfg(unix)]
    #[command(disable_help_flag = true)]
    Runner {
        #[arg(value_parser = board_parser())]
        board: &'static Board,
        elf: PathBuf,
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Run a chip's tests under QEMU
    #[cfg(unix)]
    Test {
        /// QEMU's arguments, up to `-kernel FILE`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

/// With this parser, the help and the errors list the boards.
fn board_parser() -> impl TypedValueParser<Value = &'static Board> {
    let names = PossibleValuesParser::new(BOARDS.iter().map(|board| board.name));
    names.map(|name| boards::find(&name).expect("the name is from the table"))
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(Arguments { folder, task }: Arguments) -> Result<ExitCode> {
    if let Some(folder) = folder {
        env::set_current_dir(folder)?;
    }
    match task {
        Task::List => Ok(list()),
        Task::Build { board: None } => build(BOARDS),
        Task::Build { board: Some(board) } => build(std::slice::from_ref(board)),
        Task::Flash { board, arguments } => flash(board, &arguments),
        #[cfg(unix)]
        Task::Emulate(options) => emulate::run(&options),
        #[cfg(unix)]
        Task::Runner { board, elf, arguments } => runner::run(board, &elf, &arguments),
        #[cfg(unix)]
        Task::Test { arguments } => chip_test::run(&arguments),
    }
}

fn list() -> ExitCode {
    for board in BOARDS {
        println!("{} {}", board.name, board.target);
    }
    ExitCode::SUCCESS
}

fn build(boards: &'static [Board]) -> Result<ExitCode> {
    for board in boards {
        for path in Image::build(board)?.paths {
            eprintln!("{}: {}", board.name, path.display());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn flash(board: &'static Board, arguments: &[OsString]) -> Result<ExitCode> {
    let image = Image::build(board)?;
    let mut probe = Command::new("probe-rs");
    probe.args(["run", "--chip", board.chip]).arg(&image.elf_path);
    let status = probe.args(arguments).status();
    let status = status.context("cannot run probe-rs; install it from https://probe.rs")?;
    Ok(exit_code(status))
}

fn exit_code(status: ExitStatus) -> ExitCode {
    status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8))
}

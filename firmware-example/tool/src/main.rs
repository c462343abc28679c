//! The program behind `firmware-example/build`, `firmware-example/emulate`, `cargo flash-BOARD`
//! and `tests/chip/runner`.

#[cfg(unix)]
mod chip_test;
#[cfg(unix)]
mod emulate;

use std::ffi::OsString;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context as _, Result};
use clap::Parser;
use dungeon_boards::boards::{self, BOARDS, Board};
use dungeon_boards::image::Image;

/// Builds, flashes and emulates the example firmware
#[derive(Parser)]
#[command(bin_name = "boards")]
enum Task {
    /// Print each board's name and its Rust target
    List,
    /// Leave the images in target/images/, for one board or for all
    Build {
        #[arg(value_parser = parse_board)]
        board: Option<&'static Board>,
    },
    /// Build an image, and flash it with `probe-rs run`, which gets the other arguments
    #[command(disable_help_flag = true)]
    Flash(BoardAndRest),
    /// Boot an image in its emulator, for `dungeon board`, which gets the other arguments
    #[cfg(unix)]
    #[command(disable_help_flag = true, override_usage = emulate::USAGE)]
    Emulate(BoardAndRest),
    /// Run a chip's tests under QEMU
    #[cfg(unix)]
    Test {
        /// QEMU's arguments, up to `-kernel FILE`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

#[derive(clap::Args)]
struct BoardAndRest {
    #[arg(value_parser = parse_board)]
    board: &'static Board,
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn parse_board(name: &str) -> Result<&'static Board, String> {
    let names: Vec<&str> = BOARDS.iter().map(|board| board.name).collect();
    boards::find(name).ok_or(format!("expected one of: {}", names.join(" ")))
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::List => Ok(list()),
        Task::Build { board: None } => build(BOARDS),
        Task::Build { board: Some(board) } => build(std::slice::from_ref(board)),
        Task::Flash(BoardAndRest { board, arguments }) => flash(board, &arguments),
        #[cfg(unix)]
        Task::Emulate(BoardAndRest { board, arguments }) => emulate::run(board, arguments),
        #[cfg(unix)]
        Task::Test { arguments } => chip_test::run(&arguments),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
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

//! `emulate`: connects an emulated board to `dungeon board`, or to the user's terminal.
//!
//! An emulator has no cable that could be at fault. So there is one rule: the first wrong answer,
//! reset, lock-up or silence is a *fault* of the firmware, and ends the run.
//!
//! ```text
//! host: `dungeon board` ─┐
//!                        ├─▶ session ─▶ the emulator
//! terminal: the user ────┘      └─▶ report, after a fault
//! ```
//!
//! The session sees a reset or a lock-up. Only the host knows what the right answer is.

mod functions;
mod host;
mod options;
mod report;
mod session;
mod terminal;

use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};
use clap::CommandFactory as _;
use clap::error::ErrorKind;
use dungeon_boards::emulator::{Emulator, Mode};
use dungeon_boards::image::Image;
pub use options::Options;
pub use report::LOCK_UP;
use session::{Fault, Session};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

pub fn run(options: &Options) -> Result<ExitCode> {
    if options.gdb && !options.uses_qemu() {
        let problem = "--gdb works only for the boards that QEMU runs";
        Options::command().error(ErrorKind::ArgumentConflict, problem).exit();
    }
    let image = match &options.elf {
        Some(path) => Image::read(options.board, path)?,
        None => Image::build(options.board)?,
    };
    Emulator::check_can_run(&image)?;
    if !options.terminal {
        host::build()?;
    }
    Emulator::install(options.board)?;

    // From here on, a signal has to wait until the emulator has been stopped.
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
    }
    let ended = run_the_emulator(&image, options, &signal);
    match signal.load(Ordering::SeqCst) {
        0 => ended,
        number => Ok(ExitCode::from(128 + number as u8)),
    }
}

fn run_the_emulator(image: &Image, options: &Options, signal: &AtomicUsize) -> Result<ExitCode> {
    let mode = if options.gdb { Mode::ForDebugger } else { Mode::StopAtReset };
    let emulator = Emulator::start(image, mode)?;
    if options.gdb {
        let socket = emulator.socket();
        let elf = std::path::absolute(&image.elf_path)?;
        let elf = elf.display().to_string().replace('\'', r"'\''");
        eprintln!("waiting for a debugger; in another terminal, run:");
        eprintln!("  {} -ex 'target remote {}' '{elf}'", debugger(), socket.display());
    }
    if options.log
        && let Err(reason) = emulator.end_of_log()
    {
        eprintln!("There is no log to show: {reason}");
    }
    let mut session = Session::new(emulator, options, signal);
    let talk = if options.terminal { terminal::run } else { host::run };
    match talk(&mut session) {
        Ok(code) => Ok(code),
        Err(error) => {
            let fault = error.downcast::<Fault>()?;
            bail!(report::describe(&fault, &mut session, image))
        }
    }
}

/// The first GDB that knows Arm. Debian's `gdb` does not, and Homebrew has no `gdb-multiarch`.
fn debugger() -> &'static str {
    let knows_arm = |name: &&str| {
        let asked = Command::new(name).args(["-batch", "-ex", "set architecture arm"]).output();
        asked.is_ok_and(|output| output.status.success())
    };
    let to_install = if cfg!(target_os = "macos") { "gdb" } else { "gdb-multiarch" };
    ["gdb-multiarch", "gdb"].into_iter().find(knows_arm).unwrap_or(to_install)
}

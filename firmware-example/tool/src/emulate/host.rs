//! Runs `dungeon board` on a pseudo-terminal that leads to the emulated board.
//!
//! That program prints the answers, and reports bad input. Of the firmware it says nothing, but
//! writes notes for us. `host-cli/src/commands/board/emulated.rs` has their form.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, ExitCode};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use dungeon_boards::commands::prepare;
use dungeon_boards::emulator::{Guard, sender_to};
use dungeon_core::protocol::ERROR;
use dungeon_project::{cargo, project};
use nix::pty::{OpenptyResult, openpty};
use nix::sys::termios::{self, SetArg};
use nix::unistd::ttyname;

use super::Options;
use super::session::{Fault, POLL, Session};
use crate::exit_code;

/// A host that has not ended after this time is waiting for its input, and not for the board.
const TIME_TO_END: Duration = Duration::from_secs(2);

/// The board takes nearly all of the time, so the quickest build of the host will do.
pub fn build() -> Result<()> {
    prepare(cargo("").args(["build", "--locked", "--package=dungeon-cli", "--target-dir=target"]))
}

pub fn run(session: &mut Session<'_>) -> Result<ExitCode> {
    session.boot()?;
    let folder = tempfile::tempdir()?;
    let notes = folder.path().join("notes");
    let pty = raw_pseudo_terminal()?;
    let mut host = command(session.options, &ttyname(&pty.slave)?, &notes);
    let mut host = Guard::alone(host.spawn()?);
    let port = File::from(pty.master);
    session.forward(port.try_clone()?);
    let to_host = sender_to(port);

    let ended = relay(session, &mut host.child, &to_host);
    if ended.as_ref().is_err_and(|error| error.is::<Fault>()) {
        let_it_finish(&mut host.child, &to_host)?;
    }
    let noted_fault = read_notes(&notes, &mut session.place);
    let code = ended?;
    match noted_fault {
        Some(fault) => bail!(fault),
        None => Ok(code),
    }
}

/// Until the host has set it up, a usual one would echo the board's lines back to the board.
fn raw_pseudo_terminal() -> Result<OpenptyResult> {
    let pty = openpty(None, None)?;
    let mut settings = termios::tcgetattr(&pty.slave)?;
    termios::cfmakeraw(&mut settings);
    termios::tcsetattr(&pty.slave, SetArg::TCSANOW, &settings)?;
    Ok(pty)
}

fn command(options: &Options, port: &Path, notes: &Path) -> Command {
    let mut host = Command::new(project("target/debug/dungeon"));
    host.args(["board", "--port"]).arg(port);
    host.arg("--emulator-notes").arg(notes);
    host.arg("--timeout").arg(options.time_for_reply().as_secs_f64().to_string());
    host.args(options.route.then_some("--route"));
    host.args(options.json.then_some("--json"));
    host.arg("--").args(&options.files);
    host
}

/// Passes the board's lines on, until the host ends or the chip stops.
fn relay(
    session: &mut Session<'_>,
    host: &mut Child,
    to_host: &Sender<Vec<u8>>,
) -> Result<ExitCode> {
    loop {
        if let Some(line) = session.poll()? {
            to_host.send(line.into_bytes())?;
        }
        if let Some(status) = host.try_wait()? {
            return Ok(exit_code(status));
        }
    }
}

/// After the chip has stopped, the host still has to print the answers that were on their way. An
/// error line behind them ends it in the first case that has none.
fn let_it_finish(host: &mut Child, to_host: &Sender<Vec<u8>>) -> Result<()> {
    to_host.send(format!("{ERROR}the chip has stopped\n").into_bytes())?;
    let began = Instant::now();
    while host.try_wait()?.is_none() && began.elapsed() < TIME_TO_END {
        thread::sleep(POLL);
    }
    Ok(())
}

/// Gives the fault that the host has seen, if any, and moves `place` to where it has come.
fn read_notes(path: &Path, place: &mut String) -> Option<Fault> {
    let notes = fs::read_to_string(path).ok()?;
    for note in notes.lines() {
        if let Some(text) = note.strip_prefix("place ") {
            text.clone_into(place);
        } else if let Some(text) = note.strip_prefix("wrong ") {
            return Some(Fault::Wrong(text.to_owned()));
        } else if note == "silence" {
            return Some(Fault::Silence);
        }
    }
    None
}

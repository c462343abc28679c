//! `emulate --terminal`: the user talks to the board, and nobody checks its answers.

use std::io::{self, Write as _};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use dungeon_core::protocol::{ASK_ROUTE, ERROR, READY, RESTART, ROUTE};
use nix::sys::termios::{self, SetArg, SpecialCharacterIndices, Termios};

use super::session::{Fault, Session};

pub fn run(session: &mut Session<'_>) -> Result<ExitCode> {
    let greeting = session.boot()?;
    let _settings = TerminalSettings::change();
    let mut out = io::stdout();
    out.write_all(greeting.as_bytes())?;

    // A person may stop in the middle of a case, so there is no deadline while the input is open.
    let typing = session.forward(io::stdin());
    let mut restarts_answered = 0;
    while !typing.is_finished() {
        let Some(line) = session.poll()? else { continue };
        restarts_answered += usize::from(line.starts_with(READY));
        out.write_all(line.as_bytes())?;
    }

    // After the input, one more Ctrl-C is sent. Its reply shows that all is answered.
    let restarts_sent = typing.join().unwrap_or_default() + 1;
    session.emulator.send([b'\n', RESTART]);
    let mut last_reply = Instant::now();
    loop {
        ensure!(last_reply.elapsed() < session.options.time_for_reply(), Fault::Silence);
        let Some(line) = session.poll()? else { continue };
        restarts_answered += usize::from(line.starts_with(READY));
        if restarts_answered >= restarts_sent {
            return Ok(ExitCode::SUCCESS);
        }
        if is_a_reply(&line) {
            last_reply = Instant::now();
        }
        out.write_all(line.as_bytes())?;
    }
}

/// A firmware that hangs may still print lines of its own, from a timer for example.
fn is_a_reply(line: &str) -> bool {
    let beginnings = ["Escaped in ", "Trapped!", ROUTE, ERROR, READY];
    beginnings.iter().any(|beginning| line.starts_with(beginning))
}

/// While this lives, the terminal sends Ctrl-R at once. It still echoes and edits lines.
struct TerminalSettings(Termios);

impl TerminalSettings {
    fn change() -> Option<Self> {
        let old = termios::tcgetattr(io::stdin()).ok()?;
        let mut new = old.clone();
        new.control_chars[SpecialCharacterIndices::VREPRINT as usize] = termios::_POSIX_VDISABLE;
        new.control_chars[SpecialCharacterIndices::VEOL as usize] = ASK_ROUTE;
        termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &new).ok()?;
        eprintln!("Type or paste a case. Ctrl-R gives its route, and Ctrl-D or Ctrl-C quits.");
        Some(Self(old))
    }
}

impl Drop for TerminalSettings {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &self.0);
    }
}

//! `emulate`: connects an emulated board to `dungeon board`, or to the user's terminal.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write as _};
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use clap::error::ErrorKind;
use dungeon_boards::boards::{Board, Kind};
use dungeon_boards::commands::prepare;
use dungeon_boards::emulator::{Emulator, Guard};
use dungeon_boards::image::Image;
use dungeon_core::protocol::{ASK_ROUTE, READY, RESTART};
use dungeon_project::{cargo, project};
use nix::sys::termios::{self, SetArg, SpecialCharacterIndices, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::exit_code;

pub const USAGE: &str = "emulate BOARD [--log | --gdb] [--terminal | ARGUMENTS FOR dungeon board]";

/// How soon a signal is noticed, and how often the log is read.
const POLL: Duration = Duration::from_millis(50);

struct Options {
    log: bool,
    gdb: bool,
    terminal: bool,
    for_host: Vec<OsString>,
}

impl Options {
    /// Our flags may stand anywhere among those of `dungeon board`, which clap cannot sort out.
    fn pick_from(mut arguments: Vec<OsString>) -> Self {
        let mut take = |flag: &str| arguments.extract_if(.., |word| word == flag).count() > 0;
        let log = take("--log");
        let gdb = take("--gdb");
        let terminal = take("--terminal");
        Self { log, gdb, terminal, for_host: arguments }
    }

    fn problem(&self, board: &Board) -> Option<&'static str> {
        if self.gdb && !matches!(board.emulator, Some(Kind::Qemu { .. })) {
            Some("--gdb works only for the boards that QEMU runs")
        } else if (self.gdb && self.log) || (self.terminal && !self.for_host.is_empty()) {
            Some("these options do not work together")
        } else {
            None
        }
    }
}

pub fn run(board: &'static Board, arguments: Vec<OsString>) -> Result<ExitCode> {
    let options = Options::pick_from(arguments);
    if let Some(problem) = options.problem(board) {
        clap::Error::raw(ErrorKind::ArgumentConflict, format!("{problem}\nUsage: {USAGE}\n"))
            .exit();
    }
    let image = Image::build(board)?;
    if !options.terminal {
        // The board takes nearly all of the time, so the quickest build of the host will do.
        prepare(cargo("").args([
            "build",
            "--locked",
            "--package=dungeon-cli",
            "--target-dir=target",
        ]))?;
    }
    Emulator::install(board)?;

    // From here on, a signal has to wait until the emulator has been stopped.
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
    }
    let ended = run_the_emulator(&image, &options, &signal);
    match signal.load(Ordering::SeqCst) {
        0 => ended,
        number => Ok(ExitCode::from(128 + number as u8)),
    }
}

fn run_the_emulator(image: &Image, options: &Options, signal: &AtomicUsize) -> Result<ExitCode> {
    let emulator = Emulator::start(image, options.gdb)?;
    if options.gdb {
        let socket = emulator.socket();
        let elf = image.elf_path.display();
        eprintln!("waiting for a debugger; in another terminal, run:");
        eprintln!("  {} -ex 'target remote {}' '{elf}'", debugger(), socket.display());
    }
    let mut session = Session { emulator, signal, shows_log: options.log };
    if options.terminal {
        return session.with_terminal();
    }
    // With a debugger, the board may be stopped for a long time.
    let timeout = if options.gdb { "86400" } else { "120" };
    session.with_host(timeout, &options.for_host)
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

struct Session<'a> {
    emulator: Emulator,
    signal: &'a AtomicUsize,
    shows_log: bool,
}

impl Session<'_> {
    /// The board's next line, if one comes soon.
    fn poll(&mut self) -> Result<Option<String>> {
        anyhow::ensure!(self.signal.load(Ordering::SeqCst) == 0, "interrupted");
        let line = self.emulator.line_within(POLL)?;
        // The log is read before the reply goes on, so the next case cannot fill its small buffer.
        if self.shows_log {
            for message in self.emulator.log()? {
                let seconds = message.microseconds as f64 / 1e6;
                eprintln!("{seconds:>11.6} {:5} {}", message.level, message.text);
            }
        }
        Ok(line)
    }

    /// Bytes that are sent before the board's first line may be lost.
    fn boot(&mut self) -> Result<String> {
        loop {
            if let Some(line) = self.poll()? {
                return Ok(line);
            }
        }
    }

    fn with_host(&mut self, timeout: &str, arguments: &[OsString]) -> Result<ExitCode> {
        self.boot()?;
        let pty = nix::pty::openpty(None, None)?;
        let mut host = Command::new(project("target/debug/dungeon"));
        host.args(["board", "--timeout", timeout, "--port"]).arg(nix::unistd::ttyname(&pty.slave)?);
        let mut host = Guard::alone(host.args(arguments).spawn()?);
        let mut port = File::from(pty.master);
        forward(port.try_clone()?, self.emulator.input());
        loop {
            if let Some(line) = self.poll()? {
                port.write_all(line.as_bytes())?;
            }
            if let Some(status) = host.child.try_wait()? {
                return Ok(exit_code(status));
            }
        }
    }

    fn with_terminal(&mut self) -> Result<ExitCode> {
        let ready = self.boot()?;
        let _settings = TerminalSettings::change();
        let mut out = io::stdout();
        out.write_all(ready.as_bytes())?;
        let mut typing = Some(forward(io::stdin(), self.emulator.input()));
        // After the input, one more Ctrl-C is sent. Its reply shows that all is answered.
        let mut restarts_sent = None;
        let mut restarts_answered = 0;
        loop {
            if let Some(ended) = typing.take_if(|typing| typing.is_finished()) {
                let typed = ended.join().unwrap_or_default();
                self.emulator.send([b'\n', RESTART]);
                restarts_sent = Some(typed + 1);
            }
            let Some(line) = self.poll()? else { continue };
            if line.starts_with(READY) {
                restarts_answered += 1;
            }
            if restarts_sent.is_some_and(|sent| restarts_answered >= sent) {
                return Ok(ExitCode::SUCCESS);
            }
            out.write_all(line.as_bytes())?;
        }
    }
}

/// Sends all of `source` to the board. The thread counts the Ctrl-Cs in it.
fn forward(mut source: impl Read + Send + 'static, board: Sender<Vec<u8>>) -> JoinHandle<usize> {
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        let mut restarts = 0;
        while let Ok(count @ 1..) = source.read(&mut buffer) {
            restarts += buffer[..count].iter().filter(|&&byte| byte == RESTART).count();
            let _ = board.send(buffer[..count].to_vec());
        }
        restarts
    })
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

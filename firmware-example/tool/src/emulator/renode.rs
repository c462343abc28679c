//! Renode. Bytes go to the UART through a named pipe, and come back through a pseudo-terminal. The
//! probe is its monitor, which is on standard input and output so that it opens no network port.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt as _;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail, ensure};
use dungeon_project::project;
use nix::fcntl::OFlag;
use nix::sys::stat;
use nix::unistd::mkfifo;

use super::{Guard, Mode, Probe, Started, Stop, THUMB_BIT, TIMEOUT, from_hex, lines_of};
use crate::image::Image;

/// Renode runs the macro `reset` at each reset. This one halts the core, and marks that halt with a
/// stack pointer of 0.
const HALT_AT_RESET: &str = r#"macro reset "cpu IsHalted true; cpu SP 0""#;

pub fn start(image: &Image, platform: &str, folder: &Path, mode: Mode) -> Result<Started> {
    // The files are copied, because the monitor cannot quote every character of a path.
    let scripts = project("firmware-example/tool/renode");
    fs::copy(scripts.join(platform), folder.join("platform.repl"))?;
    fs::copy(scripts.join("board.resc"), folder.join("board.resc"))?;
    fs::write(folder.join("image.hex"), image.file_to_flash()?)?;
    mkfifo(&folder.join("input"), stat::Mode::S_IRWXU)?;
    let mut command = Command::new(scripts.join("run"));
    command.args(["--disable-gui", "--console", "--plain"]).current_dir(folder);
    // Renode leaves files in both of these when it is killed.
    command.env("TMPDIR", folder).env("XDG_CONFIG_HOME", folder);
    let mut process = Guard::emulator(&mut command, folder)?;
    let (input, output) = process.pipes();
    let mut monitor = Monitor { input, output: lines_of(output), breakpoint: 0 };
    monitor.command(&format!("include @{}", folder.join("board.resc").display()))?;
    if mode == Mode::StopAtReset {
        monitor.command(HALT_AT_RESET)?;
    }
    // A pipe that is opened for both directions does not wait for its other end.
    let mut options = File::options();
    options.read(true).write(true).custom_flags(OFlag::O_NOCTTY.bits());
    let to_board = Box::new(options.open(folder.join("input"))?);
    let from_board = Box::new(options.open(folder.join("output"))?);
    monitor.command("start")?;
    Ok(Started { process, to_board, from_board, probe: Some(Box::new(monitor)) })
}

struct Monitor {
    input: Box<dyn Write + Send>,
    output: Receiver<String>,
    breakpoint: u32,
}

impl Monitor {
    fn is_halted(&mut self) -> Result<bool> {
        Ok(self.command("cpu IsHalted")?.contains("True"))
    }

    /// Runs a command whose reply is one number.
    fn number(&mut self, command: &str) -> Result<u32> {
        let reply = self.command(command)?;
        let digits = reply.split_whitespace().find_map(|word| word.strip_prefix("0x"));
        let digits = digits.with_context(|| format!("Renode replied {reply:?}"))?;
        Ok(u32::from_str_radix(digits, 16)?)
    }
}

impl Probe for Monitor {
    /// Besides a reset, only the platform's `below_ram` halts the core.
    fn stop(&mut self) -> Result<Option<Stop>> {
        if !self.is_halted()? {
            return Ok(None);
        }
        let is_marked = self.number("cpu SP")? == 0;
        Ok(Some(if is_marked { Stop::Reset } else { Stop::LockUp }))
    }

    fn program_counter(&mut self) -> Result<u32> {
        self.number("cpu PC")
    }

    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>> {
        let reply = self.command(&format!("sysbus ReadBytes {address} {length}"))?;
        let bytes =
            reply.split_whitespace().filter_map(|word| word.strip_prefix("0x")?.strip_suffix(','));
        from_hex(&bytes.collect::<String>())
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        self.command(&format!("sysbus WriteDoubleWord {address} {word}")).map(drop)
    }

    fn jump(&mut self, address: u32, argument: u32, until: u32) -> Result<()> {
        // A chip turns a usage fault into a hard fault. Renode does not, so copy that vector.
        self.command("sysbus WriteDoubleWord 0x18 `sysbus ReadDoubleWord 0xC`")?;
        self.breakpoint = until & !THUMB_BIT;
        let registers: String =
            (0..4).map(|number| format!("cpu SetRegister {number} {argument}; ")).collect();
        let hook = format!("cpu AddHook {} \"self.IsHalted = True\"", self.breakpoint);
        let address = address | THUMB_BIT;
        self.command(&format!("pause; {registers}cpu PC {address}; {hook}; start")).map(drop)
    }

    fn wait_for_halt(&mut self) -> Result<()> {
        let deadline = Instant::now() + TIMEOUT / 4;
        while !self.is_halted()? {
            ensure!(Instant::now() < deadline, "the core did not halt");
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    fn resume(&mut self) -> Result<()> {
        self.command(&format!("cpu RemoveHooksAt {}; cpu IsHalted false", self.breakpoint))
            .map(drop)
    }

    fn command(&mut self, command: &str) -> Result<String> {
        // The monitor has no `echo`, but it repeats the name of an unknown command.
        self.input.write_all(format!("{command}\nend-of-reply\n").as_bytes())?;
        let mut reply = String::new();
        while let Ok(line) = self.output.recv_timeout(TIMEOUT) {
            if line.contains(": end-of-reply") {
                ensure!(!reply.contains("There was an error"), "Renode failed: {reply}");
                return Ok(reply);
            }
            reply += &line;
        }
        bail!("Renode has stopped answering: {reply}")
    }
}

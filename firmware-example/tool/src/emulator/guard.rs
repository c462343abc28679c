//! A process that cannot outlive its owner.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt as _;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{TIMEOUT, errors_in};

/// Kills its process when it is dropped, even if a test panics.
pub struct Guard {
    pub child: Child,
    /// The id to kill. It is negative for a whole process group.
    target: i32,
}

impl Guard {
    pub fn alone(child: Child) -> Self {
        Self { target: child.id().cast_signed(), child }
    }

    /// Starts an emulator with piped input and output. It gets a process group, because it may
    /// be a script that starts the real program.
    pub(super) fn emulator(command: &mut Command, folder: &Path) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let child = command.stderr(File::create(errors_in(folder))?).spawn()?;
        Ok(Self { target: -child.id().cast_signed(), child })
    }

    pub(super) fn pipes(&mut self) -> (Box<dyn Write + Send>, Box<dyn Read + Send>) {
        let pipes = self.child.stdin.take().zip(self.child.stdout.take());
        let (input, output) = pipes.expect("they are piped");
        (Box::new(input), Box::new(output))
    }

    /// Connects to the socket that the emulator is about to open.
    pub(super) fn connect(&mut self, socket: &Path) -> Result<BufReader<UnixStream>> {
        let deadline = Instant::now() + TIMEOUT;
        while Instant::now() < deadline && self.child.try_wait()?.is_none() {
            if let Ok(stream) = UnixStream::connect(socket) {
                stream.set_read_timeout(Some(TIMEOUT))?;
                return Ok(BufReader::new(stream));
            }
            thread::sleep(Duration::from_millis(10));
        }
        bail!("it did not start")
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = kill(Pid::from_raw(self.target), Signal::SIGKILL);
            let _ = self.child.wait();
        }
    }
}

//! Learns of a reset through QEMU's machine protocol (QMP), which has one JSON object on each line.
//!
//! The GDB server tells of a reset too, but not of one that comes just as the probe halts the core.

use std::io::{BufRead as _, BufReader, Write as _};
use std::os::unix::net::UnixStream;

use anyhow::{Result, ensure};

pub struct Events {
    socket: BufReader<UnixStream>,
    has_reset: bool,
}

impl Events {
    pub fn listen(socket: BufReader<UnixStream>) -> Result<Self> {
        let mut events = Self { socket, has_reset: false };
        // QEMU sends no events before this command.
        events.execute("qmp_capabilities")?;
        Ok(events)
    }

    /// Whether QEMU has stopped at a reset.
    pub fn has_reset(&mut self) -> Result<bool> {
        // Any command would do: its reply comes after all the events so far.
        self.execute("query-status")?;
        Ok(self.has_reset)
    }

    fn execute(&mut self, command: &str) -> Result<()> {
        let request = format!("{{\"execute\": \"{command}\"}}\n");
        self.socket.get_mut().write_all(request.as_bytes())?;
        loop {
            let mut line = String::new();
            ensure!(self.socket.read_line(&mut line)? > 0, "the emulator has stopped");
            self.has_reset |= line.contains("\"SHUTDOWN\"");
            if line.contains("\"return\"") {
                return Ok(());
            }
        }
    }
}

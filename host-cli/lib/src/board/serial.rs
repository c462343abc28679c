//! A serial port on which every read and write ends in time.

use std::io::{self, ErrorKind, Read, Write as _};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use serialport::{ClearBuffer, SerialPort, SerialPortBuilder};

const READ_TIMEOUT: Duration = Duration::from_millis(50);
/// The port may say again and again that it is ready, and then not be.
const PAUSE: Duration = Duration::from_millis(1);

pub struct Serial(Box<dyn SerialPort>);

impl Serial {
    pub fn open(path: &str, baud: u32) -> Result<Self, String> {
        // macOS refuses to set the speed of a pseudo-terminal, and 0 means not to set it.
        let real_path = Path::new(path).canonicalize().unwrap_or_default();
        let baud = if cfg!(target_os = "macos") && is_mac_pty(&real_path) { 0 } else { baud };
        let port = open_without_blocking(serialport::new(path, baud)).map_err(|error| {
            let hint = match error.kind() {
                // Windows reports a missing port in the same way as a busy one.
                serialport::ErrorKind::NoDevice if exists(path) => {
                    "another program may be using it"
                }
                serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                    "you may have to join the port's group, often `dialout`"
                }
                _ => "`dungeon board --list` shows the serial ports",
            };
            format!("cannot open the port: {error}; {hint}")
        })?;
        Ok(Self(port))
    }

    pub fn drop_input(&self) -> io::Result<()> {
        Ok(self.0.clear(ClearBuffer::Input)?)
    }

    pub fn write_within(&mut self, mut bytes: &[u8], time: Duration) -> io::Result<()> {
        let deadline = Instant::now() + time;
        while !bytes.is_empty() {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                // Otherwise closing the port would wait for these bytes too.
                self.0.clear(ClearBuffer::Output)?;
                return Err(ErrorKind::TimedOut.into());
            };
            self.0.set_timeout(left.max(PAUSE))?;
            match self.0.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error) if is_temporary(&error) => thread::sleep(PAUSE),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// A read gives `TimedOut` if nothing comes for a short time.
impl Read for Serial {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.set_timeout(READ_TIMEOUT)?;
        match self.0.read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                thread::sleep(PAUSE);
                Err(ErrorKind::TimedOut.into())
            }
            result => result,
        }
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

/// serialport waits until there are bytes, and then reads with no time limit. If another program
/// takes the bytes first, that read would never end.
#[cfg(unix)]
#[expect(unsafe_code, reason = "serialport gives only the number of its descriptor")]
fn open_without_blocking(settings: SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    use std::os::fd::{AsRawFd as _, BorrowedFd};

    use nix::fcntl::{FcntlArg, OFlag, fcntl};

    let port = settings.open_native()?;
    // SAFETY: `port` keeps it open.
    let descriptor = unsafe { BorrowedFd::borrow_raw(port.as_raw_fd()) };
    fcntl(descriptor, FcntlArg::F_SETFL(OFlag::O_NONBLOCK)).map_err(io::Error::from)?;
    Ok(Box::new(port))
}

/// Windows gives a port to only one program.
#[cfg(windows)]
fn open_without_blocking(settings: SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    settings.open()
}

fn is_mac_pty(path: &Path) -> bool {
    let number = path.to_str().and_then(|path| path.strip_prefix("/dev/ttys"));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

fn exists(path: &str) -> bool {
    let name = path.trim_start_matches(r"\\.\");
    let is_listed = |ports: Vec<serialport::SerialPortInfo>| {
        ports.iter().any(|port| port.port_name.eq_ignore_ascii_case(name))
    };
    if cfg!(windows) {
        serialport::available_ports().is_ok_and(is_listed)
    } else {
        Path::new(path).exists()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_s_real_ports_keep_their_speed() {
        assert!(is_mac_pty("/dev/ttys003".as_ref()));
        for port in ["/dev/cu.usbmodem1102", "/dev/tty.usbserial-10", "/dev/ttyS0"] {
            assert!(!is_mac_pty(port.as_ref()), "{port}");
        }
    }
}

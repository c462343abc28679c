//! A pseudo-terminal, to stand in for a serial port or for a person.

use std::fs::File;
use std::os::fd::AsFd as _;
use std::os::unix::fs::OpenOptionsExt as _;

use nix::fcntl::OFlag;
use nix::pty::{grantpt, posix_openpt, ptsname, unlockpt};

/// A pseudo-terminal that no child inherits: its far end, the end that a program uses, and that end's path.
#[expect(unsafe_code, reason = "the portable `ptsname` uses a static buffer")]
pub fn pseudo_terminal() -> (File, File, String) {
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _guard = ONE_AT_A_TIME.lock();
    let master = posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    // SAFETY: this is the only call, and the lock is held.
    let path = unsafe { ptsname(&master) }.unwrap();
    let far_end = master.as_fd().try_clone_to_owned().unwrap();
    let near_end = File::options().read(true).custom_flags(OFlag::O_NOCTTY.bits()).open(&path);
    (far_end.into(), near_end.unwrap(), path)
}

//! Puts content into an open file, and waits until it is on the disk.

use std::fs::File;
use std::io::{self, Seek as _, Write as _};

/// The file is cut last, so the room of its old content stays its own on a full disk.
pub fn fill(mut file: &File, content: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)?;
    sync(file)
}

/// `File::sync_all` asks a Mac for more than its network drives can do. Some drives cannot sync at
/// all, and still keep what was written.
#[cfg(unix)]
pub fn sync(file: &File) -> io::Result<()> {
    use nix::errno::Errno;

    match nix::unistd::fsync(file) {
        Err(Errno::ENOTSUP | Errno::EINVAL) => Ok(()),
        synced => Ok(synced?),
    }
}

#[cfg(windows)]
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

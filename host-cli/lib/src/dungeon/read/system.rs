//! Asks the system whether a read would wait.

#[cfg(unix)]
pub use unix::{has_input_within, is_plain_file, standard_input};
#[cfg(windows)]
pub use windows::{has_input_within, is_plain_file, standard_input};

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsFd as _;
    use std::time::Duration;

    use nix::sys::select::{FdSet, select};
    use nix::sys::time::{TimeVal, TimeValLike as _};

    pub fn standard_input() -> io::Result<File> {
        io::stdin().as_fd().try_clone_to_owned().map(File::from)
    }

    pub fn is_plain_file(file: &File) -> bool {
        file.metadata().is_ok_and(|file| file.is_file())
    }

    /// The end counts as input. macOS can `select` a terminal, but not `poll` it.
    pub fn has_input_within(file: &File, time: Duration) -> io::Result<bool> {
        let mut time = TimeVal::microseconds(time.as_micros() as i64);
        let mut files = FdSet::new();
        files.insert(file.as_fd());
        Ok(select(None, &mut files, None, None, &mut time)? > 0)
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "std cannot look into a pipe")]
mod windows {
    use std::fs::File;
    use std::io;
    use std::os::windows::io::{AsHandle as _, AsRawHandle as _};
    use std::ptr::null_mut;
    use std::time::{Duration, Instant};

    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
    use windows_sys::Win32::System::Pipes::PeekNamedPipe;

    pub fn standard_input() -> io::Result<File> {
        io::stdin().as_handle().try_clone_to_owned().map(File::from)
    }

    pub fn is_plain_file(file: &File) -> bool {
        // SAFETY: `file` keeps the handle open.
        unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
    }

    /// The end counts as input. A console never has any: Windows cannot say if its line is whole.
    pub fn has_input_within(file: &File, time: Duration) -> io::Result<bool> {
        let deadline = Instant::now() + time;
        let pipe = file.as_raw_handle();
        let mut bytes = 0;
        // SAFETY: `file` keeps the handle open, and each pointer but that to `bytes` may be null.
        while unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut bytes, null_mut()) } != 0
        {
            if bytes > 0 || Instant::now() >= deadline {
                return Ok(bytes > 0);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(io::Error::last_os_error().kind() == io::ErrorKind::BrokenPipe)
    }
}

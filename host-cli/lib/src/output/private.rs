//! Makes a file for a copy, so that nobody can read the copy who cannot read the original.

pub use system::create;

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::unix::fs::{MetadataExt as _, OpenOptionsExt as _, fchown};
    use std::path::Path;
    use std::process::Command;

    /// Only its owner can read the new file. On Linux, the mode also shuts out all who are named in
    /// the access list that a folder gives to new files.
    pub fn create(path: &Path, original: &File) -> io::Result<File> {
        let file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
        if cfg!(target_os = "macos") {
            // There the list counts whatever the mode is. This fails on a drive that has no lists.
            let _ = Command::new("/bin/chmod").arg("-N").arg(Path::new(".").join(path)).output();
        }
        // Only root can give a file away. Anyone else keeps it, and has just read the original.
        let _ = fchown(&file, Some(original.metadata()?.uid()), None);
        Ok(file)
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "std knows nothing of access lists")]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::windows::fs::OpenOptionsExt as _;
    use std::os::windows::io::AsRawHandle as _;
    use std::path::Path;

    use windows_sys::Win32::Security::{
        DACL_SECURITY_INFORMATION as LIST, GetKernelObjectSecurity, SetKernelObjectSecurity,
    };
    use windows_sys::Win32::Storage::FileSystem::WRITE_DAC;

    /// An access list has at most 64 KiB, and a short header comes before it.
    const MOST_BYTES: u32 = 65 << 10;

    /// The new file gets the access list of the original, unless its drive allows no such lists.
    pub fn create(path: &Path, original: &File) -> io::Result<File> {
        let file = File::create_new(path)?;
        if let Ok(copy) = File::options().access_mode(WRITE_DAC).open(path) {
            let mut buffer = vec![0_u32; MOST_BYTES as usize / size_of::<u32>()];
            let (descriptor, mut needed) = (buffer.as_mut_ptr().cast(), 0);
            let (from, to) = (original.as_raw_handle(), copy.as_raw_handle());
            // SAFETY: both files are open, and the buffer is aligned and has `MOST_BYTES`.
            unsafe {
                if GetKernelObjectSecurity(from, LIST, descriptor, MOST_BYTES, &mut needed) != 0 {
                    SetKernelObjectSecurity(to, LIST, descriptor);
                }
            }
        }
        Ok(file)
    }
}

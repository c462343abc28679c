//! Access lists on Windows.

#![expect(unsafe_code, reason = "std knows nothing of access lists")]

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt as _;
use std::os::windows::io::AsRawHandle as _;
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{
    ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED, ERROR_SUCCESS, LocalFree,
};
use windows_sys::Win32::Security::Authorization::{
    ConvertStringSecurityDescriptorToSecurityDescriptorW, GetSecurityInfo, SDDL_REVISION_1,
    SE_FILE_OBJECT, SetSecurityInfo,
};
use windows_sys::Win32::Security::{
    ACL, DACL_SECURITY_INFORMATION, GetSecurityDescriptorDacl, PROTECTED_DACL_SECURITY_INFORMATION,
    PSECURITY_DESCRIPTOR,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, READ_CONTROL, WRITE_DAC,
};

use super::user;

pub fn close_to_others(path: &Path) -> io::Result<()> {
    List::private()?.give_to(path)
}

pub fn create(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// `copy` is open, and lies at `path`. It gets the access list of the original.
pub fn share_as(original: &File, copy: &File, path: &Path) -> io::Result<()> {
    let has_no_lists = |error: &io::Error| {
        let code = error.raw_os_error().map(i32::cast_unsigned);
        matches!(code, Some(ERROR_NOT_SUPPORTED | ERROR_INVALID_FUNCTION))
    };
    let list = match List::of(original) {
        Err(error) if has_no_lists(&error) => return Ok(()),
        list => list?,
    };
    // A shared drive often lets nobody change a list, but gives the same one to all its files.
    if list.bytes() == List::of(copy)?.bytes() { Ok(()) } else { list.give_to(path) }
}

/// An access list, inside a block of memory that the system has allocated.
struct List {
    block: PSECURITY_DESCRIPTOR,
    /// Null means that everyone may do everything.
    list: *mut ACL,
}

impl List {
    const EMPTY: Self = Self { block: null_mut(), list: null_mut() };

    fn of(file: &File) -> io::Result<Self> {
        let mut found = Self::EMPTY;
        // SAFETY: the file is open, and both results have a place to go.
        let code = unsafe {
            GetSecurityInfo(
                file.as_raw_handle(),
                SE_FILE_OBJECT,
                DACL_SECURITY_INFORMATION,
                null_mut(),
                null_mut(),
                &raw mut found.list,
                null_mut(),
                &raw mut found.block,
            )
        };
        as_result(code).map(|()| found)
    }

    /// All rights for the system, the administrators and this user, also on what a folder will hold.
    ///
    /// "The owner" would not do. In an elevated prompt that is the administrators, and the user's
    /// own editor, which is not elevated, could then not open the file.
    fn private() -> io::Result<Self> {
        let text = format!("D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;{})\0", user::id()?);
        let text: Vec<u16> = text.encode_utf16().collect();
        let mut made = Self::EMPTY;
        let mut unused = 0;
        // SAFETY: the text ends with a null, each result has a place to go, and the second call
        // gets the block only if the first has made it.
        let is_made = unsafe {
            ConvertStringSecurityDescriptorToSecurityDescriptorW(
                text.as_ptr(),
                SDDL_REVISION_1,
                &raw mut made.block,
                null_mut(),
            ) != 0
                && GetSecurityDescriptorDacl(
                    made.block,
                    &raw mut unused,
                    &raw mut made.list,
                    &raw mut unused,
                ) != 0
        };
        if is_made { Ok(made) } else { Err(io::Error::last_os_error()) }
    }

    fn bytes(&self) -> &[u8] {
        if self.list.is_null() {
            return &[];
        }
        // SAFETY: a list begins with its own size, and lives as long as the block.
        unsafe { std::slice::from_raw_parts(self.list.cast(), (*self.list).AclSize.into()) }
    }

    /// The list replaces the old one, and the folder above adds nothing to it.
    fn give_to(&self, path: &Path) -> io::Result<()> {
        // Without that flag, a folder cannot be opened.
        let file = File::options()
            .access_mode(READ_CONTROL | WRITE_DAC)
            .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
            .open(path)?;
        // SAFETY: the file is open, and the list is null or lives as long as `self`.
        as_result(unsafe {
            SetSecurityInfo(
                file.as_raw_handle(),
                SE_FILE_OBJECT,
                DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION,
                null_mut(),
                null_mut(),
                self.list,
                null_mut(),
            )
        })
    }
}

impl Drop for List {
    fn drop(&mut self) {
        // SAFETY: the block is null, or the system has allocated it and nothing else frees it.
        unsafe { LocalFree(self.block) };
    }
}

fn as_result(code: u32) -> io::Result<()> {
    match code {
        ERROR_SUCCESS => Ok(()),
        _ => Err(io::Error::from_raw_os_error(code.cast_signed())),
    }
}

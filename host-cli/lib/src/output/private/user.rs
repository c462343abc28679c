//! Who runs this program, as an access list on Windows names them.

#![expect(unsafe_code, reason = "std knows nothing of users")]

use std::io;
use std::os::windows::io::{AsRawHandle as _, FromRawHandle as _, OwnedHandle};
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::ConvertSidToStringSidA;
use windows_sys::Win32::Security::{
    GetTokenInformation, SECURITY_MAX_SID_SIZE, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// The system puts the id itself behind the record that points to it.
#[repr(C)]
struct Reply {
    record: TOKEN_USER,
    room_for_the_id: [u8; SECURITY_MAX_SID_SIZE as usize],
}

/// The user's security identifier, such as `S-1-5-21-…-1001`.
pub fn id() -> io::Result<String> {
    let token = own_token()?;
    let mut reply = Reply {
        record: TOKEN_USER::default(),
        room_for_the_id: [0; SECURITY_MAX_SID_SIZE as usize],
    };
    let size = size_of::<Reply>() as u32;
    let mut used = 0;
    // SAFETY: the token is open, and `reply` has `size` bytes.
    succeeded(unsafe {
        let place = (&raw mut reply).cast();
        GetTokenInformation(token.as_raw_handle(), TokenUser, place, size, &raw mut used)
    })?;
    let mut text = null_mut();
    // SAFETY: the record points into `reply`, which has not moved.
    succeeded(unsafe { ConvertSidToStringSidA(reply.record.User.Sid, &raw mut text) })?;
    // SAFETY: the system has allocated the text, which ends with a null. It is copied, then freed.
    unsafe {
        let id = std::ffi::CStr::from_ptr(text.cast()).to_string_lossy().into_owned();
        LocalFree(text.cast());
        Ok(id)
    }
}

fn own_token() -> io::Result<OwnedHandle> {
    let mut token = null_mut();
    // SAFETY: the result has a place to go.
    succeeded(unsafe { OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &raw mut token) })?;
    // SAFETY: the call has opened it, and nothing else closes it.
    Ok(unsafe { OwnedHandle::from_raw_handle(token) })
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

//! Who can read the copies that we make of people's files.
//!
//! - `share_as` is for a backup. The owner of the original can read it, and nobody can who could
//!   not read the original. It fails where the drive cannot arrange that.
//! - `close_to_others` is for a temporary file or folder, which only this user can then read.
//!
//! Both are called while the file or the folder is still empty.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod user;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use system::close_to_others;
pub(super) use system::{create, share_as};

//! Modes and access lists on Linux and macOS.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt as _, OpenOptionsExt as _, PermissionsExt as _, fchown};
use std::path::Path;

use nix::unistd::{Group, Uid, User};

const OWNER_READS_AND_WRITES: u32 = 0o600;
const ALL_OF_THE_OWNER: u32 = 0o700;
const GROUP_READS: u32 = 0o040;
const ALL_READ: u32 = 0o044;

pub fn close_to_others(path: &Path) -> io::Result<()> {
    let mode = fs::metadata(path)?.mode() & ALL_OF_THE_OWNER;
    fs::set_permissions(path, Permissions::from_mode(mode))?;
    list::clear(path);
    Ok(())
}

pub fn create(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(OWNER_READS_AND_WRITES).open(path)
}

/// `copy` is open, and lies at `path`. Whoever makes it may read it, having read the original.
pub fn share_as(original: &File, copy: &File, path: &Path) -> io::Result<()> {
    let original = original.metadata()?;
    list::clear(path);
    // Only root can give a file away.
    let _ = fchown(copy, Some(original.uid()), None);
    // Root can read every file anyway.
    if [copy.metadata()?.uid(), 0].contains(&original.uid()) {
        return Ok(());
    }
    list::add_reader(copy, path, original.uid()).or_else(|_| share_by_mode(&original, copy))
}

/// For a drive with no access lists, where the mode alone says who can read the original.
fn share_by_mode(original: &Metadata, copy: &File) -> io::Result<()> {
    let readers = if original.mode() & ALL_READ == ALL_READ {
        ALL_READ
    } else if original.mode() & GROUP_READS != 0
        && owner_is_in_the_group(original)
        && fchown(copy, None, Some(original.gid())).is_ok()
    {
        GROUP_READS
    } else {
        let problem = "another user owns the file, and this drive cannot let them read a copy";
        return Err(io::Error::other(problem));
    };
    copy.set_permissions(Permissions::from_mode(OWNER_READS_AND_WRITES | readers))
}

fn owner_is_in_the_group(file: &Metadata) -> bool {
    let Ok(Some(owner)) = User::from_uid(Uid::from_raw(file.uid())) else { return false };
    let group = Group::from_gid(file.gid().into()).ok().flatten();
    owner.gid.as_raw() == file.gid() || group.is_some_and(|group| group.mem.contains(&owner.name))
}

#[cfg(target_os = "linux")]
mod list {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    use rustix::fs::{XattrFlags, fsetxattr};

    // The kernel's format of a list, from `linux/posix_acl_xattr.h` and `linux/posix_acl.h`.
    const VERSION: u32 = 2;
    const OWNER: u16 = 0x01;
    const USER: u16 = 0x02;
    const GROUP: u16 = 0x04;
    const MASK: u16 = 0x10;
    const OTHERS: u16 = 0x20;
    const READ: u16 = 4;
    const WRITE: u16 = 2;
    const NO_ID: u32 = u32::MAX;

    /// There is nothing to do: the mode shuts out all who are named in a list from the folder.
    pub fn clear(_: &Path) {}

    /// The new list replaces one that has come from the folder.
    pub fn add_reader(file: &File, _: &Path, user: u32) -> io::Result<()> {
        let mut list = VERSION.to_le_bytes().to_vec();
        for (who, rights, id) in [
            (OWNER, READ | WRITE, NO_ID),
            (USER, READ, user),
            (GROUP, 0, NO_ID),
            (MASK, READ, NO_ID),
            (OTHERS, 0, NO_ID),
        ] {
            list.extend(who.to_le_bytes());
            list.extend(rights.to_le_bytes());
            list.extend(id.to_le_bytes());
        }
        Ok(fsetxattr(file, "system.posix_acl_access", &list, XattrFlags::empty())?)
    }
}

#[cfg(not(target_os = "linux"))]
mod list {
    use std::fs::File;
    use std::io;
    use std::path::Path;
    use std::process::Command;

    use nix::unistd::{Uid, User};

    /// On a Mac, a list from the folder counts whatever the mode is.
    pub fn clear(path: &Path) {
        // This fails on a drive that has no lists.
        let _ = chmod(&["-N"], path);
    }

    pub fn add_reader(_: &File, path: &Path, user: u32) -> io::Result<()> {
        let user = User::from_uid(Uid::from_raw(user))?.ok_or(io::ErrorKind::NotFound)?;
        chmod(&["+a", &format!("user:{} allow read", user.name)], path)
    }

    fn chmod(options: &[&str], path: &Path) -> io::Result<()> {
        let mut chmod = Command::new("/bin/chmod");
        let ended = chmod.args(options).arg(Path::new(".").join(path)).output()?;
        if ended.status.success() { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
    }
}

//! Which of the user's variables a compiler, a runtime and a source file's program get.
//!
//! Any other could change a verdict, as `FORCE_COLOR` and `JAVA_TOOL_OPTIONS` do.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// A `*` at the end stands for any ending. docs/judging.md has these lists too.
const NEEDED: [&str; 4] = [
    // Tools need these to start.
    "HOME XDG_* JAVA_HOME PYTHONHOME GCC_EXEC_PREFIX DEVELOPER_DIR CCACHE_*",
    // With these, a manager of versions finds the real tool.
    "RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME CONDA_PREFIX PYENV_* NODENV_* JENV_* VOLTA_HOME ASDF_* \
     MISE_* NIX_*",
    // These say where the system's headers, libraries and linker are.
    "SDKROOT CONDA_BUILD_SYSROOT VCINSTALLDIR VCTOOLSINSTALLDIR VSINSTALLDIR VSCMD_ARG_TGT_ARCH \
     PYTHONUSERBASE",
    // Every program on Windows may need these.
    "SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA \
     PROGRAMFILES*",
];

/// These are needed too. Each is a list of folders, which may be relative to the current one.
const LISTS_OF_FOLDERS: &str = "PATH COMPILER_PATH LD_LIBRARY_PATH DYLD_LIBRARY_PATH \
    DYLD_FALLBACK_LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH INCLUDE LIB \
    CLASSPATH PYTHONPATH NODE_PATH";

pub fn needed_variables() -> impl Iterator<Item = (OsString, OsString)> {
    let plain = env::vars_os().filter(|(name, _)| is_needed(name));
    let with_absolute_paths = |name: &str| Some((name.into(), absolute_paths(name)?));
    plain.chain(LISTS_OF_FOLDERS.split_whitespace().filter_map(with_absolute_paths))
}

/// A list of folders: the `first`, and then the user's own from the variable `name`.
pub fn folder_before(first: &Path, name: &str) -> OsString {
    let mut list = OsString::from(first);
    if let Some(others) = absolute_paths(name) {
        list.push(if cfg!(windows) { ";" } else { ":" });
        list.push(others);
    }
    list
}

/// The list of folders in the variable `name`, so that it means the same in any other folder.
fn absolute_paths(name: &str) -> Option<OsString> {
    let list = env::var_os(name).filter(|list| !list.is_empty())?;
    let current = env::current_dir().unwrap_or_default();
    let paths = env::split_paths(&list).map(|path| current.join(path));
    // A list cannot hold the current folder if its name has the list's separator.
    Some(env::join_paths(paths).unwrap_or(list.clone()))
}

fn is_needed(name: &OsStr) -> bool {
    // Windows writes `SystemRoot`.
    let name = name.to_string_lossy().to_ascii_uppercase();
    patterns().any(|pattern| match pattern.strip_suffix('*') {
        Some(beginning) => name.starts_with(beginning),
        None => name == pattern,
    })
}

fn patterns() -> impl Iterator<Item = &'static str> {
    NEEDED.iter().flat_map(|group| group.split_whitespace())
}

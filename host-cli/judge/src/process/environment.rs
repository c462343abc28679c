//! Which of the user's variables a compiler, a runtime and a source file's program get.
//!
//! Any other could change a verdict, as `FORCE_COLOR` and `JAVA_TOOL_OPTIONS` do.

use std::env;
use std::ffi::OsString;

/// A `*` at the end stands for any ending. docs/judging.md has this list too.
const NEEDED: [&str; 4] = [
    // Tools need these to start.
    "PATH HOME XDG_* LD_LIBRARY_PATH DYLD_LIBRARY_PATH DYLD_FALLBACK_LIBRARY_PATH JAVA_HOME PYTHONHOME \
     GCC_EXEC_PREFIX COMPILER_PATH DEVELOPER_DIR",
    // With these, a manager of versions finds the real tool.
    "RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME CONDA_PREFIX PYENV_* NODENV_* JENV_* VOLTA_HOME ASDF_* \
     MISE_* NIX_*",
    // These say where headers and libraries are.
    "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH SDKROOT CONDA_BUILD_SYSROOT INCLUDE LIB \
     VCINSTALLDIR PYTHONPATH NODE_PATH",
    // Every program on Windows may need these.
    "SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA \
     PROGRAMFILES*",
];

pub fn needed_variables() -> impl Iterator<Item = (OsString, OsString)> {
    // Windows writes `Path` and `SystemRoot`.
    env::vars_os().filter(|(name, _)| is_needed(&name.to_string_lossy().to_ascii_uppercase()))
}

fn is_needed(name: &str) -> bool {
    patterns().any(|pattern| match pattern.strip_suffix('*') {
        Some(beginning) => name.starts_with(beginning),
        None => name == pattern,
    })
}

fn patterns() -> impl Iterator<Item = &'static str> {
    NEEDED.iter().flat_map(|group| group.split_whitespace())
}

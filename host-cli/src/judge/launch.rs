//! Starts the program under test: directly, in a session of its own, with limits of last resort.

use std::ffi::{CString, OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt as _;
use std::os::unix::fs::PermissionsExt as _;
use std::os::unix::process::CommandExt as _;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::resource::{Resource, setrlimit};

use crate::failure::Failure;

pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
}

impl Program {
    /// `command` is the program and its arguments.
    pub fn find(command: &[OsString]) -> Result<Self, Failure> {
        let name = &command[0];
        let path = if name.as_bytes().contains(&b'/') { Some(name.into()) } else { on_path(name) };
        let path = path.ok_or_else(|| {
            let shown = name.display();
            let hint =
                if Path::new(name).exists() { format!("; try ./{shown}") } else { String::new() };
            Failure::Usage(format!("cannot start {shown}: it is not on the PATH{hint}"))
        })?;
        Ok(Self { path, arguments: command.to_vec() })
    }

    /// The child leads a new session and process group. Its output is piped.
    pub fn start(&self, input: File, time_limit: Duration) -> Result<Child, Failure> {
        self.spawn(input, time_limit).map_err(|error| {
            Failure::Usage(format!("cannot start {}: {error}", self.path.display()))
        })
    }

    #[expect(unsafe_code, reason = "a session and limits can be set only between fork and exec")]
    fn spawn(&self, input: File, time_limit: Duration) -> io::Result<Child> {
        let path = CString::new(self.path.as_os_str().as_bytes())?;
        let arguments = self.arguments.iter().map(|word| CString::new(word.as_bytes()));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        // As integers, because the closure has to be `Send`.
        let argv: Vec<usize> =
            arguments.iter().map(|word| word.as_ptr() as usize).chain([0]).collect();
        let seconds = time_limit.as_secs() + 2;

        let mut command = Command::new(&self.path);
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let become_program = move || {
            nix::unistd::setsid()?;
            setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
            // These two matter only if the judge itself is killed, so they may fail.
            let _ = setrlimit(Resource::RLIMIT_CPU, seconds, seconds);
            #[cfg(target_os = "linux")]
            let _ = nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGKILL);
            // `Command` would call `execvp`, which hands a file that it cannot run to a shell.
            // SAFETY: `argv` ends with a null, and `arguments` outlives the `spawn` below.
            unsafe { nix::libc::execv(path.as_ptr(), argv.as_ptr().cast()) };
            Err(io::Error::last_os_error())
        };
        // SAFETY: the closure makes only system calls. It takes no lock and allocates nothing.
        unsafe { command.pre_exec(become_program) }.spawn()
    }
}

fn on_path(name: &OsStr) -> Option<PathBuf> {
    let is_program = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(is_program)
}

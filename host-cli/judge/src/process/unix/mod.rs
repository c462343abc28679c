//! Starts, measures and kills a program on Linux and macOS.

mod launcher;
mod tree;

use std::io::{self, BufRead as _, BufReader};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout};
use std::sync::Once;

use launcher::Ending;
pub use launcher::run_if_launcher;
use nix::libc::SIGXFSZ;
use nix::sys::resource::{Resource, getrlimit};
use nix::sys::signal::Signal;

use super::{Exit, Job, LimitExceeded, Usage};

/// A program and all that it has started.
pub struct Process {
    launcher: Child,
    channel: UnixStream,
    /// The supervisor and a signal may both want to kill it.
    killed: Once,
}

pub struct Started {
    pub process: Process,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Process {
    pub fn start(own_path: &Path, job: Job<'_>, fresh: &Path) -> io::Result<Started> {
        let (mut launcher, channel) = launcher::start(own_path, job, fresh)?;
        let stdout = launcher.stdout.take().expect("it is piped");
        let stderr = launcher.stderr.take().expect("it is piped");
        Ok(Started { process: Self { launcher, channel, killed: Once::new() }, stdout, stderr })
    }

    /// Waits for the program itself to end. Fails if it could not be started.
    pub fn wait(&self) -> io::Result<(Exit, Usage)> {
        let mut line = String::new();
        BufReader::new(&self.channel).read_line(&mut line)?;
        Ok(match Ending::parse(&line) {
            Some(Ending::NotStarted(number)) => return Err(io::Error::from_raw_os_error(number)),
            Some(Ending::Exited(code, usage)) => (Exit::Code(code), usage),
            Some(Ending::Killed(SIGXFSZ, usage)) => (Exit::Exceeded(LimitExceeded::Files), usage),
            Some(Ending::Killed(signal, usage)) => (Exit::Crash(explain(signal)), usage),
            None => (Exit::Crash("its process group was killed".to_owned()), Usage::default()),
        })
    }

    pub fn usage(&self) -> Usage {
        tree::usage(self.launcher.id())
    }

    pub fn kill(&self) {
        self.killed.call_once(|| {
            tree::kill(self.launcher.id());
            // This tells the launcher to end.
            let _ = self.channel.shutdown(Shutdown::Write);
        });
    }
}

impl Drop for Process {
    /// Only now is the launcher's id free for another process, so `kill` never hits a stranger.
    fn drop(&mut self) {
        let _ = self.launcher.wait();
    }
}

/// The most bytes of stack that a program's first thread can get. A Mac allows just under 64 MiB.
pub fn most_stack() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(8 << 20, |(_, most)| most)
}

fn explain(signal: i32) -> String {
    match Signal::try_from(signal) {
        Ok(signal @ (Signal::SIGSEGV | Signal::SIGBUS)) => format!(
            "it crashed with {signal}: often an index out of bounds, or recursion that is too deep"
        ),
        Ok(signal) => format!("it crashed with {signal}"),
        Err(_) => format!("it crashed with signal {signal}"),
    }
}

//! The launcher: a fresh copy of `dungeon` that stands between the judge and one program.
//!
//! - The system starts a child's peak memory at that of its parent. The launcher has almost none.
//! - Orphans become its children, so programs that run side by side are never confused.
//! - It kills the program if the judge dies without warning.

#![expect(unsafe_code, reason = "some settings can be made only between fork and exec")]

use std::ffi::{CString, OsString};
use std::io::{self, Read as _, Write as _};
use std::os::fd::{AsRawFd as _, FromRawFd as _};
use std::os::unix::ffi::OsStringExt as _;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt as _;
use std::path::Path;
use std::process::{Child, Command, ExitCode};
use std::thread;
use std::time::Duration;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
use nix::sys::signal::{Signal, killpg};
use nix::sys::time::TimeValLike as _;
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::{Pid, setsid};

use crate::process::{Job, Usage};

/// The name under which `dungeon` acts as a launcher.
const NAME: &str = "dungeon-launcher";

/// What the launcher tells the judge, as one line of numbers.
pub enum Ending {
    /// The program could not be started. This is the system's error number.
    NotStarted(i32),
    Exited(i32, Usage),
    /// The program was killed by this signal.
    Killed(i32, Usage),
}

impl Ending {
    fn line(&self) -> String {
        let (kind, number, usage) = match *self {
            Self::NotStarted(number) => (0, number, Usage::default()),
            Self::Exited(code, usage) => (1, code, usage),
            Self::Killed(signal, usage) => (2, signal, usage),
        };
        format!("{kind} {number} {} {}\n", usage.time.as_micros(), usage.memory)
    }

    pub fn parse(line: &str) -> Option<Self> {
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        let [kind, number, micros, memory] = numbers.try_into().ok()?;
        let usage = Usage { time: Duration::from_micros(micros), memory, ..Usage::default() };
        Some(match kind {
            0 => Self::NotStarted(number as i32),
            1 => Self::Exited(number as i32, usage),
            _ => Self::Killed(number as i32, usage),
        })
    }
}

/// Starts a launcher that leads a new session, and gives the channel on which it reports.
pub fn start(own_path: &Path, job: Job<'_>, fresh: &Path) -> io::Result<(Child, UnixStream)> {
    let (channel, far_end) = UnixStream::pair()?;
    let mut command = Command::new(own_path);
    command.arg0(NAME).arg(far_end.as_raw_fd().to_string());
    command.arg(&job.program.path).args(&job.program.command);
    job.program.configure(&mut command, job.input, fresh);
    // Otherwise .NET starts with a huge file in memory, which the limit on file size refuses.
    command.env("DOTNET_EnableWriteXorExecute", "0");
    let most_stack = super::most_stack();
    let stack = job.limits.stack().min(most_stack);
    let seconds = job.limits.time_to_stop().as_secs() + 2;
    let files = job.limits.files;
    let prepare = move || {
        setsid()?;
        fcntl(&far_end, FcntlArg::F_SETFD(FdFlag::empty()))?;
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
        let _ = setrlimit(Resource::RLIMIT_STACK, stack, most_stack);
        // This fails only if the limit is lower already.
        let _ = setrlimit(Resource::RLIMIT_FSIZE, files, files);
        // This matters only while the judge itself is stopped, so it may fail.
        let _ = setrlimit(Resource::RLIMIT_CPU, seconds, seconds);
        Ok(())
    };
    // SAFETY: the closure makes only system calls. It takes no lock and allocates nothing.
    unsafe { command.pre_exec(prepare) };
    Ok((command.spawn()?, channel))
}

/// Does the launcher's work, if these are a launcher's arguments.
pub fn run_if_launcher(mut arguments: impl Iterator<Item = OsString>) -> Option<ExitCode> {
    arguments.next().filter(|name| name == NAME)?;
    let descriptor = arguments.next()?.to_str()?.parse().ok()?;
    // SAFETY: `start` has left this descriptor open, and nothing else here uses it.
    let channel = unsafe { UnixStream::from_raw_fd(descriptor) };
    fcntl(&channel, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC)).ok()?;
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    // The judge stops the launcher's group for a moment, and may be killed just then.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_pdeathsig(Signal::SIGCONT);

    let started = spawn(arguments.next()?, arguments);
    thread::scope(|scope| {
        scope.spawn(|| end_with_the_judge(&channel));
        let ending = started.and_then(wait_for).unwrap_or_else(|error| {
            Ending::NotStarted(error.raw_os_error().unwrap_or(Errno::EINVAL as i32))
        });
        let _ = (&channel).write_all(ending.line().as_bytes());
    });
    Some(ExitCode::FAILURE)
}

/// Kills the launcher's whole group, when the judge is done or has gone.
fn end_with_the_judge(mut channel: &UnixStream) {
    // The judge writes nothing, so this returns only when the channel is closed.
    let _ = channel.read(&mut [0]);
    // In a container, the first process may never collect the dead that are left to it.
    let collect_one = || waitpid(None, Some(WaitPidFlag::WNOHANG)).ok()?.pid();
    while collect_one().is_some() {}
    let _ = killpg(Pid::this(), Signal::SIGKILL);
}

fn spawn(path: OsString, words: impl Iterator<Item = OsString>) -> io::Result<Child> {
    let mut command = Command::new(&path);
    let path = CString::new(path.into_vec())?;
    let words = words.map(|word| CString::new(word.into_vec())).collect::<Result<Vec<_>, _>>()?;
    // The pointers are kept as integers, because the closure has to be `Send`.
    let argv: Vec<usize> = words.iter().map(|word| word.as_ptr() as usize).chain([0]).collect();
    // `Command` would call `execvp`, which gives a file that it cannot run to a shell.
    let become_program = move || {
        // SAFETY: `argv` ends with a null, and `words` lives until after the `spawn` below.
        unsafe { nix::libc::execv(path.as_ptr(), argv.as_ptr().cast()) };
        Err(io::Error::last_os_error())
    };
    // SAFETY: the closure makes one system call. It takes no lock and allocates nothing.
    unsafe { command.pre_exec(become_program) }.spawn()
}

fn wait_for(mut program: Child) -> io::Result<Ending> {
    use std::os::unix::process::ExitStatusExt as _;

    let status = program.wait()?;
    let used = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let micros = (used.user_time() + used.system_time()).num_microseconds();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let time = Duration::from_micros(micros as u64);
    let memory = used.max_rss() as u64 * unit;
    let usage = Usage { time, memory, ..Usage::default() };
    Ok(match status.signal() {
        Some(signal) => Ending::Killed(signal, usage),
        None => Ending::Exited(status.code().unwrap_or(1), usage),
    })
}

//! Runs programs, holds each to its limits, and leaves nothing of them behind.

use std::io::Read;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use dungeon_host::error::Error;
use dungeon_host::interrupt;
use dungeon_host::output::private;
use tempfile::TempDir;

use super::system::{Process, Started};
use super::{Exit, Job, LimitExceeded, Limits, Run, Usage, disk};
use crate::lock::lock;

/// A program can allocate some tens of MiB in this time, and no more above its limit.
const POLL: Duration = Duration::from_millis(10);
/// A longer pause between two polls means that the judge itself was stopped, as by Ctrl-Z.
const LONGEST_POLL: Duration = Duration::from_millis(200);
/// This much is kept at each end. A compiler's first errors come first, and a crash comes last.
const STDERR_KEPT: usize = 48 * 1024;
/// The pipes get this long to close after a kill. They stay open only if a process has escaped.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

/// Owns this process's children, so make only one. Threads can share it.
pub struct Supervisor {
    /// The `dungeon` program, which starts the others.
    own_path: PathBuf,
    running: Arc<Mutex<Running>>,
    /// Nobody else can read this folder, and it is removed after a signal too.
    scratch: TempDir,
}

type Running = Vec<Arc<Process>>;

impl Supervisor {
    pub fn new(own_path: PathBuf) -> Result<Self, Error> {
        let running = Arc::new(Mutex::new(Running::new()));
        let scratch = tempfile::Builder::new().prefix("dungeon-").tempdir().map_err(no_folder)?;
        private::close_to_others(scratch.path()).map_err(no_folder)?;
        let (shared, scratch_path) = (Arc::clone(&running), scratch.path().to_owned());
        interrupt::before_the_end(move || {
            let running = lock(&shared);
            running.iter().for_each(|process| process.kill());
            let _ = std::fs::remove_dir_all(scratch_path);
            // The list stays locked, so that nothing else starts and no killed program gets a verdict.
            std::mem::forget(running);
        })
        .map_err(|error| Error::of("cannot catch signals", error))?;
        Ok(Self { own_path, running, scratch })
    }

    pub fn temporary_folder(&self) -> Result<TempDir, Error> {
        // After a signal this waits for ever, and so adds nothing to the folder that is removed.
        let _running = lock(&self.running);
        TempDir::with_prefix_in(disk::FOLDER_PREFIX, &self.scratch).map_err(no_folder)
    }

    pub fn run(&self, job: Job<'_>) -> Result<Run, Error> {
        let Job { program, limits, most_output, .. } = job;
        let cannot_start =
            |error| Error::Usage(format!("cannot start {}: {error}", program.path.display()));
        let fresh = self.temporary_folder()?;
        let has_filled_it = || disk::used_by(fresh.path()) >= limits.files;
        let mut running = lock(&self.running);
        let Started { process, stdout, stderr } =
            Process::start(&self.own_path, job, fresh.path()).map_err(cannot_start)?;
        let process = Arc::new(process);
        running.push(Arc::clone(&process));
        drop(running);

        let stdout = in_background(move || read_head(stdout, most_output + 1));
        let stderr = in_background(move || read_ends(stderr));
        let waited_for = Arc::clone(&process);
        let ended = in_background(move || waited_for.wait());
        let is_too_long = |output: &Vec<u8>| output.len() > most_output;
        let (mut peak, mut output) = (Usage::default(), None);
        let (mut waited, mut last_poll) = (Duration::ZERO, Instant::now());
        let exit = loop {
            if let Ok(ended) = ended.recv_timeout(POLL) {
                // The system's own count includes what happened between two polls.
                break ended.map(|(exit, usage)| {
                    peak = peak.max(usage);
                    limits.exceeded_by(peak).map_or(exit, Exit::Exceeded)
                });
            }
            let now = process.usage();
            let is_waiting = !now.is_busy && now.time <= peak.time;
            let is_in_overtime = peak.time > limits.time;
            peak = peak.max(now);
            // A program that is only slowed down by a busy machine is not waiting.
            let pause = std::mem::replace(&mut last_poll, Instant::now()).elapsed();
            waited += if is_waiting { pause.min(LONGEST_POLL) } else { Duration::ZERO };
            output = output.or_else(|| stdout.try_recv().ok());
            let exceeded = (Limits { time: limits.time_to_stop(), ..limits }.exceeded_by(peak))
                .or(output.as_ref().is_some_and(is_too_long).then_some(LimitExceeded::Output))
                .or(has_filled_it().then_some(LimitExceeded::Files))
                .or((waited > limits.waiting_time()).then_some(LimitExceeded::Waiting));
            if let Some(limit) = exceeded {
                break Ok(Exit::Exceeded(if is_in_overtime { LimitExceeded::Time } else { limit }));
            }
        };
        process.kill();
        lock(&self.running).retain(|other| !Arc::ptr_eq(other, &process));

        let exit = exit.map_err(cannot_start)?;
        let stdout = output.or_else(|| stdout.recv_timeout(TIME_TO_CLOSE).ok()).unwrap_or_default();
        let stderr = stderr.recv_timeout(TIME_TO_CLOSE).unwrap_or_default();
        let exit = if is_too_long(&stdout) { Exit::Exceeded(LimitExceeded::Output) } else { exit };
        // Python, Java and Node ignore the signal for a file that is too large.
        let exit = if has_filled_it() { Exit::Exceeded(LimitExceeded::Files) } else { exit };
        let is_own_doing = matches!(exit, Exit::Code(0) | Exit::Exceeded(LimitExceeded::Files));
        if !is_own_doing && disk::is_full(fresh.path()) {
            return Err(Error::Failed("the temporary disk is full".to_owned()));
        }
        Ok(Run { exit, time: peak.time, waited, memory: peak.memory, stdout, stderr })
    }
}

fn no_folder(error: std::io::Error) -> Error {
    Error::of("cannot make a temporary folder", error)
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || drop(sender.send(work())));
    receiver
}

fn read_head(pipe: impl Read, most: usize) -> Vec<u8> {
    let mut head = Vec::new();
    // What came before an error is all the output that there is.
    let _ = pipe.take(most as u64).read_to_end(&mut head);
    head
}

fn read_ends(mut pipe: impl Read) -> Vec<u8> {
    let mut kept = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(64 * 1024).read_to_end(&mut kept) {
        if kept.len() > 2 * STDERR_KEPT {
            kept.drain(STDERR_KEPT..kept.len() - STDERR_KEPT);
        }
    }
    kept
}

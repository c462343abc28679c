//! Runs programs, holds each to its limits, and leaves nothing of them behind.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use dungeon_host::error::Error;
use dungeon_host::interrupt;
use dungeon_host::output::private;
use tempfile::TempDir;

use super::system::{Process, Started};
use super::watch::{Pipes, Watch};
use super::{Exit, Job, LimitExceeded, Run, disk};
use crate::lock::lock;

/// A program can allocate some tens of MiB in this time, and no more above its limit.
const POLL: Duration = Duration::from_millis(10);
/// This much is kept at each end. A compiler's first errors come first, and a crash comes last.
const STDERR_KEPT: usize = 48 * 1024;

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
        let to_kill = Arc::clone(&running);
        let to_remove = scratch.path().to_owned();
        interrupt::before_the_end(move || clean_up(&to_kill, &to_remove))
            .map_err(|cause| Error::machine("cannot catch signals", cause))?;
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
        let (process, pipes) = self.start(job, fresh.path()).map_err(cannot_start)?;
        let mut watch = Watch::new(limits, most_output, fresh.path(), pipes);
        let exit = wait_for(&process, &mut watch);
        process.kill();
        lock(&self.running).retain(|other| !Arc::ptr_eq(other, &process));

        let run = watch.finish(exit.map_err(cannot_start)?);
        let is_own_doing = matches!(run.exit, Exit::Code(0) | Exit::Exceeded(LimitExceeded::Files));
        if !is_own_doing && let Err(cause) = disk::try_to_write_in(fresh.path()) {
            return Err(Error::machine("the temporary disk is full", cause));
        }
        Ok(run)
    }

    fn start(&self, job: Job<'_>, fresh: &Path) -> io::Result<(Arc<Process>, Pipes)> {
        let most_output = job.most_output;
        // The list is locked first, so that a signal cannot miss the new process.
        let mut running = lock(&self.running);
        let Started { process, stdout, stderr } = Process::start(&self.own_path, job, fresh)?;
        let process = Arc::new(process);
        running.push(Arc::clone(&process));
        drop(running);

        let stdout = in_background(move || read_head(stdout, most_output + 1));
        let stderr = in_background(move || read_ends(stderr));
        Ok((process, Pipes { stdout, stderr }))
    }
}

/// Returns when the program has ended, or has exceeded a limit. Fails if it could not be started.
fn wait_for(process: &Arc<Process>, watch: &mut Watch<'_>) -> io::Result<Exit> {
    let waited_for = Arc::clone(process);
    let ended = in_background(move || waited_for.wait());
    loop {
        if let Ok(ended) = ended.recv_timeout(POLL) {
            let (exit, total) = ended?;
            return Ok(watch.check_end(exit, total));
        }
        if let Some(limit) = watch.poll(process.usage()) {
            return Ok(Exit::Exceeded(limit));
        }
    }
}

/// This runs when a signal ends the judge.
fn clean_up(running: &Mutex<Running>, scratch: &Path) {
    let running = lock(running);
    for process in running.iter() {
        process.kill();
    }
    let _ = std::fs::remove_dir_all(scratch);
    // The list stays locked, so that nothing else starts and no killed program gets a verdict.
    std::mem::forget(running);
}

fn no_folder(cause: io::Error) -> Error {
    Error::machine("cannot make a temporary folder", cause)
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

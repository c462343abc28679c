//! Runs the program once, holds it to its limits, and leaves nothing of it behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};
use wait4::Wait4 as _;

use super::launch::Program;
use super::process_tree::{ProcessTree, Usage};
use crate::failure::Failure;

/// A program can take some tens of MiB in this time, which is all that it gets above its limit.
const POLL: Duration = Duration::from_millis(10);
const MOST_PROCESSES: usize = 64;
const STDERR_KEPT: usize = 2048;
/// For the pipes to close once all is killed. They stay open only if a process got away.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of the processor.
    pub time: Duration,
    /// Resident, in bytes.
    pub memory: u64,
}

impl Limits {
    /// By the clock. Generous, so that a busy machine does not fail a good program.
    fn patience(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }

    fn passed_by(self, usage: &Usage) -> Option<Excess> {
        (usage.processes > MOST_PROCESSES)
            .then_some(Excess::Processes)
            .or((usage.memory > self.memory).then_some(Excess::Memory))
            .or((usage.time > self.time).then_some(Excess::Time))
    }
}

/// What a program took too much of.
#[derive(Clone, Copy)]
pub enum Excess {
    Time,
    Waiting,
    Memory,
    Output,
    Processes,
}

pub struct Run {
    pub status: ExitStatus,
    pub excess: Option<Excess>,
    pub time: Duration,
    pub memory: u64,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub struct Runner {
    program: Program,
    limits: Limits,
    tree: ProcessTree,
    /// While no program runs, a signal ends the judge at once.
    idle: Arc<AtomicBool>,
    /// While one runs, the signal waits here until the program is killed.
    signal: Arc<AtomicUsize>,
}

impl Runner {
    pub fn new(command: &[OsString], limits: Limits) -> Result<Self, Failure> {
        let program = Program::find(command)?;
        let (idle, signal) = (Arc::new(AtomicBool::new(true)), Arc::new(AtomicUsize::new(0)));
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            flag::register_conditional_default(number, Arc::clone(&idle))
                .and_then(|_| flag::register_usize(number, Arc::clone(&signal), number as usize))
                .map_err(|error| Failure::of("cannot catch signals", error))?;
        }
        Ok(Self { program, limits, tree: ProcessTree::new(), idle, signal })
    }

    pub fn explain(&self, excess: Excess) -> String {
        let Limits { time, memory } = self.limits;
        match excess {
            Excess::Time => format!("it used more than {time:?} of processor time"),
            Excess::Waiting => format!("it had not ended after {:?}", self.limits.patience()),
            Excess::Memory => format!("it used more than {} MiB of memory", memory >> 20),
            Excess::Output => "it printed far more than the answers take".to_owned(),
            Excess::Processes => format!("it ran more than {MOST_PROCESSES} processes at once"),
        }
    }

    pub fn run(&mut self, input: File, most_output: usize) -> Result<Run, Failure> {
        self.idle.store(false, Ordering::SeqCst);
        let run = self.supervise(input, most_output);
        self.idle.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.signal.load(Ordering::SeqCst) {
            // Dying of the signal, and not with an exit code, stops a shell's loop too.
            let _ = low_level::emulate_default_handler(signal as i32);
        }
        run
    }

    fn supervise(&mut self, input: File, most_output: usize) -> Result<Run, Failure> {
        let mut child = self.program.start(input, self.limits.time)?;
        let (leader, began) = (child.id(), Instant::now());
        let stdout = child.stdout.take().expect("it is piped");
        let stderr = child.stderr.take().expect("it is piped");
        let stdout = in_background(move || read_head(stdout, most_output + 1));
        let stderr = in_background(move || read_tail(stderr));
        let exit = in_background(move || child.wait4());

        let (mut peak, mut output, mut excess) = (Usage::default(), None, None);
        let mut ended = exit.recv_timeout(POLL).ok();
        let is_flood = |output: &Vec<u8>| output.len() > most_output;
        while ended.is_none() && excess.is_none() && self.signal.load(Ordering::SeqCst) == 0 {
            let now = self.tree.usage(leader);
            peak =
                Usage { time: peak.time.max(now.time), memory: peak.memory.max(now.memory), ..now };
            output = output.or_else(|| stdout.try_recv().ok());
            excess = (self.limits.passed_by(&peak))
                .or(output.as_ref().is_some_and(is_flood).then_some(Excess::Output))
                .or((began.elapsed() > self.limits.patience()).then_some(Excess::Waiting));
            if excess.is_none() {
                ended = exit.recv_timeout(POLL).ok();
            }
        }
        self.tree.end(leader);

        let ended = ended.or_else(|| exit.recv_timeout(TIME_TO_CLOSE).ok());
        let ended = (ended.unwrap_or_else(|| Err(io::ErrorKind::TimedOut.into())))
            .map_err(|error| Failure::of("cannot wait for the program", error))?;
        // The kernel's count has what happened between two polls.
        peak.time = peak.time.max(ended.rusage.utime + ended.rusage.stime);
        peak.memory = peak.memory.max(ended.rusage.maxrss);
        let stdout = output.or_else(|| stdout.recv_timeout(TIME_TO_CLOSE).ok()).unwrap_or_default();
        let stderr = stderr.recv_timeout(TIME_TO_CLOSE).unwrap_or_default();
        let flood = is_flood(&stdout).then_some(Excess::Output);
        let excess = flood.or(excess).or(self.limits.passed_by(&peak));
        Ok(Run {
            status: ended.status,
            excess,
            time: peak.time,
            memory: peak.memory,
            stdout,
            stderr,
        })
    }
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

fn read_tail(mut pipe: impl Read) -> Vec<u8> {
    let mut tail = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(64 * 1024).read_to_end(&mut tail) {
        tail.drain(..tail.len().saturating_sub(STDERR_KEPT));
    }
    tail
}

//! What a run has used so far, and which limit that exceeds.

use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::{Exit, LimitExceeded, Limits, Run, Usage, disk};

/// A longer pause between two polls means that the judge itself was stopped, as by Ctrl-Z.
const LONGEST_POLL: Duration = Duration::from_millis(200);
/// The pipes get this long to close after a kill. They stay open only if a process has escaped.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

/// Each of these gives what was printed, once its pipe has closed or has given too much.
pub struct Pipes {
    pub stdout: Receiver<Vec<u8>>,
    pub stderr: Receiver<Vec<u8>>,
}

pub struct Watch<'a> {
    limits: Limits,
    most_output: usize,
    /// Where the program keeps its files.
    folder: &'a Path,
    pipes: Pipes,
    stdout: Option<Vec<u8>>,
    peak: Usage,
    waited: Duration,
    last_poll: Instant,
}

impl<'a> Watch<'a> {
    pub fn new(limits: Limits, most_output: usize, folder: &'a Path, pipes: Pipes) -> Self {
        Self {
            limits,
            most_output,
            folder,
            pipes,
            stdout: None,
            peak: Usage::default(),
            waited: Duration::ZERO,
            last_poll: Instant::now(),
        }
    }

    /// Takes what the program uses `now`. Gives the limit for which it has to be stopped.
    pub fn poll(&mut self, now: Usage) -> Option<LimitExceeded> {
        let was_in_overtime = self.peak.time > self.limits.time;
        // A program that is only slowed down by a busy machine is not waiting.
        if !now.is_busy && now.time <= self.peak.time {
            self.waited += self.last_poll.elapsed().min(LONGEST_POLL);
        }
        self.last_poll = Instant::now();
        self.peak = self.peak.max(now);
        if self.stdout.is_none() {
            self.stdout = self.pipes.stdout.try_recv().ok();
        }
        let limit = self.reason_to_stop()?;
        Some(if was_in_overtime { LimitExceeded::Time } else { limit })
    }

    fn reason_to_stop(&self) -> Option<LimitExceeded> {
        let with_overtime = Limits { time: self.limits.time_to_stop(), ..self.limits };
        if let Some(limit) = with_overtime.exceeded_by(self.peak) {
            Some(limit)
        } else if self.has_printed_too_much() {
            Some(LimitExceeded::Output)
        } else if self.has_filled_its_folder() {
            Some(LimitExceeded::Files)
        } else if self.waited > self.limits.waiting_time() {
            Some(LimitExceeded::Waiting)
        } else {
            None
        }
    }

    /// For a program that has ended by itself. The system's `total` includes what happened between
    /// two polls.
    pub fn check_end(&mut self, exit: Exit, total: Usage) -> Exit {
        self.peak = self.peak.max(total);
        self.limits.exceeded_by(self.peak).map_or(exit, Exit::Exceeded)
    }

    /// Collects the output, after the process has been killed.
    pub fn finish(mut self, mut exit: Exit) -> Run {
        if self.stdout.is_none() {
            self.stdout = self.pipes.stdout.recv_timeout(TIME_TO_CLOSE).ok();
        }
        let stderr = self.pipes.stderr.recv_timeout(TIME_TO_CLOSE).unwrap_or_default();
        // Python, Java and Node ignore the signal for a file that is too large.
        if self.has_filled_its_folder() {
            exit = Exit::Exceeded(LimitExceeded::Files);
        } else if self.has_printed_too_much() {
            exit = Exit::Exceeded(LimitExceeded::Output);
        }
        let Usage { time, memory, .. } = self.peak;
        let stdout = self.stdout.unwrap_or_default();
        Run { exit, time, waited: self.waited, memory, stdout, stderr }
    }

    fn has_printed_too_much(&self) -> bool {
        self.stdout.as_ref().is_some_and(|stdout| stdout.len() > self.most_output)
    }

    fn has_filled_its_folder(&self) -> bool {
        disk::used_by(self.folder) >= self.limits.files
    }
}

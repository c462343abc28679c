//! What a program may use, and the words for using too much.

use std::time::Duration;

use super::Usage;

const MOST_PROCESSES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The most processor time.
    pub time: Duration,
    /// A program may run on for this long after `time`, which shows how far above the limit it is.
    pub overtime: Duration,
    /// The most resident memory, in bytes.
    pub memory: u64,
    /// The bytes that its files must stay below.
    pub files: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitExceeded {
    Time,
    Waiting,
    Memory,
    Output,
    Files,
    Processes,
}

impl Limits {
    /// The limits of a solution. Its files get several times what any output of a test needs.
    pub const fn new(seconds: u64, memory_mib: u64) -> Self {
        Self {
            time: Duration::from_secs(seconds),
            overtime: Duration::ZERO,
            memory: memory_mib << 20,
            files: 16 << 20,
        }
    }

    /// With room for the files of a compiler.
    pub const fn for_building(self) -> Self {
        Self { files: 256 << 20, ..self }
    }

    /// The stack may take all of the memory, as on contest judges.
    pub fn stack(self) -> u64 {
        self.memory.clamp(8 << 20, 1 << 30)
    }

    /// The processor time after which a program is stopped.
    pub fn time_to_stop(self) -> Duration {
        self.time + self.overtime
    }

    /// The limit on the time that a program sleeps or waits.
    pub(super) fn waiting_time(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }

    pub(super) fn exceeded_by(self, usage: Usage) -> Option<LimitExceeded> {
        if usage.processes > MOST_PROCESSES {
            Some(LimitExceeded::Processes)
        } else if usage.memory > self.memory {
            Some(LimitExceeded::Memory)
        } else if usage.time > self.time {
            Some(LimitExceeded::Time)
        } else {
            None
        }
    }

    pub fn explain(self, limit: LimitExceeded) -> String {
        let Self { time, memory, files, .. } = self;
        match limit {
            LimitExceeded::Time => format!("it used more than {time:?} of processor time"),
            LimitExceeded::Waiting => {
                format!("it had not ended after {:?} of waiting", self.waiting_time())
            }
            LimitExceeded::Memory => format!("it used more than {} MiB of memory", memory >> 20),
            LimitExceeded::Output => "it printed far more than the answers need".to_owned(),
            LimitExceeded::Files => format!("it wrote {} MiB to files", files >> 20),
            LimitExceeded::Processes => {
                format!("it ran more than {MOST_PROCESSES} processes at once")
            }
        }
    }
}

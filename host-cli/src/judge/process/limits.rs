//! What a program may use, and the words for using too much.

use std::time::Duration;

use super::Usage;

const MOST_PROCESSES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// Of the processor.
    pub time: Duration,
    /// Resident, in bytes.
    pub memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitExceeded {
    Time,
    Waiting,
    Memory,
    Output,
    Processes,
}

impl Limits {
    /// The stack may take all of the memory, as on contest judges.
    pub fn stack(self) -> u64 {
        self.memory.clamp(8 << 20, 1 << 30)
    }

    /// The limit on the time that a program sleeps or waits.
    pub(super) fn waiting_time(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }

    pub(super) fn exceeded_by(self, usage: Usage) -> Option<LimitExceeded> {
        (usage.processes > MOST_PROCESSES)
            .then_some(LimitExceeded::Processes)
            .or((usage.memory > self.memory).then_some(LimitExceeded::Memory))
            .or((usage.time > self.time).then_some(LimitExceeded::Time))
    }

    pub fn explain(self, limit: LimitExceeded) -> String {
        let Self { time, memory } = self;
        match limit {
            LimitExceeded::Time => format!("it used more than {time:?} of processor time"),
            LimitExceeded::Waiting => {
                format!("it had not ended after {:?} of waiting", self.waiting_time())
            }
            LimitExceeded::Memory => format!("it used more than {} MiB of memory", memory >> 20),
            LimitExceeded::Output => "it printed far more than the answers need".to_owned(),
            LimitExceeded::Processes => {
                format!("it ran more than {MOST_PROCESSES} processes at once")
            }
        }
    }
}

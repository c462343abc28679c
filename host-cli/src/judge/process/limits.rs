//! What a program may use, and the words for using too much.

use std::time::Duration;

use super::Usage;

const MOST_PROCESSES: usize = 64;

#[derive(Clone, Copy)]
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
    /// The limit by the clock. It is generous, so that a busy machine does not fail a program.
    pub(super) fn clock_time(self) -> Duration {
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
            LimitExceeded::Waiting => format!("it had not ended after {:?}", self.clock_time()),
            LimitExceeded::Memory => format!("it used more than {} MiB of memory", memory >> 20),
            LimitExceeded::Output => "it printed far more than the answers need".to_owned(),
            LimitExceeded::Processes => {
                format!("it ran more than {MOST_PROCESSES} processes at once")
            }
        }
    }
}

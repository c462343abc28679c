//! How much may be spent on explaining a failure.
//!
//! The clock is not used, so a busy computer takes longer but finds the same. A short run has a
//! fixed cost, so for most programs the budget is simply a number of runs.

use std::cell::Cell;
use std::time::Duration;

use dungeon_host::error::Error;

use crate::runner::Runner;
use crate::test::Test;
use crate::verdict::TestResult;

#[derive(Default)]
pub struct Budget {
    left: Cell<Duration>,
}

impl Budget {
    pub fn new(time: Duration) -> Self {
        Self { left: Cell::new(time) }
    }

    pub fn is_spent(&self) -> bool {
        self.left.get().is_zero()
    }

    /// `None` if nothing is left for this run.
    pub fn run(&self, runner: &Runner<'_>, test: &Test) -> Result<Option<TestResult>, Error> {
        if self.is_spent() {
            return Ok(None);
        }
        let result = runner.run(test)?;
        let cost = runner.short_run().max(result.time + result.waited);
        self.left.set(self.left.get().saturating_sub(cost));
        Ok(Some(result))
    }
}

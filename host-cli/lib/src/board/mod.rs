//! A board solves a case, and the host checks the answer.

mod link;
pub mod ports;
mod serial;

use dungeon_core::{Outcome, protocol};
pub use link::Link;
use link::Trouble;

use crate::dungeon::map::Map;

const MOST_RETRIES: usize = 2;

/// What the caller can show while it waits.
pub enum Status<'a> {
    PercentSent(usize),
    /// The last attempt had this problem.
    Retrying(&'a str),
}

impl Link {
    /// Sends the case, and fails unless the board gives this `outcome` and this `route`.
    pub fn check_case(
        &mut self,
        map: &Map,
        outcome: Outcome,
        route: Option<&str>,
        mut observe: impl FnMut(Status<'_>),
    ) -> Result<(), String> {
        let mut retries = 0;
        loop {
            let progress = |percent| observe(Status::PercentSent(percent));
            let problem = match self.attempt(map, outcome, route, progress) {
                Ok(()) => return Ok(()),
                Err(Trouble::Temporary(problem)) if retries < MOST_RETRIES => problem,
                Err(Trouble::Temporary(problem) | Trouble::Permanent(problem)) => {
                    return Err(problem);
                }
            };
            retries += 1;
            self.sync().map_err(|next| format!("{problem}, and then: {next}"))?;
            observe(Status::Retrying(&problem));
        }
    }

    fn attempt(
        &mut self,
        map: &Map,
        outcome: Outcome,
        route: Option<&str>,
        progress: impl FnMut(usize),
    ) -> Result<(), Trouble> {
        // Nothing follows the last row: a board that is busy solving should get no bytes.
        let text = map.text();
        self.send(&text.as_bytes()[..text.len() - 1], progress)?;
        self.expect(&["Escaped in ", "Trapped!"], &outcome.to_string())?;
        if let Some(route) = route {
            self.send(&[protocol::ASK_ROUTE], |_| {})?;
            self.expect(&[protocol::ROUTE], &format!("{}{route}", protocol::ROUTE))?;
        }
        Ok(())
    }
}

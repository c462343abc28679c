//! A board solves a case, and the host checks the answer.
//!
//! The host sends one case in clean form, and waits for the line that it has worked out itself.
//! What it does about any other reply depends on what may be at fault:
//!
//! - A real board hangs on a cable, which can lose bytes. So [`Link`] makes several *attempts*, and
//!   *syncs* before each: it sends Ctrl-C until the board says `Ready`.
//! - An emulator has no cable. So for [`EmulatedLink`], the first such reply is a [`Fault`].
//!
//! `ports` finds a board's port, and `serial` gives each read and write of it a deadline.

mod emulated;
mod link;
pub mod ports;
mod serial;

use dungeon_core::{Outcome, protocol};
pub use emulated::{EmulatedLink, Fault};
pub use link::Link;
use link::Trouble;

use crate::dungeon::map::Map;

const MOST_RETRIES: usize = 2;

/// How the lines begin that answer a case.
const ANSWERS: &[&str] = &["Escaped in ", "Trapped!"];

/// What is sent to the board, and what it has to reply.
pub struct Exchange {
    request: Vec<u8>,
    reply: String,
    /// A line that begins in one of these ways is the reply, right or wrong.
    beginnings: &'static [&'static str],
}

impl Exchange {
    /// The case with its `outcome`, and then the question for its `route`, if one is given.
    pub fn all_of_case(map: &Map, outcome: Outcome, route: Option<&str>) -> Vec<Self> {
        // Nothing follows the last row: a board that is busy solving should get no bytes.
        let mut request = map.text().into_bytes();
        request.pop();
        let mut exchanges = vec![Self { request, reply: outcome.to_string(), beginnings: ANSWERS }];
        if let Some(route) = route {
            exchanges.push(Self {
                request: vec![protocol::ASK_ROUTE],
                reply: format!("{}{route}", protocol::ROUTE),
                beginnings: &[protocol::ROUTE],
            });
        }
        exchanges
    }
}

/// What the caller can show while it waits.
pub enum Status<'a> {
    PercentSent(usize),
    /// The last attempt had this problem.
    Retrying(&'a str),
}

impl Link {
    /// Fails unless the board gives the right replies in one of its attempts.
    pub fn check_case(
        &mut self,
        exchanges: &[Exchange],
        mut observe: impl FnMut(Status<'_>),
    ) -> Result<(), String> {
        let mut retries = 0;
        loop {
            let progress = |percent| observe(Status::PercentSent(percent));
            let problem = match self.attempt(exchanges, progress) {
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
        exchanges: &[Exchange],
        mut progress: impl FnMut(usize),
    ) -> Result<(), Trouble> {
        for Exchange { request, reply, beginnings } in exchanges {
            self.send(request, &mut progress)?;
            self.expect(beginnings, reply)?;
        }
        Ok(())
    }
}

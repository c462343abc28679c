//! The link to an emulated board. No byte is lost on the way, so nothing is sent twice.

use std::time::Instant;

use dungeon_core::{Size, protocol};

use super::link::{Link, Trouble, capacity_in};
use super::{ANSWERS, Exchange};

/// Why the check has failed.
pub enum Fault {
    /// The firmware has not replied in time.
    Silence,
    /// The firmware has given a wrong reply, which this text describes.
    Wrong(String),
    /// The port to the emulator has failed. The firmware may be right.
    Port(String),
}

impl From<Trouble> for Fault {
    fn from(trouble: Trouble) -> Self {
        let (Trouble::Temporary(problem) | Trouble::Permanent(problem)) = trouble;
        Self::Port(problem)
    }
}

pub struct EmulatedLink {
    link: Link,
}

impl EmulatedLink {
    /// The firmware must have booted, and its first `Ready` must have been read.
    pub fn new(link: Link) -> Self {
        Self { link }
    }

    /// Sends one Ctrl-C, and gives the capacity in its reply.
    pub fn greet(&mut self) -> Result<Size, Fault> {
        let line = self.ask(&[protocol::RESTART])?;
        let unasked = || format!("the firmware says \"{line}\", but it has no case to answer");
        capacity_in(&line).ok_or_else(|| Fault::Wrong(unasked()))
    }

    pub fn check_case(&mut self, exchanges: &[Exchange]) -> Result<(), Fault> {
        for Exchange { request, reply, .. } in exchanges {
            let line = self.ask(request)?;
            if capacity_in(&line).is_some() {
                let problem =
                    "the firmware has started again, and says `Ready` in place of a reply";
                return Err(Fault::Wrong(problem.to_owned()));
            }
            if line != *reply {
                let problem = format!("the firmware says \"{line}\", but \"{reply}\" is right");
                return Err(Fault::Wrong(problem));
            }
        }
        Ok(())
    }

    /// Gives the next line of the protocol. Other lines are ignored, and win no time.
    fn ask(&mut self, request: &[u8]) -> Result<String, Fault> {
        self.link.send(request, |_| {})?;
        let deadline = Instant::now() + self.link.timeout;
        while let Some(line) = self.link.read_line(deadline)? {
            if is_of_the_protocol(&line) {
                return Ok(line);
            }
        }
        Err(Fault::Silence)
    }
}

fn is_of_the_protocol(line: &str) -> bool {
    let mut beginnings = ANSWERS.iter().chain(&[protocol::ROUTE, protocol::ERROR]);
    beginnings.any(|beginning| line.starts_with(beginning)) || capacity_in(line).is_some()
}

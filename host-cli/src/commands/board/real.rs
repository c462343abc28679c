//! A board on a cable. The user sees how far a case is sent, and each new attempt.

use dungeon_core::Size;
use dungeon_host::board::{Exchange, Link, Status};
use dungeon_host::error::Error;
use dungeon_host::terminal::progress::Progress;
use dungeon_host::terminal::tell;

use super::Board;

pub struct RealBoard {
    pub link: Link,
    pub port: String,
}

impl Board for RealBoard {
    fn greet(&mut self) -> Result<Size, Error> {
        self.link.sync().map_err(|problem| Error::Board { port: self.port.clone(), problem })
    }

    fn check(&mut self, number: u64, file: &str, exchanges: &[Exchange]) -> Result<(), Error> {
        let port = &self.port;
        let case = format!("case {number} of {file}");
        let mut progress = Progress::new(&format!("case {number}"));
        let show = |status: Status<'_>| match status {
            Status::PercentSent(percent) => {
                progress.show(&format!("case {number}: {percent}% sent"));
            }
            Status::Retrying(problem) => {
                progress.show("");
                tell(&format!("{port}: {case}: {problem}; sending it again"));
            }
        };
        let checked = self.link.check_case(exchanges, show);
        checked.map_err(|problem| Error::Board {
            port: port.clone(),
            problem: format!("{case}: {problem}"),
        })
    }
}

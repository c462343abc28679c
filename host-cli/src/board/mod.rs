//! The host's end of the serial protocol: a board solves a case, and the host checks the answer.

mod link;

use dungeon_core::{Outcome, protocol};
pub use link::Link;

use crate::dungeon::map::Map;
use crate::dungeon::solve::OwnedRoute;

impl Link {
    /// Sends the case, and fails unless the board gives this `outcome` and this `route`.
    /// `progress` gets the percentage that has been sent.
    pub fn check_case(
        &mut self,
        map: &Map,
        outcome: Outcome,
        route: Option<&OwnedRoute>,
        progress: impl FnMut(usize),
    ) -> Result<(), String> {
        // Nothing follows the last row: a board that is busy solving should get no bytes.
        let text = map.text();
        self.send(&text.as_bytes()[..text.len() - 1], progress)?;
        self.expect(&["Escaped in ", "Trapped!"], &outcome.to_string())?;
        if let Some(route) = route {
            self.send(&[protocol::ASK_ROUTE], |_| {})?;
            self.expect(&[protocol::ROUTE], &format!("{}{}", protocol::ROUTE, route.text))?;
        }
        Ok(())
    }
}

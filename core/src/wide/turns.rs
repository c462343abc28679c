//! What the two phases of a search agree on.
//!
//! The search spreads from both ends, and the ends take *turns*. A turn is one layer of one end:
//!
//! ```text
//! turn       0      1      2      3      4      5
//! end      start   exit  start   exit  start   exit
//! distance   0      0      1      1      2      2
//! ```
//!
//! So turn `t + 2` is made from turn `t`. If turns `t` and `t + 1` are the first to share a cell,
//! their distances add up to `t`, and that is the answer. If a turn is empty, its end has no way out.

use core::ops::ControlFlow;

use crate::storage::Ends;
use crate::{GridError, Outcome, Position};

/// A turn either ends the search with its outcome, or lets it continue. `?` passes an outcome on.
pub(super) type Flow<T = ()> = ControlFlow<Outcome, T>;

#[derive(Clone, Copy)]
pub(super) struct BothEnds {
    pub(super) start: Position,
    pub(super) exit: Position,
}

impl BothEnds {
    #[inline]
    pub(super) fn of(ends: &Ends) -> Result<Self, GridError> {
        let start = ends.start.ok_or(GridError::NoStart)?;
        let exit = ends.exit.ok_or(GridError::NoExit)?;
        Ok(Self { start, exit })
    }

    #[inline(always)]
    pub(super) const fn of_turn(&self, turn: u32) -> Position {
        if turn.is_multiple_of(2) { self.start } else { self.exit }
    }

    /// No route is shorter than this.
    #[inline(always)]
    pub(super) const fn straight_distance(&self) -> u32 {
        self.start.straight_distance(self.exit) as u32
    }
}

//! The state of a search, which can pause after any slot. `layers` does the work on the cells.
//!
//! A search spreads from the exits, one layer of cells at a time, until it reaches `from`, the cell
//! that the caller asks about. Each cell that it reaches gets a label, which shows the way back. The
//! cells have the colours of a chessboard, and are stored and queued in groups that are called slots.
//!
//! # The stages
//!
//! ```text
//! None
//!  │ a search is started
//!  ▼
//! Clearing ◀──────────────────────────┐
//!  │ the old labels are gone          │ another round is needed, or a block has
//!  ▼                                  │ spoiled labels that are not in use yet
//! Expanding ──────────────────────────┘
//!  │ the last round is over
//!  ▼
//! Ended
//!  │ a step gives the outcome
//!  ▼
//! Reported
//! ```
//!
//! From any stage, a change by `set` leads to `None`, and a new search to `Clearing`. A block on a
//! cell whose label is in use leads to `Blocked`.
//!
//! # The rounds
//!
//! A round clears the labels, and then expands layer after layer from the exits. It is over when it
//! has reached `from`, or has no cell left to go to. A layer must have one colour, so a round can only
//! begin at the exits of one colour. If all the exits have the same colour, one round is the search.
//!
//! Otherwise the colours compete, and the labels of the nearer one have to be the last that are
//! written. One rule does that: after a round, the other colour gets a round if it may be nearer.
//! In this example, the even exits are 7 minutes from `from`, and the odd ones 10:
//!
//! | round | colour | it finds | the other colour takes at least | so |
//! |-------|--------|----------|---------------------------------|----|
//! | 1     | even   | 7        | 0, for all that is known        | Odd may be nearer, and gets a round. |
//! | 2     | odd    | 10       | 7                               | Even is nearer, but its labels are gone. |
//! | 3     | even   | 7        | 10                              | The search has ended. |
//!
//! If the odd exits took 4 minutes, the search would end after the second round.

use super::layout::{Colour, Spot};
use crate::{Outcome, Position, Word};

/// The minutes to an exit that cannot be reached, or has not been reached yet.
pub(super) const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// There is no search, and the labels mean nothing.
    None,
    /// The labels of the last search or round are being removed.
    Clearing,
    /// The cells get their labels, layer by layer.
    Expanding,
    /// The outcome is known, but the caller has not been given it yet.
    Ended,
    Reported,
    /// A cell with a label has become rock. The other labels are still good, but not the minutes.
    Blocked,
}

/// All that a search has to remember between two steps, apart from its exits, queue and labels.
#[derive(Clone, Copy)]
pub(super) struct Search<W> {
    pub(super) stage: Stage,
    /// Whether a round goes on after it has reached `from`, until every cell has its label.
    pub(super) is_full: bool,
    /// The colour of the exits at which the current round begins.
    pub(super) colour: Colour,
    pub(super) has_both_colours: bool,
    /// While clearing: the slots below this index still have their old labels.
    pub(super) slots_to_clear: usize,
    /// While expanding: this many slots at the front of the queue belong to the current layer.
    pub(super) slots_to_expand: usize,
    /// The distance of the cells that are getting their labels now.
    pub(super) distance: u32,
    /// The distance of `from` in the current round.
    pub(super) minutes: u32,
    /// A lower bound for the minutes from `from` to any exit of the other colour. New rock only
    /// makes routes longer, so it stays one.
    least_for_other_colour: u32,
    /// The cell `from`. It is looked at after every layer, so its bit is kept ready.
    pub(super) from_slot: usize,
    pub(super) from_bit: W,
}

impl<W: Word> Search<W> {
    /// This is all zeros, as `FixedDungeon::new` promises.
    pub(super) const NONE: Self = Self {
        stage: Stage::None,
        is_full: false,
        colour: Colour::Even,
        has_both_colours: false,
        slots_to_clear: 0,
        slots_to_expand: 0,
        distance: 0,
        minutes: 0,
        least_for_other_colour: 0,
        from_slot: 0,
        from_bit: W::ZERO,
    };

    /// Begins a search with one exit. `slots_in_use` says how many slots each round has to clear.
    pub(super) fn begin(&mut self, from: Spot, exit: Position, is_full: bool, slots_in_use: usize) {
        self.from_slot = from.slot;
        self.from_bit = from.bit();
        self.is_full = is_full;
        self.colour = Colour::of(exit);
        self.has_both_colours = false;
        self.least_for_other_colour = NEVER;
        self.begin_round(slots_in_use);
    }

    /// Tells a search that has just begun of one more exit.
    pub(super) fn add_exit(&mut self, exit: Position) {
        if Colour::of(exit) != self.colour {
            self.has_both_colours = true;
            self.least_for_other_colour = 0;
        }
    }

    fn begin_round(&mut self, slots_in_use: usize) {
        self.stage = Stage::Clearing;
        self.slots_to_clear = slots_in_use;
    }

    /// Ends the search, unless the other colour may be nearer.
    pub(super) fn end_round(&mut self, slots_in_use: usize) {
        if self.minutes <= self.least_for_other_colour {
            self.stage = Stage::Ended;
            return;
        }
        // The colours change places, so this round's minutes are now the bound for the other one.
        self.least_for_other_colour = self.minutes;
        self.colour = self.colour.other();
        self.begin_round(slots_in_use);
    }

    /// Whether the caller may follow the labels, because no later round will replace them.
    pub(super) fn has_plan(&self) -> bool {
        match self.stage {
            Stage::None | Stage::Clearing => false,
            Stage::Expanding => self.least_for_other_colour == NEVER,
            Stage::Ended | Stage::Reported | Stage::Blocked => true,
        }
    }

    /// A cell with a label has become rock.
    pub(super) fn lose_label(&mut self, slots_in_use: usize) {
        if self.has_plan() {
            self.stage = Stage::Blocked;
        } else if self.stage == Stage::Expanding {
            // Nobody can have used these labels yet, so the round simply begins again.
            self.begin_round(slots_in_use);
        }
    }

    pub(super) fn from(&self) -> Spot {
        Spot { slot: self.from_slot, column: self.from_bit.first_column() }
    }

    /// This is true once the search has ended.
    pub(super) fn outcome(&self) -> Outcome {
        if self.minutes == NEVER { Outcome::Trapped } else { Outcome::Escaped(self.minutes) }
    }
}

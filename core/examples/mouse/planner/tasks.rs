//! The planning, cut into tasks that each take little time.
//!
//! ```text
//!     ┌──────────────── the mouse has moved ─────────────────┐
//!     ▼                                                      │
//!   Look ─── with a plan ───▶ Choose ────▶ Measure ────▶ Drive        in `follow`
//!     │                        │  ▲
//!     │ with none              │  └─────────────────────────────┐
//!     │                        ▼ the trail ends                 │
//!     ├◀──────────────────── Review ──────────┐                 │     in `plan`
//!     ▼                                       ▼                 │
//!   StartCheck ─▶ FindBestRoute ─▶ Check ─▶ StartSearch ─▶ Search
//! ```
//!
//! `Review` can also end in `Finished`, and either search in `NoWay`. A fast run that has lost its
//! plan goes from `Look` to `Review`. At home, `Check` can lead straight to `Choose`.

use dungeon_core::Word;

use super::map::Progress;
use super::{Action, Move, Phase, Place, Planner};

/// One step follows a trail for this many squares. The tests count its instructions.
pub const SQUARES_PER_STEP: usize = 4;

/// What the next step does.
#[derive(Clone, Copy)]
// This makes the first variant zero, as `Planner::new` promises.
#[repr(u8)]
pub enum Task {
    NoWay,
    Finished,
    /// Wait until all four sides of the mouse's square are seen. No other task runs before that.
    Look {
        has_plan: bool,
    },
    /// Find the first square of the next move.
    Choose,
    /// Make this move longer, for as long as the trail goes straight on and is seen.
    Measure(Move),
    Drive(Move),
    /// The mouse has arrived, or a new wall is in its way. Decide how much to plan again.
    Review,
    StartCheck,
    FindBestRoute,
    /// Collect the unseen sides of the best route, from this place on.
    Check(Place),
    StartSearch,
    /// Find the way to where the phase leads.
    Search,
}

impl Task {
    /// Whether the trails of the last search lead to where the phase leads.
    pub fn has_plan(self) -> bool {
        match self {
            Self::Look { has_plan } => has_plan,
            Self::Choose | Self::Measure(_) | Self::Drive(_) | Self::Review => true,
            Self::StartCheck | Self::FindBestRoute | Self::Check(_) => false,
            Self::StartSearch | Self::Search | Self::NoWay | Self::Finished => false,
        }
    }
}

impl<W: Word, const CELLS: usize, const SLOTS: usize> Planner<W, CELLS, SLOTS> {
    /// Plans a little, and says what the mouse should do.
    pub fn step(&mut self) -> Action {
        self.task = match self.task {
            Task::NoWay => return Action::NoWay,
            Task::Finished => return Action::Finished,
            Task::Drive(next_move) => return Action::Drive(next_move),
            Task::Look { has_plan } => match self.how_to_look() {
                Some(action) => return action,
                None if has_plan => Task::Choose,
                None if self.phase == Phase::Running => self.review(),
                None => Task::StartCheck,
            },
            Task::Choose => self.choose(),
            Task::Measure(so_far) => self.measure(so_far),
            Task::Review => self.review(),
            Task::StartCheck => self.start_check(),
            Task::FindBestRoute => self.search_and_then(Task::Check(Place::HOME)),
            Task::Check(place) => self.check(place),
            Task::StartSearch => self.start_search(),
            Task::Search => self.search_and_then(Task::Choose),
        };
        Action::Think
    }

    fn search_and_then(&mut self, next_task: Task) -> Task {
        match self.map.step_search() {
            Progress::Searching => self.task,
            Progress::Found => next_task,
            Progress::NoWay => Task::NoWay,
        }
    }
}

//! The tasks that turn the *trail* of the last search into moves.
//!
//! A new wall is always next to the mouse, and a trail never comes back to a square. So a new wall
//! can only break a trail at its first move, and until that happens there is no need to search.

use dungeon_core::Word;

use super::tasks::{SQUARES_PER_STEP, Task};
use super::{Action, Move, Phase, Place, Planner, Side, Turn};

impl<W: Word, const CELLS: usize, const SLOTS: usize> Planner<W, CELLS, SLOTS> {
    /// Gives `None` if the mouse has seen all the sides of its square.
    pub(super) fn how_to_look(&self) -> Option<Action> {
        let Place { square, heading } = self.place;
        let is_unseen = |turn| self.map.is_unseen(square, heading.turned(turn));
        if is_unseen(Turn::None) || is_unseen(Turn::Left) || is_unseen(Turn::Right) {
            return Some(Action::Look);
        }
        // No sensor looks back. That side is usually the way in, but the caller can change it.
        let turn_round = Move { turn: Turn::Back, squares: 0 };
        is_unseen(Turn::Back).then_some(Action::Drive(turn_round))
    }

    pub(super) fn choose(&self) -> Task {
        let mut place = self.place;
        if self.phase == Phase::Running && self.is_at_home() {
            // The heading picks among equally short routes, and this one gave the proved route.
            place = Place::HOME;
        }
        let Some(next) = self.map.next_on_trail(place) else { return Task::Review };
        let turn = self.place.heading.turn_to(next.heading);
        Task::Measure(Move { turn, squares: 1 })
    }

    pub(super) fn measure(&self, mut so_far: Move) -> Task {
        for _ in 0..SQUARES_PER_STEP {
            if !self.goes_straight_on(self.place.after(so_far)) {
                return Task::Drive(so_far);
            }
            so_far.squares += 1;
        }
        Task::Measure(so_far)
    }

    fn goes_straight_on(&self, place: Place) -> bool {
        if self.map.side(place.square, place.heading) != Side::Open {
            return false;
        }
        self.map.next_on_trail(place).is_some_and(|next| next.heading == place.heading)
    }
}

//! The tasks that make a plan.
//!
//! A *check* finds the best route, and walks along it to see which of its sides are unseen. That
//! decides the phase. A second search then finds the way to where the phase leads. Checks take the
//! most time, so `review` leaves them out where it can.

use dungeon_core::Word;
use heapless::Vec;

use super::tasks::{SQUARES_PER_STEP, Task};
use super::{MOST_TO_VISIT, Phase, Place, Planner, Side, Square};

impl<W: Word, const CELLS: usize, const SLOTS: usize> Planner<W, CELLS, SLOTS> {
    pub(super) fn review(&mut self) -> Task {
        match self.phase {
            Phase::ToTheGoal if self.is_in_goal() => {
                self.phase = Phase::Proving;
                Task::StartCheck
            }
            Phase::ToTheGoal => Task::StartSearch,
            Phase::Proving => self.review_best_route(),
            Phase::Running if self.is_in_goal() => Task::Finished,
            Phase::Running if !self.is_at_home() => Task::StartSearch,
            Phase::GoingHome | Phase::Running => Task::StartCheck,
        }
    }

    /// New walls only make other routes longer. So until the mouse finds a wall on the best route,
    /// that stays the best, and the mouse can go on to the rest of its unseen sides.
    fn review_best_route(&self) -> Task {
        let mut next_task = Task::StartCheck;
        for place in &self.to_visit {
            match self.map.side(place.square, place.behind()) {
                Side::Wall => return Task::StartCheck,
                Side::Unseen => next_task = Task::StartSearch,
                Side::Open => {}
            }
        }
        next_task
    }

    pub(super) fn start_check(&mut self) -> Task {
        self.to_visit.clear();
        let started = self.map.start_search(Square::HOME, &self.goal);
        if started.is_ok() { Task::FindBestRoute } else { Task::NoWay }
    }

    pub(super) fn check(&mut self, mut place: Place) -> Task {
        for _ in 0..SQUARES_PER_STEP {
            let Some(next) = self.map.next_on_trail(place) else { return self.end_check() };
            if self.map.is_unseen(place.square, next.heading) {
                self.add_to_visit(next);
            }
            place = next;
        }
        Task::Check(place)
    }

    fn add_to_visit(&mut self, place: Place) {
        if self.to_visit.is_full() {
            self.to_visit.pop_front();
        }
        // There is room now.
        let _ = self.to_visit.push_back(place);
    }

    fn end_check(&mut self) -> Task {
        let is_proved = self.to_visit.is_empty();
        if is_proved && self.is_at_home() {
            self.phase = Phase::Running;
        } else if is_proved {
            self.phase = Phase::GoingHome;
        } else if self.phase != Phase::ToTheGoal {
            self.phase = Phase::Proving;
        }
        // From home to the goal, the check's own search has found the way already.
        let leads_to_the_goal = matches!(self.phase, Phase::ToTheGoal | Phase::Running);
        if leads_to_the_goal && self.is_at_home() { Task::Choose } else { Task::StartSearch }
    }

    pub(super) fn start_search(&mut self) -> Task {
        let targets: &[Square] = match self.phase {
            Phase::ToTheGoal | Phase::Running => &self.goal,
            Phase::Proving => &self.squares_to_visit(),
            Phase::GoingHome => &[Square::HOME],
        };
        let started = self.map.start_search(self.place.square, targets);
        if started.is_ok() { Task::Search } else { Task::NoWay }
    }

    fn squares_to_visit(&self) -> Vec<Square, MOST_TO_VISIT> {
        let mut squares = Vec::new();
        for place in &self.to_visit {
            if self.map.is_unseen(place.square, place.behind()) {
                // Both lists have the same capacity, so there is room.
                let _ = squares.push(place.square);
            }
        }
        squares
    }
}

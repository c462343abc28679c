//! The usual flood of a micromouse, with the planner's job and its calls, to be counted beside it.
//!
//! It keeps a distance for each square, and floods again only when no neighbour is nearer. It
//! explores as the planner does: to the goal, to the unseen parts of the best route, and home.

use heapless::{Deque, Vec};

use crate::planner::{
    Action, Error, Heading, MOST_GOAL_SQUARES, Move, Phase, Place, Square, Turn, Walls,
};

/// A distance, or the index of a square. In a classic maze, both fit into a byte.
#[cfg(feature = "small")]
type Number = u8;
#[cfg(not(feature = "small"))]
type Number = u16;

const SIDE: usize = if cfg!(feature = "small") { 16 } else { 32 };
const SQUARES: usize = SIDE * SIDE;
const MOST_TO_VISIT: usize = 12;

/// Only a corridor through all 256 squares could have this distance.
const UNREACHED: Number = Number::MAX;
/// What a move with each heading adds to the index of a square.
const OFFSETS: [isize; 4] = [SIDE as isize, 1, -(SIDE as isize), -1];

pub struct Flood {
    /// The low four bits are the walls at each heading, and the high four say which sides are seen.
    sides: [u8; SQUARES],
    distances: [Number; SQUARES],
    queue: [Number; SQUARES],
    goal: Vec<Square, MOST_GOAL_SQUARES>,
    to_visit: Deque<Place, MOST_TO_VISIT>,
    place: Place,
    phase: Phase,
}

impl Flood {
    pub const fn new() -> Self {
        Self {
            sides: [0; SQUARES],
            distances: [0; SQUARES],
            queue: [0; SQUARES],
            goal: Vec::new(),
            to_visit: Deque::new(),
            place: Place::HOME,
            phase: Phase::ToTheGoal,
        }
    }

    pub fn start(&mut self, width: u8, height: u8, goal: &[Square]) -> Result<(), Error> {
        self.goal = Vec::from_slice(goal).map_err(|_| Error::GoalSize)?;
        self.place = Place::HOME;
        self.phase = Phase::ToTheGoal;
        self.sides.fill(0);
        self.distances.fill(UNREACHED);
        for x in 0..width {
            self.mark(Square::new(x, 0), Heading::South, true);
            self.mark(Square::new(x, height - 1), Heading::North, true);
        }
        for y in 0..height {
            self.mark(Square::new(0, y), Heading::West, true);
            self.mark(Square::new(width - 1, y), Heading::East, true);
        }
        Ok(())
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn see(&mut self, walls: Walls) {
        for (turn, is_wall) in walls.readings() {
            let ahead = self.place.after(Move { turn, squares: 1 });
            if !self.has_seen(self.place.square, ahead.heading) {
                self.mark(self.place.square, ahead.heading, is_wall);
                self.mark(ahead.square, ahead.behind(), is_wall);
            }
        }
    }

    pub fn moved(&mut self, made: Move) -> Result<(), Error> {
        self.place = self.place.after(made);
        Ok(())
    }

    /// This plans a whole move, and so never gives `Think`.
    pub fn step(&mut self) -> Action {
        if self.sides[index_of(self.place.square)] >> 4 != 0b1111 {
            return Action::Look;
        }
        if self.phase == Phase::Running && self.goal.contains(&self.place.square) {
            return Action::Finished;
        }
        let Some(mut end) = self.downhill(self.place).or_else(|| self.plan()) else {
            return Action::NoWay;
        };
        let mut next_move = Move { turn: self.place.heading.turn_to(end.heading), squares: 1 };
        while self.has_seen(end.square, end.heading) && self.is_downhill(end.square, end.heading) {
            end.square = end.square.towards(end.heading, 1);
            next_move.squares += 1;
        }
        Action::Drive(next_move)
    }

    /// Floods from where the mouse should go now, and gives the first place on the way there.
    fn plan(&mut self) -> Option<Place> {
        let is_in_goal = self.goal.contains(&self.place.square);
        if self.phase == Phase::ToTheGoal && !is_in_goal {
            self.flood(&self.goal.clone());
            return self.downhill(self.place);
        }
        let is_closed = |place: &Place| self.has_wall(index_of(place.square), place.behind());
        let is_still_the_best =
            self.phase == Phase::Proving && !self.to_visit.iter().any(is_closed);
        if !is_still_the_best || self.squares_to_visit().is_empty() {
            self.check();
        }
        if !self.to_visit.is_empty() {
            self.phase = Phase::Proving;
            self.flood(&self.squares_to_visit());
        } else if self.place.square != Square::HOME {
            self.phase = Phase::GoingHome;
            self.flood(&[Square::HOME]);
        } else {
            self.phase = Phase::Running;
            return self.downhill(Place::HOME);
        }
        self.downhill(self.place)
    }

    /// Finds the best route, and the last places that it enters through an unseen side.
    fn check(&mut self) {
        self.flood(&self.goal.clone());
        self.to_visit.clear();
        let mut place = Place::HOME;
        while let Some(next) = self.downhill(place) {
            if !self.has_seen(place.square, next.heading) {
                if self.to_visit.is_full() {
                    self.to_visit.pop_front();
                }
                let _ = self.to_visit.push_back(next);
            }
            place = next;
        }
    }

    fn squares_to_visit(&self) -> Vec<Square, MOST_TO_VISIT> {
        let is_unseen = |place: &&Place| !self.has_seen(place.square, place.behind());
        self.to_visit.iter().filter(is_unseen).map(|place| place.square).collect()
    }

    fn flood(&mut self, targets: &[Square]) {
        self.distances.fill(UNREACHED);
        let mut queued = 0;
        for &target in targets {
            self.distances[index_of(target)] = 0;
            self.queue[queued] = index_of(target) as Number;
            queued += 1;
        }
        let mut done = 0;
        while done < queued {
            let square = usize::from(self.queue[done]);
            done += 1;
            let distance = self.distances[square].wrapping_add(1);
            let mut walls = self.sides[square];
            for &offset in &OFFSETS {
                let next = square.wrapping_add_signed(offset);
                if walls & 1 == 0 && self.distances[next] == UNREACHED {
                    self.distances[next] = distance;
                    self.queue[queued] = next as Number;
                    queued += 1;
                }
                walls >>= 1;
            }
        }
    }

    /// A neighbour that is nearer: the one straight ahead, if it can be.
    fn downhill(&self, place: Place) -> Option<Place> {
        for &turn in &[Turn::None, Turn::Right, Turn::Left, Turn::Back] {
            if self.is_downhill(place.square, place.heading.turned(turn)) {
                return Some(place.after(Move { turn, squares: 1 }));
            }
        }
        None
    }

    fn is_downhill(&self, square: Square, heading: Heading) -> bool {
        let square = index_of(square);
        let next = square.wrapping_add_signed(OFFSETS[heading as usize]);
        !self.has_wall(square, heading) && self.distances[next] < self.distances[square]
    }

    fn has_wall(&self, square: usize, heading: Heading) -> bool {
        (self.sides[square] >> (heading as u8)) & 1 == 1
    }

    fn has_seen(&self, square: Square, heading: Heading) -> bool {
        (self.sides[index_of(square)] >> (4 + heading as u8)) & 1 == 1
    }

    fn mark(&mut self, square: Square, heading: Heading, is_wall: bool) {
        self.sides[index_of(square)] |= (0b1_0000 | u8::from(is_wall)) << (heading as u8);
    }
}

fn index_of(square: Square) -> usize {
    usize::from(square.y) * SIDE + usize::from(square.x)
}

//! A micromouse's planning. It needs neither `std` nor a heap, so you can copy it into firmware.
//!
//! Each wall has a cell of its own: the square in row `r` and column `c` is the cell `(2r, 2c)`. A
//! wall that the mouse has not seen counts as open. So no real route is shorter than the map's best
//! one, and that route is proved once the mouse has seen every passage on it.

use dungeon_core::{Cell, Direction, FixedDungeon, GridError, Position, Size, slots};

/// The most squares along a side.
pub const MOST_SQUARES: usize = 32;
const SIDE: usize = 2 * MOST_SQUARES - 1;

/// A one in each even column, where the squares are.
const SQUARE_COLUMNS: u64 = u64::MAX / 3;

/// What the mouse is doing. The phases come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    ToTheGoal,
    /// The mouse visits the parts of the best route that it has not seen.
    Proving,
    GoingHome,
    /// The mouse runs the shortest route, from home to the goal.
    Running,
    Finished,
    NoWay,
}

pub struct Planner {
    map: FixedDungeon<u64, 1, SIDE, SIDE, { slots(1, SIDE) }>,
    /// A bit for each square that the mouse has been in, and whose walls it knows.
    visited: [u32; MOST_SQUARES],
    at: Position,
    heading: Direction,
    phase: Phase,
}

impl Planner {
    /// The mouse is at home, in the south-west corner, and faces north.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        let cells = |squares: usize| squares.saturating_mul(2).saturating_sub(1);
        let mut map = FixedDungeon::new();
        map.reset(Size::new(1, cells(height), cells(width)), Cell::Open)?;
        // The posts at the corners of the squares are always rock.
        for row in (1..cells(height)).step_by(2) {
            map.set_row(0, row, SQUARE_COLUMNS)?;
        }
        let (at, heading) = (Position::new(0, cells(height) - 1, 0), Direction::North);
        Ok(Self { map, visited: [0; MOST_SQUARES], at, heading, phase: Phase::ToTheGoal })
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// The mouse's row and column, in squares from the north-west corner.
    pub fn square(&self) -> (usize, usize) {
        (self.at.row / 2, self.at.column / 2)
    }

    /// Whether the mouse has to look for walls here, and give them to `add_wall`.
    pub fn is_in_new_square(&self) -> bool {
        !self.has_visited(self.at)
    }

    pub fn add_wall(&mut self, side: Direction) {
        // The outer walls are outside the map, and need no cell.
        if let Some(wall) = self.at.step(side) {
            let _ = self.map.block(wall);
        }
    }

    /// The side through which the mouse now moves one square. `None` means that it has finished, or
    /// that there is no way.
    pub fn next_move(&mut self) -> Result<Option<Direction>, GridError> {
        // While it proves a route, each new square may show a wall that changes that route.
        let mut is_plan_good = !(self.phase == Phase::Proving && self.is_in_new_square());
        let (row, column) = self.square();
        self.visited[row] |= 1 << column;
        while !matches!(self.phase, Phase::Finished | Phase::NoWay) {
            // Most new walls leave the trail whole, and then there is no need to search.
            if !is_plan_good || self.map.distance_from(self.at).is_none() {
                self.plan()?;
            }
            let moves = self.map.moves_from(self.at, self.heading);
            if let Some(side) = moves.and_then(|mut moves| moves.next()) {
                let square = self.at.step(side).and_then(|passage| passage.step(side));
                (self.at, self.heading) = (square.ok_or(GridError::Outside)?, side);
                return Ok(Some(side));
            }
            self.phase = match self.phase {
                _ if self.map.distance_from(self.at).is_none() => Phase::NoWay,
                Phase::ToTheGoal | Phase::Proving => Phase::Proving,
                Phase::GoingHome => Phase::Running,
                _ => Phase::Finished,
            };
            is_plan_good = false;
        }
        Ok(None)
    }

    /// Searches from where the phase leads to.
    fn plan(&mut self) -> Result<(), GridError> {
        let Size { rows, columns, .. } = self.map.size();
        let home = Position::new(0, rows - 1, 0);
        // The goal is the one, two or four squares in the middle.
        let middle = |cells: usize, half: usize| (cells + half) / 4 * 2;
        let goal =
            [0, 1, 2, 3].map(|n| Position::new(0, middle(rows, n / 2), middle(columns, n % 2)));
        match self.phase {
            Phase::Proving => {
                self.search(home, &goal)?;
                let unseen = self.unseen_squares_from(home);
                if !unseen.is_empty() {
                    return self.search(self.at, &unseen);
                }
                self.phase = Phase::GoingHome;
                self.close_unseen_passages()?;
                self.search(self.at, &[home])
            }
            Phase::GoingHome => self.search(self.at, &[home]),
            _ => self.search(self.at, &goal),
        }
    }

    /// Firmware would call `step` a few times in each tick, and steer in between.
    fn search(&mut self, from: Position, exits: &[Position]) -> Result<(), GridError> {
        self.map.start_search_to(from, exits)?;
        while self.map.step()?.is_none() {}
        Ok(())
    }

    /// The first squares of the best route that are behind a passage that the mouse has not seen.
    fn unseen_squares_from(&self, home: Position) -> heapless::Vec<Position, 16> {
        let (mut squares, mut at) = (heapless::Vec::new(), home);
        for side in self.map.moves_from(home, Direction::North).into_iter().flatten().step_by(2) {
            let Some(next) = at.step(side).and_then(|passage| passage.step(side)) else { break };
            if !self.has_visited(at) && !self.has_visited(next) && squares.push(next).is_err() {
                break;
            }
            at = next;
        }
        squares
    }

    /// Another route may be as short as the proved one, but it must not lead through a wall.
    fn close_unseen_passages(&mut self) -> Result<(), GridError> {
        let Size { rows, columns, .. } = self.map.size();
        for row in 0..rows {
            for column in (1 - row % 2..columns).step_by(2) {
                let squares = [0, 1].map(|half| Position::new(0, row + half, column + half));
                if !squares.into_iter().any(|square| self.has_visited(square)) {
                    self.map.block(Position::new(0, row, column))?;
                }
            }
        }
        Ok(())
    }

    /// An odd row or column counts as the one before it.
    fn has_visited(&self, cell: Position) -> bool {
        (self.visited[cell.row / 2] >> (cell.column / 2)) & 1 == 1
    }
}

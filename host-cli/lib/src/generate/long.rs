//! One corridor that is much longer than a snake's, because it also bends between the levels.
//!
//! The corridor grows from the first corner. It only steps to a cell that has no other open
//! neighbour, and prefers cells that are far from the centre and block few others. At a dead end it
//! steps back. The result is the longest corridor that it has seen.

use dungeon_core::{Cell, Position, Size};

use crate::dungeon::map::{Map, coordinates, from_sides, index, positions, sides, volume};

/// How many blocked cells one step away from the centre is worth.
const WEIGHT_OF_DISTANCE: i32 = 3;
/// This is added to the count of a cell that may not be entered. No count gets near it.
const CLOSED: u8 = 64;

pub(super) fn long(size: Size) -> Map {
    let mut grid = Grid::new(size);
    let start = grid.number_of(Position::new(0, 0, 0));
    // Each cell is entered only once, so this keeps every corridor.
    let mut came_from = vec![start; grid.open_neighbours.len()];
    let mut trail = vec![start];
    let mut end_of_longest = start;
    let mut longest = 1;
    grid.enter(start);
    while let Some(&at) = trail.last() {
        let Some(next) = grid.best_step_from(at) else {
            grid.leave(at);
            trail.pop();
            continue;
        };
        grid.enter(next);
        came_from[next] = at;
        trail.push(next);
        if trail.len() > longest {
            longest = trail.len();
            end_of_longest = next;
        }
    }

    let mut cells = vec![Cell::Rock; came_from.len()];
    let mut at = end_of_longest;
    while at != start {
        cells[at] = Cell::Open;
        at = came_from[at];
    }
    cells[start] = Cell::Start;
    cells[end_of_longest] = Cell::Exit;
    Map::from_fn(size, |at| cells[grid.number_of(at)])
}

/// The cells by number, with a closed border around them, so that a step needs no test for the edge.
struct Grid {
    size_with_border: Size,
    /// For each cell, how many of its neighbours are in the trail, perhaps with `CLOSED`.
    open_neighbours: Vec<u8>,
    from_centre: Vec<u8>,
}

impl Grid {
    fn new(size: Size) -> Self {
        let size_with_border = from_sides(sides(size).map(|side| side + 2));
        let mut grid = Self {
            size_with_border,
            open_neighbours: vec![CLOSED; volume(size_with_border)],
            from_centre: vec![0; volume(size_with_border)],
        };
        for at in positions(size) {
            let number = grid.number_of(at);
            grid.open_neighbours[number] = 0;
            grid.from_centre[number] = from_centre(size, at);
        }
        grid
    }

    fn number_of(&self, at: Position) -> usize {
        index(self.size_with_border, Position::new(at.level + 1, at.row + 1, at.column + 1))
    }

    /// They are in the order of `Direction::ALL`, which decides between equally good steps.
    fn neighbours(&self, cell: usize) -> [usize; 6] {
        let row = self.size_with_border.columns;
        let level = self.size_with_border.rows * row;
        [cell - row, cell + row, cell - 1, cell + 1, cell + level, cell - level]
    }

    fn enter(&mut self, cell: usize) {
        self.open_neighbours[cell] += CLOSED;
        for near in self.neighbours(cell) {
            self.open_neighbours[near] += 1;
        }
    }

    /// The cell itself stays closed.
    fn leave(&mut self, cell: usize) {
        for near in self.neighbours(cell) {
            self.open_neighbours[near] -= 1;
        }
    }

    fn best_step_from(&self, cell: usize) -> Option<usize> {
        let steps = self.neighbours(cell).into_iter().filter(|&to| self.open_neighbours[to] == 1);
        steps.min_by_key(|&to| self.cost_of_entering(to))
    }

    fn cost_of_entering(&self, cell: usize) -> i32 {
        let is_free = |&near: &usize| self.open_neighbours[near] == 0;
        let blocked = self.neighbours(cell).into_iter().filter(is_free).count();
        blocked as i32 - WEIGHT_OF_DISTANCE * i32::from(self.from_centre[cell])
    }
}

/// In moves. With sides of up to 128, that is at most 190.
fn from_centre(size: Size, at: Position) -> u8 {
    // The centre may lie between two cells, so the sum is taken in half cells.
    let mut halves = 0;
    for (side, coordinate) in sides(size).into_iter().zip(coordinates(at)) {
        halves += (2 * coordinate).abs_diff(side - 1);
    }
    (halves / 2) as u8
}

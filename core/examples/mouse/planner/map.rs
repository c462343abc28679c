//! What the mouse has seen, and the core's search in it.
//!
//! The core knows cells, and no walls between them. So each side between two squares gets a cell of
//! its own, and a wall there is rock. The posts at the corners are always rock. The outer walls are
//! outside the grid, and need no cells.
//!
//! ```text
//! +---+---+---+
//! | E     |   |        E . . # .
//! +---+   +   +        # # . # .
//! | S         |        S . . . .
//! +---+---+---+
//! ```
//!
//! A side that the mouse has not seen is open in the grid. One more bit says that it is unseen.

use dungeon_core::{Cell, Direction, FixedDungeon, GridError, Outcome, Position, Size, Word};

use super::{Heading, MOST_GOAL_SQUARES, Place, Square};

/// What the mouse knows about one side of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Unseen,
    Open,
    Wall,
}

/// How a search stands after a step.
pub enum Progress {
    Searching,
    Found,
    NoWay,
}

pub struct Map<W, const CELLS: usize, const SLOTS: usize> {
    grid: FixedDungeon<W, 1, CELLS, CELLS, SLOTS>,
    /// A bit for each side that the mouse has seen. In a row of the grid, only every second cell is
    /// a side. So 32 bits are enough for 63 cells.
    seen: [u32; CELLS],
}

impl<W: Word, const CELLS: usize, const SLOTS: usize> Map<W, CELLS, SLOTS> {
    pub const MOST_SQUARES: usize = CELLS.div_ceil(2);

    pub const fn new() -> Self {
        const { assert!(CELLS <= 63, "a maze has at most 32 squares along a side") };
        Self { grid: FixedDungeon::new(), seen: [0; CELLS] }
    }

    /// Makes this a maze of which nothing has been seen.
    pub fn clear(&mut self, width: u8, height: u8) -> Result<(), GridError> {
        let size = Size::new(1, cells_along(height), cells_along(width));
        self.grid.reset(size, Cell::Open)?;
        self.seen.fill(0);
        let has_posts = width > 1 && height > 1;
        if has_posts {
            self.add_posts(size)?;
        }
        Ok(())
    }

    pub fn contains(&self, square: Square) -> bool {
        self.grid.size().contains(self.cell_of(square))
    }

    /// Outside the maze, and around it, there are only walls.
    pub fn side(&self, square: Square, heading: Heading) -> Side {
        let Some(cell) = self.cell_of_side(square, heading) else { return Side::Wall };
        if !self.has_seen(cell) {
            Side::Unseen
        } else if self.grid.get(cell) == Some(Cell::Rock) {
            Side::Wall
        } else {
            Side::Open
        }
    }

    /// This is quicker than `side`.
    pub fn is_unseen(&self, square: Square, heading: Heading) -> bool {
        self.cell_of_side(square, heading).is_some_and(|cell| !self.has_seen(cell))
    }

    /// Says whether anything has changed. An outer wall never does.
    pub fn set_side(&mut self, square: Square, heading: Heading, side: Side) -> bool {
        let Some(cell) = self.cell_of_side(square, heading) else { return false };
        let before = self.side(square, heading);
        if side == before {
            return false;
        }
        self.set_seen(cell, side != Side::Unseen);
        // The cell is inside the grid, so these cannot fail.
        if side == Side::Wall {
            // `block` keeps the trails of the last search, and most walls are not in their way.
            let _ = self.grid.block(cell);
        } else if before == Side::Wall {
            let _ = self.grid.set(cell, Cell::Open);
        }
        true
    }

    /// Opens the sides along a straight of `squares`, which must stay inside the maze. Says whether
    /// one was a wall, because the last search then has no trails any more.
    ///
    /// With `set_side`, the longest straight would take several times as long as any other call.
    pub fn open_straight(&mut self, from: Square, heading: Heading, squares: u8) -> bool {
        let mut has_opened_a_wall = false;
        let mut cell = cell_beside(self.cell_of(from), heading, 1);
        for _ in 0..squares {
            if !self.has_seen(cell) {
                self.set_seen(cell, true);
            } else if self.grid.get(cell) == Some(Cell::Rock) {
                let _ = self.grid.set(cell, Cell::Open);
                has_opened_a_wall = true;
            }
            cell = cell_beside(cell, heading, 2);
        }
        has_opened_a_wall
    }

    /// Starts a search for the nearest of `targets`. All these squares must be in the maze.
    pub fn start_search(&mut self, from: Square, targets: &[Square]) -> Result<(), GridError> {
        let mut exits = heapless::Vec::<Position, MOST_GOAL_SQUARES>::new();
        for &target in targets {
            exits.push(self.cell_of(target)).map_err(|_| GridError::TooManyExits)?;
        }
        self.grid.start_search_to(self.cell_of(from), &exits)
    }

    /// The map must not have changed since the search was started.
    pub fn step_search(&mut self) -> Progress {
        match self.grid.step() {
            Ok(None) => Progress::Searching,
            Ok(Some(Outcome::Escaped(_))) => Progress::Found,
            Ok(Some(Outcome::Trapped)) | Err(_) => Progress::NoWay,
        }
    }

    /// The place one square further along the trail of the last search. A trail ends at a target,
    /// or where a new wall has broken it.
    pub fn next_on_trail(&self, place: Place) -> Option<Place> {
        let cell = self.cell_of(place.square);
        let mut moves = self.grid.moves_from(cell, direction_of(place.heading))?;
        // The first move enters the cell of a side. From there, the second can only go straight on.
        let heading = heading_of(moves.next()?)?;
        Some(Place { square: place.square.towards(heading, 1), heading })
    }

    /// Row 1 gets its posts one by one. It is much quicker to copy that row than to do this again.
    fn add_posts(&mut self, size: Size) -> Result<(), GridError> {
        for column in (1..size.columns).step_by(2) {
            self.grid.block(Position::new(0, 1, column))?;
        }
        let row_with_posts = self.grid.row(0, 1).ok_or(GridError::Outside)?;
        for row in (3..size.rows).step_by(2) {
            self.grid.set_row(0, row, row_with_posts)?;
        }
        Ok(())
    }

    /// The grid counts its rows from the north. A square outside the maze gets a cell outside it.
    fn cell_of(&self, square: Square) -> Position {
        let rows_below = 2 * usize::from(square.y);
        let row = self.grid.size().rows.wrapping_sub(rows_below + 1);
        Position::new(0, row, 2 * usize::from(square.x))
    }

    /// Gives `None` unless the side lies between two squares of the maze.
    fn cell_of_side(&self, square: Square, heading: Heading) -> Option<Position> {
        let cell = cell_beside(self.cell_of(square), heading, 1);
        self.grid.size().contains(cell).then_some(cell)
    }

    fn has_seen(&self, cell: Position) -> bool {
        self.seen.get(cell.row).is_some_and(|seen| (seen & bit_of(cell)) != 0)
    }

    fn set_seen(&mut self, cell: Position, is_seen: bool) {
        let Some(seen) = self.seen.get_mut(cell.row) else { return };
        if is_seen {
            *seen |= bit_of(cell);
        } else {
            *seen &= !bit_of(cell);
        }
    }
}

/// A cell for each square, and one between each two.
fn cells_along(squares: u8) -> usize {
    (2 * usize::from(squares)).saturating_sub(1)
}

/// The cell that lies `count` cells away. Beyond the grid's edge, that is a cell outside it.
///
/// A straight calls this for each of its squares, so it leaves out the checks of `Position::step`.
#[inline(always)]
fn cell_beside(cell: Position, heading: Heading, count: isize) -> Position {
    let (rows, columns) = match heading {
        Heading::North => (-count, 0),
        Heading::East => (0, count),
        Heading::South => (count, 0),
        Heading::West => (0, -count),
    };
    Position::new(0, cell.row.wrapping_add_signed(rows), cell.column.wrapping_add_signed(columns))
}

/// The bit of a side's cell in `Map::seen`.
fn bit_of(cell: Position) -> u32 {
    1 << (cell.column / 2)
}

fn direction_of(heading: Heading) -> Direction {
    match heading {
        Heading::North => Direction::North,
        Heading::East => Direction::East,
        Heading::South => Direction::South,
        Heading::West => Direction::West,
    }
}

fn heading_of(direction: Direction) -> Option<Heading> {
    match direction {
        Direction::North => Some(Heading::North),
        Direction::East => Some(Heading::East),
        Direction::South => Some(Heading::South),
        Direction::West => Some(Heading::West),
        Direction::Up | Direction::Down => None,
    }
}

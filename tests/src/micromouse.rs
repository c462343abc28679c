//! Mazes for the example `mouse`, and a robot in them. Neither uses the planner's arithmetic.

use dungeon_core::Direction::{East, North, South, West};
use dungeon_core::{Cell, Position, Size};
use dungeon_host::dungeon::map::{Map, positions};
use dungeon_host::generate::{Kind, SeededRng};

use crate::oracle::distances_from;
use crate::planner::Square;

/// A side of a square is a number: 0 for north, 1 for east, 2 for south and 3 for west.
#[derive(Clone)]
pub struct Maze {
    pub width: u8,
    pub height: u8,
    pub goal: Vec<Square>,
    /// A cell for each square, side and post.
    cells: Map,
}

impl Maze {
    /// Each wall is there with this `chance`. The goal is the middle.
    pub fn scattered(width: u8, height: u8, chance: f64, rng: &mut SeededRng) -> Self {
        let size = Size::new(1, 2 * usize::from(height) - 1, 2 * usize::from(width) - 1);
        let cells = Map::from_fn(size, |at| match at.row % 2 + at.column % 2 {
            0 => Cell::Open,
            1 if !rng.chance(chance) => Cell::Open,
            _ => Cell::Rock,
        });
        let mut maze = Self { width, height, goal: Vec::new(), cells };
        let is_middle = |at: u8, squares: u8| (2 * at + 1).abs_diff(squares) <= 1;
        let is_goal = |at: &Square| is_middle(at.x, width) && is_middle(at.y, height);
        maze.goal = maze.squares().filter(is_goal).collect();
        maze
    }

    /// Long corridors that reach every square, with a few loops. The goal is the middle.
    pub fn with_corridors(side: u8, rng: &mut SeededRng) -> Self {
        let mut maze = Self::scattered(side, side, 0.9, rng);
        let corridors = Kind::Maze.make(maze.cells.size(), rng);
        for at in positions(corridors.size()).filter(|&at| corridors[at] != Cell::Rock) {
            maze.cells[at] = Cell::Open;
        }
        maze
    }

    /// The maker of a contest maze sees to it that the route is long.
    pub fn like_a_contest(side: u8, rng: &mut SeededRng) -> Self {
        let mazes = (0..20).map(|_| Self::with_corridors(side, rng));
        mazes.max_by_key(Self::fewest_squares).expect("there are some")
    }

    /// One corridor that winds inwards from home, through every square. The goal is its end, so no
    /// maze has a longer route.
    pub fn spiral(side: u8) -> Self {
        let mut maze = Self::scattered(side, side, 1.0, &mut SeededRng::new(0));
        let mut cell = maze.cell_of(Square::HOME);
        let lengths = (1..side).rev().flat_map(|squares| [squares; 2]);
        let directions = [North, East, South, West].into_iter().cycle();
        for (squares, direction) in [side - 1].into_iter().chain(lengths).zip(directions) {
            for _ in 0..2 * squares {
                cell = cell.step(direction).expect("it stays inside");
                maze.cells[cell] = Cell::Open;
            }
        }
        maze.goal = maze.squares().filter(|&square| maze.cell_of(square) == cell).collect();
        maze
    }

    /// The same maze, with a wall at each side for which `is_open` does not hold.
    pub fn with_only(&self, is_open: impl Fn(Square, usize) -> bool) -> Self {
        let mut maze = self.clone();
        for (square, side) in self.squares().flat_map(|square| [(square, 0), (square, 1)]) {
            if !self.has_wall(square, side) && !is_open(square, side) {
                let cell = self.cell_of(square).step([North, East][side]).expect("it is inside");
                maze.cells[cell] = Cell::Rock;
            }
        }
        maze
    }

    /// The goal is up to `count` squares, anywhere.
    pub fn with_any_goal(mut self, count: usize, rng: &mut SeededRng) -> Self {
        self.goal = self.squares().collect();
        rng.shuffle(&mut self.goal);
        self.goal.truncate(count);
        self
    }

    /// Row by row, from the south.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    pub fn has_wall(&self, square: Square, side: usize) -> bool {
        let cell = self.cell_of(square).step([North, East, South, West][side]);
        cell.is_none_or(|at| !self.cells.size().contains(at) || self.cells[at] == Cell::Rock)
    }

    /// From home to the nearest square of the goal.
    pub fn fewest_squares(&self) -> Option<usize> {
        let goal: Vec<_> = self.goal.iter().map(|&square| self.cell_of(square)).collect();
        let distances = distances_from(&self.cells, &goal);
        distances.get(&self.cell_of(Square::HOME)).map(|&cells| cells as usize / 2)
    }

    fn cell_of(&self, Square { x, y }: Square) -> Position {
        Position::new(0, 2 * usize::from(self.height - 1 - y), 2 * usize::from(x))
    }
}

pub struct Robot<'a> {
    pub maze: &'a Maze,
    pub square: Square,
    /// The side that it faces.
    pub heading: usize,
    pub travelled: usize,
    /// The length and the heading of each move since it was last at home.
    pub run: Vec<(usize, usize)>,
}

impl<'a> Robot<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, square: Square::HOME, heading: 0, travelled: 0, run: Vec::new() }
    }

    pub fn put_at_home(&mut self) {
        *self = Self { travelled: self.travelled, ..Self::new(self.maze) };
    }

    /// The side that it would face after these quarter turns to the right.
    pub fn side(&self, turns: usize) -> usize {
        (self.heading + turns) % 4
    }

    pub fn has_wall(&self, turns: usize) -> bool {
        self.maze.has_wall(self.square, self.side(turns))
    }

    pub fn turn(&mut self, turns: usize) {
        self.heading = self.side(turns);
    }

    pub fn forward(&mut self, squares: usize) {
        self.run.push((squares, self.heading));
        for _ in 0..squares {
            assert!(!self.has_wall(0), "it has hit a wall");
            let (east, north) = [(0, 1), (1, 0), (0, -1), (-1, 0)][self.heading];
            self.square.x = self.square.x.wrapping_add_signed(east);
            self.square.y = self.square.y.wrapping_add_signed(north);
        }
        self.travelled += squares;
        assert!(self.travelled < 20_000, "it never ends");
        if self.square == Square::HOME {
            self.run.clear();
        }
    }

    /// Whether it has taken each straight in one move, since it was at home.
    pub fn has_run_whole_straights(&self) -> bool {
        self.run.windows(2).all(|pair| pair[0].1 != pair[1].1)
    }

    /// The squares from home, if it is in the goal.
    pub fn last_run(&self) -> Option<usize> {
        let squares = self.run.iter().map(|&(squares, _)| squares).sum();
        self.maze.goal.contains(&self.square).then_some(squares)
    }
}

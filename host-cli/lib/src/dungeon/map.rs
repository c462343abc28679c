//! A dungeon on the heap, for making, changing, drawing and writing out.

use std::ops::{Index, IndexMut};

use dungeon_core::{Cell, Direction, Position, Size};

/// What ends a batch, in clean form.
pub const TERMINATOR: &str = "0 0 0\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: Size,
    cells: Vec<Cell>,
}

impl Map {
    pub fn from_fn(size: Size, cell_at: impl FnMut(Position) -> Cell) -> Self {
        Self { size, cells: positions(size).map(cell_at).collect() }
    }

    pub fn filled(size: Size, cell: Cell) -> Self {
        Self { size, cells: vec![cell; volume(size)] }
    }

    #[must_use]
    pub fn with_ends(mut self, start: Position, exit: Position) -> Self {
        self[start] = Cell::Start;
        self[exit] = Cell::Exit;
        self
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The first position that holds `cell`.
    pub fn find(&self, cell: Cell) -> Option<Position> {
        self.cells.iter().position(|&found| found == cell).map(|index| position(self.size, index))
    }

    /// The case in clean form: its header, and its levels with a blank line after each.
    pub fn text(&self) -> String {
        let Size { levels, rows, columns, .. } = self.size;
        let mut text = format!("{levels} {rows} {columns}\n");
        for level in self.cells.chunks(rows * columns) {
            for row in level.chunks(columns) {
                text.extend(row.iter().map(|&cell| letter(cell)));
                text.push('\n');
            }
            text.push('\n');
        }
        text
    }
}

impl Index<Position> for Map {
    type Output = Cell;

    fn index(&self, at: Position) -> &Cell {
        &self.cells[index(self.size, at)]
    }
}

impl IndexMut<Position> for Map {
    fn index_mut(&mut self, at: Position) -> &mut Cell {
        &mut self.cells[index(self.size, at)]
    }
}

/// Judge input in clean form.
pub fn batch_text(maps: &[Map]) -> String {
    maps.iter().map(Map::text).collect::<String>() + TERMINATOR
}

pub fn letter(cell: Cell) -> char {
    match cell {
        Cell::Rock => '#',
        Cell::Open => '.',
        Cell::Start => 'S',
        Cell::Exit => 'E',
    }
}

pub fn cube(side: usize) -> Size {
    Size::new(side, side, side)
}

pub fn volume(size: Size) -> usize {
    size.levels * size.rows * size.columns
}

/// A size as an array, for code that treats all three axes the same.
pub fn sides(size: Size) -> [usize; 3] {
    [size.levels, size.rows, size.columns]
}

pub fn from_sides([levels, rows, columns]: [usize; 3]) -> Size {
    Size::new(levels, rows, columns)
}

/// Reads a size such as `3x4x5`.
pub fn parse_size(text: &str) -> Option<Size> {
    let sides: Option<Vec<usize>> =
        text.split(['x', 'X', '×']).map(|side| side.parse().ok()).collect();
    Some(from_sides(sides?.try_into().ok()?))
}

/// A position as an array, for code that treats all three axes the same.
pub fn coordinates(at: Position) -> [usize; 3] {
    [at.level, at.row, at.column]
}

pub fn from_coordinates([level, row, column]: [usize; 3]) -> Position {
    Position::new(level, row, column)
}

/// A cell's number in the order of the text.
pub fn index(size: Size, at: Position) -> usize {
    debug_assert!(size.contains(at), "{at:?} is outside {size}");
    (at.level * size.rows + at.row) * size.columns + at.column
}

/// The inverse of [`index`].
pub fn position(size: Size, index: usize) -> Position {
    let row = index / size.columns;
    Position::new(row / size.rows, row % size.rows, index % size.columns)
}

/// Every position, in the order of the text.
pub fn positions(size: Size) -> impl Iterator<Item = Position> {
    (0..volume(size)).map(move |index| position(size, index))
}

pub fn neighbours(size: Size, at: Position) -> impl Iterator<Item = Position> {
    let steps = Direction::ALL.into_iter().filter_map(move |direction| at.step(direction));
    steps.filter(move |&near| size.contains(near))
}

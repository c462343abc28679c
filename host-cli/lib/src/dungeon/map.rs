//! A dungeon on the heap, for making, changing, drawing and writing out.

use std::ops::{Index, IndexMut};

use dungeon_core::{Cell, Direction, Position, Size};

/// What ends a batch, in clean form.
pub const TERMINATOR: &str = "0 0 0\n";

pub const CELLS: [Cell; 4] = [Cell::Rock, Cell::Open, Cell::Start, Cell::Exit];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: Size,
    cells: Vec<Cell>,
}

impl Map {
    /// Asks for the cells in the order of the text.
    pub fn from_fn(size: Size, mut cell_at: impl FnMut(Position) -> Cell) -> Self {
        let mut cells = Vec::with_capacity(volume(size));
        for level in 0..size.levels {
            for row in 0..size.rows {
                let row = (0..size.columns).map(|column| Position::new(level, row, column));
                cells.extend(row.map(&mut cell_at));
            }
        }
        Self { size, cells }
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
        let index = self.cells.iter().position(|&found| found == cell)?;
        Some(position(self.size, index))
    }

    /// The case in clean form: its header, and its levels with a blank line after each.
    pub fn text(&self) -> String {
        let Size { levels, rows, columns, .. } = self.size;
        let mut text = format!("{levels} {rows} {columns}\n");
        for level in self.cells.chunks(rows * columns) {
            for row in level.chunks(columns) {
                text.extend(row.iter().map(|cell| cell.letter()));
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

/// Whether clean text writes a cell in this way. The parser also accepts some other letters.
#[inline]
pub fn is_clean_letter(byte: u8) -> bool {
    // With no branch, a loop over a row compiles to vector code.
    let letters = CELLS.map(Cell::letter);
    letters.iter().fold(false, |is_one, &letter| is_one | (letter == char::from(byte)))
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
    let sides = text.split(['x', 'X', '×']).map(|side| side.parse().ok());
    let sides: Vec<usize> = sides.collect::<Option<_>>()?;
    Some(from_sides(sides.try_into().ok()?))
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

//! The terms of the problem: sizes, positions, directions and cells.

use core::fmt;

/// The three sides of a dungeon. Displays as `3x4x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Size {
    /// The number of levels.
    pub levels: usize,
    /// The number of rows in a level.
    pub rows: usize,
    /// The number of cells in a row.
    pub columns: usize,
}

impl Size {
    /// A size, in the order of a header.
    pub const fn new(levels: usize, rows: usize, columns: usize) -> Self {
        Self { levels, rows, columns }
    }

    /// Whether every side is at least 1 and at most that of `capacity`.
    pub const fn fits(self, capacity: Self) -> bool {
        // A side of zero wraps round to a coordinate that no capacity contains.
        let last_cell = Position::new(
            self.levels.wrapping_sub(1),
            self.rows.wrapping_sub(1),
            self.columns.wrapping_sub(1),
        );
        capacity.contains(last_cell)
    }

    /// Whether a dungeon of this size has a cell at `position`.
    pub const fn contains(self, position: Position) -> bool {
        position.level < self.levels && position.row < self.rows && position.column < self.columns
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}x{}", self.levels, self.rows, self.columns)
    }
}

/// Where a cell is, counted from 0. Positions sort in the order of the text: by level, then by row,
/// and then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Position {
    /// The level.
    pub level: usize,
    /// The row within the level.
    pub row: usize,
    /// The cell within the row.
    pub column: usize,
}

impl Position {
    /// A position, in the order of a header.
    pub const fn new(level: usize, row: usize, column: usize) -> Self {
        Self { level, row, column }
    }

    /// The position one move away, or `None` if a coordinate would leave `usize`.
    pub fn step(mut self, direction: Direction) -> Option<Self> {
        match direction {
            Direction::North => self.row = self.row.checked_sub(1)?,
            Direction::South => self.row = self.row.checked_add(1)?,
            Direction::West => self.column = self.column.checked_sub(1)?,
            Direction::East => self.column = self.column.checked_add(1)?,
            Direction::Up => self.level = self.level.checked_add(1)?,
            Direction::Down => self.level = self.level.checked_sub(1)?,
        }
        Some(self)
    }

    /// The number of moves to `other` if there were no rock. No route is shorter.
    pub const fn straight_distance(self, other: Self) -> usize {
        let levels = self.level.abs_diff(other.level);
        let rows = self.row.abs_diff(other.row);
        let columns = self.column.abs_diff(other.column);
        levels.saturating_add(rows).saturating_add(columns)
    }

    /// The cell's colour on a chessboard: 0 if its coordinates have an even sum, and otherwise 1.
    #[inline(always)]
    pub(crate) const fn colour(self) -> usize {
        // The lowest bit of a sum is that of the XOR, which cannot overflow.
        (self.level ^ self.row ^ self.column) % 2
    }
}

/// One move. Displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Direction {
    /// The move to the row before.
    North,
    /// The move to the row after.
    South,
    /// The move to the column before.
    West,
    /// The move to the column after.
    East,
    /// The move to the next level in the text.
    Up,
    /// The move to the level before.
    Down,
}

impl Direction {
    /// All six directions.
    pub const ALL: [Self; 6] =
        [Self::North, Self::South, Self::West, Self::East, Self::Up, Self::Down];

    /// The direction that undoes a move in this one.
    ///
    /// ```
    /// # use dungeon_core::Direction;
    /// assert_eq!(Direction::North.opposite(), Direction::South);
    /// ```
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::West => Self::East,
            Self::East => Self::West,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// A set of directions is a byte, with a bit for each in the order of `ALL`.
    #[inline(always)]
    pub(crate) const fn bit(self) -> u8 {
        1 << (self as u8)
    }

    #[inline(always)]
    pub(crate) const fn is_in(self, directions: u8) -> bool {
        (directions & self.bit()) != 0
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::North => "north",
            Self::South => "south",
            Self::West => "west",
            Self::East => "east",
            Self::Up => "up",
            Self::Down => "down",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Cell {
    /// No move may enter it.
    Rock,
    /// A move may enter it.
    Open,
    /// It is open, and the route begins here.
    Start,
    /// It is open, and the route ends here.
    Exit,
}

// These two functions are the only code that knows the letters.
impl Cell {
    /// The cell's letter in judge text: `#`, `.`, `S` or `E`.
    #[inline]
    pub const fn letter(self) -> char {
        match self {
            Self::Rock => '#',
            Self::Open => '.',
            Self::Start => 'S',
            Self::Exit => 'E',
        }
    }

    /// The cell that the [`Parser`](crate::Parser) takes `letter` for. It accepts a few more letters
    /// than [`letter`](Self::letter) gives.
    ///
    /// ```
    /// # use dungeon_core::Cell;
    /// assert_eq!(Cell::from_letter('s'), Some(Cell::Start));
    /// assert_eq!(Cell::Start.letter(), 'S');
    /// assert_eq!(Cell::from_letter('?'), None);
    /// ```
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            '#' => Some(Self::Rock),
            '.' => Some(Self::Open),
            'S' | 's' => Some(Self::Start),
            'E' | 'e' => Some(Self::Exit),
            _ => None,
        }
    }
}

//! The terms of a micromouse: squares, headings, turns and moves.

/// A square of the maze, counted from home: `x` grows to the east, and `y` to the north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

impl Square {
    /// The south-west corner.
    pub const HOME: Self = Self::new(0, 0);

    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The square that lies `count` squares away. A coordinate that does not fit becomes 255, which
    /// is outside every maze.
    pub fn towards(mut self, heading: Heading, count: u8) -> Self {
        match heading {
            Heading::North => self.y = self.y.saturating_add(count),
            Heading::East => self.x = self.x.saturating_add(count),
            Heading::South => self.y = self.y.checked_sub(count).unwrap_or(u8::MAX),
            Heading::West => self.x = self.x.checked_sub(count).unwrap_or(u8::MAX),
        }
        self
    }
}

/// Where the mouse faces, or one side of a square. Each is a turn to the right from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    North,
    East,
    South,
    West,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after `turn`.
    pub const fn turned(self, turn: Turn) -> Self {
        match (self as u8 + turn as u8) % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// The turn from this heading to `other`.
    pub const fn turn_to(self, other: Self) -> Turn {
        match (other as u8 + 4 - self as u8) % 4 {
            0 => Turn::None,
            1 => Turn::Right,
            2 => Turn::Back,
            _ => Turn::Left,
        }
    }
}

/// A change of heading. Its number counts quarter turns to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    None = 0,
    Right = 1,
    Back = 2,
    Left = 3,
}

/// A turn on the spot, and then a straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub turn: Turn,
    /// This is 0 if the mouse only turns, to look at the side that was behind it.
    pub squares: u8,
}

/// Where a mouse is, and where it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub square: Square,
    pub heading: Heading,
}

impl Place {
    /// Where a mouse starts.
    pub const HOME: Self = Self { square: Square::HOME, heading: Heading::North };

    /// The side through which the mouse has come, if it has not turned since.
    pub const fn behind(self) -> Heading {
        self.heading.turned(Turn::Back)
    }

    pub fn after(self, next_move: Move) -> Self {
        let heading = self.heading.turned(next_move.turn);
        Self { square: self.square.towards(heading, next_move.squares), heading }
    }
}

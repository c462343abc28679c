//! What a search gives: an answer, or the reason why there can be none.

use core::fmt;

/// The answer to a case. Displays as the judge's line, without the line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// The exit is this many minutes from the start.
    Escaped(u32),
    /// No route leads to the exit.
    Trapped,
}

impl Outcome {
    /// The minutes that the escape takes, if there is one.
    pub const fn minutes(self) -> Option<u32> {
        match self {
            Self::Escaped(minutes) => Some(minutes),
            Self::Trapped => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Escaped(minutes) => write!(f, "Escaped in {minutes} minute(s)."),
            Self::Trapped => f.write_str("Trapped!"),
        }
    }
}

/// Why a dungeon cannot be changed or searched as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GridError {
    /// A side is zero or above the capacity.
    BadSize,
    /// The position is outside the dungeon.
    Outside,
    /// No cell is the start.
    NoStart,
    /// No cell is the exit, or a search was given no exit.
    NoExit,
    /// No search was started, or a cell has changed since it was.
    NoSearch,
    /// A search was given more than 16 exits.
    TooManyExits,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadSize => "a side is zero or above the capacity",
            Self::Outside => "the position is outside the dungeon",
            Self::NoStart => "the dungeon has no start",
            Self::NoExit => "the dungeon has no exit",
            Self::NoSearch => "there is no search, or a cell has changed since it started",
            Self::TooManyExits => "a search can have at most 16 exits",
        })
    }
}

impl core::error::Error for GridError {}

//! Why the planner refuses a call.

use core::fmt;

use super::{MOST_GOAL_SQUARES, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The maze has no squares, or a side is longer than `most`, the planner's capacity.
    MazeSize { most: usize },
    /// The goal has no squares, or more than `MOST_GOAL_SQUARES`.
    GoalSize,
    /// This square is not in the maze.
    Outside(Square),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MazeSize { most } => {
                write!(f, "a maze must have 1 to {most} squares along each side")
            }
            Self::GoalSize => write!(f, "a goal must have 1 to {MOST_GOAL_SQUARES} squares"),
            Self::Outside(Square { x, y }) => write!(f, "the square {x},{y} is outside the maze"),
        }
    }
}

impl core::error::Error for Error {}

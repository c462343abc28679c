//! The goal's squares. mms has no command that names them, so they are arguments.

use std::env;

use crate::Result;
use crate::planner::Square;

/// Each argument is one square, such as `3,4`.
pub fn from_arguments() -> Result<Vec<Square>> {
    let mut goal = Vec::new();
    for argument in env::args_os().skip(1) {
        let Some(square) = argument.to_str().and_then(parse_square) else {
            return Err(format!(
                "the argument {argument:?} is not a square. Write each square of the goal as X,Y \
                 with no space in it, such as: 3,4 3,5. Both count from 0 in the south-west corner"
            )
            .into());
        };
        goal.push(square);
    }
    Ok(goal)
}

/// The one, two or four squares in the middle, which mms scores.
pub fn middle(width: u8, height: u8) -> Vec<Square> {
    let middle_of = |squares: u8| squares.saturating_sub(1) / 2..=squares / 2;
    let mut goal = Vec::new();
    for x in middle_of(width) {
        for y in middle_of(height) {
            goal.push(Square::new(x, y));
        }
    }
    goal
}

fn parse_square(text: &str) -> Option<Square> {
    let (x, y) = text.split_once(',')?;
    Some(Square::new(x.parse().ok()?, y.parse().ok()?))
}

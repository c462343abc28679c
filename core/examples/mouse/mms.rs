//! The commands of the simulator mms. Each is a line on standard output, and some get a line of
//! reply on standard input.

use std::io::{self, Write as _};
use std::str::FromStr;

use crate::Result;
use crate::planner::{Heading, Move, Square, Turn, Walls};

/// The width and the height, in squares.
pub fn maze_size() -> Result<(u8, u8)> {
    Ok((ask("mazeWidth")?, ask("mazeHeight")?))
}

pub fn walls() -> Result<Walls> {
    Ok(Walls { front: ask("wallFront")?, right: ask("wallRight")?, left: ask("wallLeft")? })
}

/// Whether the Reset button has been pressed. If so, this puts the mouse at home.
pub fn take_reset() -> Result<bool> {
    let was_reset = ask("wasReset")?;
    if was_reset {
        order("ackReset")?;
    }
    Ok(was_reset)
}

pub fn drive(next_move: Move) -> Result<()> {
    let turns: &[&str] = match next_move.turn {
        Turn::None => &[],
        Turn::Right => &["turnRight"],
        Turn::Back => &["turnRight", "turnRight"],
        Turn::Left => &["turnLeft"],
    };
    for turn in turns {
        order(turn)?;
    }
    if next_move.squares > 0 {
        order(&format!("moveForward {}", next_move.squares))?;
    }
    Ok(())
}

pub fn draw_wall(square: Square, heading: Heading, is_wall: bool) -> Result<()> {
    let command = if is_wall { "setWall" } else { "clearWall" };
    let letter = match heading {
        Heading::North => 'n',
        Heading::East => 'e',
        Heading::South => 's',
        Heading::West => 'w',
    };
    tell(&format!("{command} {} {} {letter}", square.x, square.y))
}

/// mms has a letter for each colour.
pub fn draw_colour(square: Square, colour: char) -> Result<()> {
    tell(&format!("setColor {} {} {colour}", square.x, square.y))
}

pub fn draw_number(square: Square, number: usize) -> Result<()> {
    tell(&format!("setText {} {} {number}", square.x, square.y))
}

pub fn clear_colours_and_numbers() -> Result<()> {
    tell("clearAllColor")?;
    tell("clearAllText")
}

/// Gives a command that has no reply. Standard output is flushed at each line end.
fn tell(command: &str) -> Result<()> {
    writeln!(io::stdout(), "{command}").map_err(|_| "mms has stopped".into())
}

/// Gives a command whose reply is a number, or `true` or `false`.
fn ask<T: FromStr>(command: &str) -> Result<T> {
    let reply = reply_to(command)?;
    reply.parse().or_else(|_| unexpected(&reply, command))
}

/// Gives a command, and waits until mms has carried it out.
fn order(command: &str) -> Result<()> {
    let reply = reply_to(command)?;
    if reply == "ack" { Ok(()) } else { unexpected(&reply, command) }
}

fn reply_to(command: &str) -> Result<String> {
    tell(command)?;
    let reply = io::stdin().lines().next().ok_or("mms has stopped")??;
    Ok(reply.trim().to_owned())
}

fn unexpected<T>(reply: &str, command: &str) -> Result<T> {
    Err(format!("mms has replied {reply:?} to {command}").into())
}

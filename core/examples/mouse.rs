//! A whole micromouse for the simulator mms. It explores until its best route is proved to be the
//! shortest, and then runs that route. `mouse/planner.rs` decides, and this file talks to mms.
//!
//! The exit code is 0 after that run, 1 if there is no way to the goal, and 2 after an error.

#[path = "mouse/planner.rs"]
mod planner;

use std::error::Error;
use std::io::{self, Write as _};
use std::process::ExitCode;

use dungeon_core::Direction::{self, East, North, South, West};
use planner::{MOST_SQUARES, Phase, Planner};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The sides in the order of turns to the right, with the letters that mms has for them.
const SIDES: [(Direction, char); 4] = [(North, 'n'), (East, 'e'), (South, 's'), (West, 'w')];

fn index_of(side: Direction) -> usize {
    SIDES.iter().position(|&(other, _)| other == side).expect("a maze has one level")
}

/// Gives mms a command that has no reply. Standard output is flushed at each line end.
fn tell(command: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{command}")
}

/// Gives mms a command, and says which of the `expected` replies has come.
fn ask(command: &str, expected: &[&str]) -> Result<usize> {
    let reply = reply_to(command)?;
    let index = expected.iter().position(|&word| word == reply);
    index.ok_or_else(|| format!("mms has replied {reply:?} to {command}").into())
}

fn reply_to(command: &str) -> Result<String> {
    tell(command)?;
    let reply = io::stdin().lines().next().ok_or("mms has stopped")??;
    Ok(reply.trim().to_owned())
}

fn drive() -> Result<Phase> {
    let (width, height) = (reply_to("mazeWidth")?.parse()?, reply_to("mazeHeight")?.parse()?);
    let too_large = |_| format!("a maze must have 1 to {MOST_SQUARES} squares along each side");
    let mut planner = Planner::new(width, height).map_err(too_large)?;
    loop {
        let ((row, column), heading) = (planner.square(), index_of(planner.heading()));
        let square = format!("{column} {}", height - 1 - row);
        if planner.is_in_new_square() {
            // Behind the mouse is the way that it came, or the outer wall.
            for (sensor, turns) in [("wallFront", 0), ("wallRight", 1), ("wallLeft", 3)] {
                let (side, letter) = SIDES[(heading + turns) % 4];
                if ask(sensor, &["false", "true"])? == 1 {
                    planner.add_wall(side);
                    tell(&format!("setWall {square} {letter}"))?;
                }
            }
        }
        let side = planner.next_move()?;
        if matches!(planner.phase(), Phase::Running | Phase::Finished) {
            tell(&format!("setColor {square} g"))?;
        }
        let Some(side) = side else { return Ok(planner.phase()) };
        let turns: &[&str] = match (index_of(side) + 4 - heading) % 4 {
            0 => &[],
            1 => &["turnRight"],
            2 => &["turnRight", "turnRight"],
            _ => &["turnLeft"],
        };
        for command in turns.iter().chain(&["moveForward"]) {
            ask(command, &["ack"])?;
        }
    }
}

fn main() -> ExitCode {
    let (message, code) = match drive() {
        Ok(Phase::Finished) => ("the green route is the shortest".to_owned(), 0),
        Ok(_) => ("there is no way to the goal".to_owned(), 1),
        Err(error) => (format!("error: {error}"), 2),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}

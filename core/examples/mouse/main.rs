//! A whole micromouse for the simulator mms. It explores until its best route is proved to be the
//! shortest, and then runs that route. The folder `planner` decides, and is made to be copied into
//! firmware. The other files take the place of a robot's sensors and motors.
//!
//! Arguments such as `3,4 3,5` are the goal's squares. With none, the goal is the middle.
//!
//! The exit code is 0 after that run, 1 if there is no way to the goal, and 2 after an error.

mod goal;
mod mms;
mod planner;
mod show;

use std::error::Error;
use std::process::ExitCode;

use planner::{Action, Heading, Place, Planner32, Side, Square, Turn, Walls};
use show::Show;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let (message, code) = match run() {
        Ok(Action::Finished) => {
            ("the green route is the shortest in the mouse's map".to_owned(), 0)
        }
        Ok(_) => ("there is no way to the goal".to_owned(), 1),
        Err(error) => (format!("error: {error}"), 2),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}

/// Gives the action with which the planner has stopped.
fn run() -> Result<Action> {
    let mut goal = goal::from_arguments()?;
    let (width, height) = mms::maze_size()?;
    if goal.is_empty() {
        goal = goal::middle(width, height);
    }
    let mut planner = Planner32::new();
    let started = planner.start(width, height, &goal);
    started.map_err(|error| format!("{error} (this maze is {width} wide and {height} high)"))?;
    let mut show = Show::new(goal)?;

    let end = drive(&mut planner, &mut show)?;
    if end != Action::NoWay {
        return Ok(end);
    }
    // One false reading can close the only way. So the mouse gives up only after a second try.
    eprintln!("no way is left: looking at the walls again");
    take_walls_back(&mut planner, width, height)?;
    planner.plan_again();
    drive(&mut planner, &mut show)
}

/// The control loop. It ends when the mouse has finished, or has no way.
fn drive(planner: &mut Planner32, show: &mut Show) -> Result<Action> {
    loop {
        let action = planner.step();
        if action != Action::Think && mms::take_reset()? {
            eprintln!("reset: going on from home");
            planner.restart_at_home();
            continue;
        }
        match action {
            Action::Think => {}
            Action::Look => look(planner)?,
            Action::Drive(next_move) => {
                show.plan(planner)?;
                mms::drive(next_move)?;
                planner.moved(next_move)?;
                // It also looks in squares that it knows, and so finds its false walls.
                look(planner)?;
            }
            Action::Finished | Action::NoWay => return Ok(action),
        }
    }
}

/// One reading does not change a side that was seen. So if it differs from the map, the mouse reads
/// again.
fn look(planner: &mut Planner32) -> Result<()> {
    let walls = read_sensors(planner)?;
    if walls != walls_around(planner) {
        read_sensors(planner)?;
    }
    Ok(())
}

fn read_sensors(planner: &mut Planner32) -> Result<Walls> {
    let walls = mms::walls()?;
    let before = walls_around(planner);
    planner.see(walls);
    show::walls(planner, walls, before)?;
    Ok(walls)
}

/// The walls that the map has where the three sensors look.
fn walls_around(planner: &Planner32) -> Walls {
    let Place { square, heading } = planner.place();
    let is_wall = |turn| planner.side(square, heading.turned(turn)) == Side::Wall;
    Walls { left: is_wall(Turn::Left), front: is_wall(Turn::None), right: is_wall(Turn::Right) }
}

fn take_walls_back(planner: &mut Planner32, width: u8, height: u8) -> Result<()> {
    for x in 0..width {
        for y in 0..height {
            let square = Square::new(x, y);
            for heading in Heading::ALL {
                if planner.side(square, heading) == Side::Wall {
                    planner.set_side(square, heading, Side::Unseen)?;
                    mms::draw_wall(square, heading, false)?;
                }
            }
        }
    }
    Ok(())
}

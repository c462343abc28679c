//! What people see of the mouse's thoughts: its walls, its route and its phase.

use std::iter::zip;

use crate::planner::{Phase, Place, Planner32, Side, Square, Walls};
use crate::{Result, mms};

// In mms, these letters are dark red, dark blue and dark green.
const GOAL_COLOUR: char = 'R';
const PLAN_COLOUR: char = 'B';
const RUN_COLOUR: char = 'G';

/// It remembers what it has shown, so that it only shows what is new.
pub struct Show {
    goal: Vec<Square>,
    phase: Option<Phase>,
    route: Vec<Square>,
}

impl Show {
    /// Marks the goal.
    pub fn new(goal: Vec<Square>) -> Result<Self> {
        let show = Self { goal, phase: None, route: Vec::new() };
        show.draw_goal()?;
        Ok(show)
    }

    /// Shows the phase, and the route that the mouse is about to follow.
    pub fn plan(&mut self, planner: &Planner32) -> Result<()> {
        let phase = planner.phase();
        let mut route = vec![planner.place().square];
        route.extend(planner.route().map(|place| place.square));

        if self.phase != Some(phase) {
            eprintln!("{}", words_for(phase));
        } else if self.route.ends_with(&route) {
            return Ok(());
        }
        self.phase = Some(phase);
        self.route = route;
        self.draw_route()
    }

    /// Each square gets its distance from the route's end.
    fn draw_route(&self) -> Result<()> {
        let colour = if self.phase == Some(Phase::Running) { RUN_COLOUR } else { PLAN_COLOUR };
        mms::clear_colours_and_numbers()?;
        for (distance, &square) in self.route.iter().rev().enumerate() {
            mms::draw_colour(square, colour)?;
            mms::draw_number(square, distance)?;
        }
        self.draw_goal()
    }

    fn draw_goal(&self) -> Result<()> {
        self.goal.iter().try_for_each(|&square| mms::draw_colour(square, GOAL_COLOUR))
    }
}

/// Draws each wall that the planner has taken from a reading, and removes each that it has taken
/// back. `before` is what the map had before that reading.
pub fn walls(planner: &Planner32, reading: Walls, before: Walls) -> Result<()> {
    let Place { square, heading } = planner.place();
    for ((turn, reads_wall), (_, was_wall)) in zip(reading.readings(), before.readings()) {
        let side = heading.turned(turn);
        let is_wall = planner.side(square, side) == Side::Wall;
        let map_agrees = is_wall == reads_wall;
        if map_agrees && (is_wall || was_wall) {
            mms::draw_wall(square, side, is_wall)?;
        }
    }
    Ok(())
}

fn words_for(phase: Phase) -> &'static str {
    match phase {
        Phase::ToTheGoal => "looking for a way to the goal",
        Phase::Proving => "looking for a shorter route",
        Phase::GoingHome => "going home",
        Phase::Running => "running the best route",
    }
}

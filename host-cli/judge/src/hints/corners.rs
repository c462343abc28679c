//! Finds out whether a program reads a dungeon rightly, even if its search has bugs.
//!
//! For each direction there are two dungeons of rock with one straight route of two moves. The
//! route lies in the first corner of a cube, and in the last corner of a box with three different
//! sides. A program that skips too much loses the first corner. A program that skips too little,
//! or mixes up the sides, loses the last. A bug in the moves is the same in both.

use std::slice;
use std::time::Duration;

use dungeon_core::{Direction, Outcome, Position, Size};
use dungeon_host::dungeon::map::{Map, batch_text, coordinates, cube, from_coordinates, sides};

use super::dungeons::{corridor, straight};
use super::lab::{Lab, NoHint, first_answer};
use crate::meaning::answers_in;
use crate::verdict::TestResult;

pub const CASES: usize = 2 * Direction::ALL.len();
const UNEQUAL_SIDES: Size = Size::new(3, 4, 5);
/// This many hits are too many to be chance.
const GOOD_BATCH: usize = 8;

pub fn dungeons() -> Vec<Map> {
    let mut maps = Vec::new();
    for direction in Direction::ALL {
        let route = straight(direction, 2, 0);
        maps.push(corridor(cube(3), &route));
        maps.push(corridor(UNEQUAL_SIDES, &in_last_corner(&route)));
    }
    maps
}

/// Moves a route from the first corner into the last corner of the box.
fn in_last_corner(route: &[Position]) -> Vec<Position> {
    let last = route.iter().copied().max().map(coordinates).unwrap_or_default();
    let distance = |axis: usize| sides(UNEQUAL_SIDES)[axis] - 1 - last[axis];
    let moved = |&at: &Position| [0, 1, 2].map(|axis| coordinates(at)[axis] + distance(axis));
    route.iter().map(moved).map(from_coordinates).collect()
}

/// For each of the [`dungeons`], whether the program has found the exit.
#[derive(Default, PartialEq, Eq)]
pub struct Found([bool; CASES]);

impl Found {
    /// From one run on all the dungeons.
    pub fn by(result: &TestResult) -> Self {
        let answers = answers_in(&result.stdout, CASES);
        Self(std::array::from_fn(|case| is_escape(answers.get(case).copied().flatten())))
    }

    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&is_found| is_found).count()
    }

    pub fn is_all(&self) -> bool {
        self.count() == CASES
    }

    /// Whether the corner makes a difference.
    pub fn shows_misreading(&self) -> bool {
        self.0.chunks(2).any(|pair| pair[0] != pair[1])
    }

    /// A program that finds no exit shows neither this nor misreading.
    pub fn shows_reading(&self) -> bool {
        self.count() > 0 && !self.shows_misreading()
    }

    /// Whether the batch shows that the program reads every case.
    pub fn is_good_batch(&self) -> bool {
        self.shows_reading() && self.count() >= GOOD_BATCH
    }

    pub fn missing_directions(&self) -> Vec<Direction> {
        let pairs = Direction::ALL.into_iter().zip(self.0.chunks(2));
        pairs.filter(|(_, pair)| !pair[0]).map(|(direction, _)| direction).collect()
    }
}

/// What the program finds when no case comes after another, unless it finds all in one run.
pub fn alone(lab: &Lab<'_>) -> Result<Found, NoHint> {
    let maps = dungeons();
    let together = Found::by(&*lab.run(&maps)?);
    if together.is_all() {
        return Ok(together);
    }
    let mut found = Found::default();
    for (case, map) in maps.iter().enumerate() {
        let one = slice::from_ref(map);
        let result = lab.run_text(short_time(lab)?, batch_text(one), one)?;
        // A hang says nothing about the reading.
        if result.has_run_out() {
            return Ok(Found::default());
        }
        found.0[case] = is_escape(first_answer(&result));
        let is_pair_complete = case % 2 == 1;
        if is_pair_complete && found.shows_misreading() {
            return Ok(found);
        }
    }
    // With two slips in its reading, a program may lose the same directions in both corners by
    // chance. Such a program also loses its place between the cases.
    Ok(if found.is_all() || found == together { found } else { Found::default() })
}

/// Whether one run on all the dungeons is accepted. That rules out the plainest bugs at no cost.
pub fn are_accepted(lab: &Lab<'_>) -> Result<bool, NoHint> {
    Ok(lab.run(&dungeons())?.is_accepted())
}

/// A time limit for a few small dungeons, where the program may well hang.
pub fn short_time(lab: &Lab<'_>) -> Result<Duration, NoHint> {
    let result = lab.run(&dungeons())?;
    let usual = if result.has_run_out() { Duration::ZERO } else { result.time };
    let time = 2 * usual.max(lab.runner.short_run()) + Duration::from_millis(200);
    Ok(time.min(lab.runner.limits.time))
}

/// The program may count one minute too many or too few.
fn is_escape(answer: Option<Outcome>) -> bool {
    matches!(answer, Some(Outcome::Escaped(1..=3)))
}

//! Programs that take too much time or memory.

use std::slice;
use std::time::Duration;

use dungeon_core::Size;
use dungeon_host::dungeon::map::{Map, TERMINATOR, batch_text, cube, position, volume};
use dungeon_host::generate::{Kind, open, walled_in};

use super::corners;
use super::dungeons::{easy, made, written};
use super::lab::{Lab, NoHint, confirmed, count_answers, last_good, require, some};
use super::sizes::failing_by_size;
use crate::Test;
use crate::Verdict::{MemoryLimit, RuntimeError, TimeLimit};
use crate::verdict::TestResult;

const ADVICE: &str = "It may visit cells again and again. Use a breadth-first search, and mark each \
                      cell in an array when it goes into the queue, not when it comes out.";

/// A right search grows as the number of cells does. Growth is steep above this many times that.
const STEEP: f64 = 2.0;
/// A cost counts as at least this much, because a smaller one is only noise.
const LEAST_COST: f64 = 0.5;
const NOISE_IN_BYTES: f64 = (2 << 20) as f64;

/// Runs a dungeon of at most 16 cells, and needs the program to reach a limit on it.
///
/// No search is that slow on so few cells, so it is in a loop. The controls rule out a program that
/// waits for more input, and one that is only slow to start.
pub fn never_ends(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[TimeLimit, MemoryLimit])?;
    require(!corners::alone(lab)?.shows_misreading())?;
    // The budget for shrinking holds only a few runs of a program that is slow to start.
    let is_tiny = failing.maps.len() == 1 && failing.cells() <= 16;
    let maps = if is_tiny { failing.maps.clone() } else { vec![written([1, 1, 4], "S.#E")] };
    // A program that has lost its place may wait for more input, or answer without end.
    let text = batch_text(&maps) + &TERMINATOR.repeat(100);
    let result = lab.run_text(lab.runner.limits.time, text.clone(), &maps)?;
    require(result.has_run_out() && count_answers(&result) <= 1)?;

    // A program that is only slow to start, or has large arrays, ends with higher limits. If the
    // program ends in time on another input, neither is the cause.
    if lab.run(&[])?.has_run_out() && lab.run(&easy()[2..3])?.has_run_out() {
        let patience = lab.time_limit + Duration::from_secs(2);
        require(result.verdict == TimeLimit)?;
        require(lab.run_text(patience, text, &maps)?.verdict == TimeLimit)?;
    }
    Ok(format!(
        "The program had not ended at the limit on a dungeon of only {} cells. Check that each \
         cell is marked as visited, that the queue gets shorter, and that the loop over the cases \
         ends.",
        volume(maps[0].size())
    ))
}

/// A search that queues a cell many times overflows its queue, or else is slow. Each has its own
/// experiment.
pub fn repeats_work(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[TimeLimit, MemoryLimit, RuntimeError])?;
    if failing.result.verdict == RuntimeError {
        return Ok(format!("{} {ADVICE}", overflows_on_few_cells(lab)?));
    }
    let startup = lab.run(&easy()[2..3])?;
    require(startup.is_accepted())?;
    let shapes: [fn(Size) -> Map; 3] =
        [walled_in_exit, |size| made(Kind::Random, size, 1), |size| made(Kind::Snake, size, 1)];
    for shape in shapes {
        if let Some(seen) = confirmed(steep_growth(lab, &startup, shape))? {
            return Ok(format!("{seen} {ADVICE}"));
        }
    }
    Err(NoHint::NotConfirmed)
}

/// Runs an open plane of 400 cells, and needs a crash. The controls are a full maze, and a snake in
/// the same plane.
///
/// A queue that has room for the maze has room for each cell of the plane once. So the many routes
/// of the plane have put cells into it again.
fn overflows_on_few_cells(lab: &Lab<'_>) -> Result<&'static str, NoHint> {
    failing_by_size(lab)?;
    let plane = open(Size::new(1, 20, 20));
    require(lab.run(slice::from_ref(&plane))?.verdict == RuntimeError)?;
    let maze = made(Kind::Maze, cube(lab.max_side), 1);
    let snake = made(Kind::Snake, plane.size(), 1);
    require(lab.solves(&[maze, snake])?)?;
    Ok("The program crashes on 400 open cells, but not in a maze of thousands.")
}

fn walled_in_exit(size: Size) -> Map {
    let last_corner = position(size, volume(size) - 1);
    walled_in(open(size), last_corner)
}

/// Finds the largest dungeon of this `shape` that the program solves in a short time, and compares
/// its cost with that of one with a quarter of the cells.
///
/// A right search then takes about four times as much. Both runs have to be right, because a run
/// that does not end proves nothing: it may be a hang.
fn steep_growth(
    lab: &Lab<'_>,
    startup: &TestResult,
    shape: fn(Size) -> Map,
) -> Result<&'static str, NoHint> {
    let time = lab.runner.limits.time.min(4 * startup.time + Duration::from_millis(600));
    let impatient = lab.runner.with_time_limit(time);
    let run = |sum| {
        let test = Test::of_maps("experiment", &[shape(nearly_a_cube(sum))]);
        lab.run_test(&impatient, &test)
    };

    let mut large_run = None;
    let large = last_good(8, 3 * lab.max_side + 1, |sum| {
        let result = run(sum)?;
        if !result.is_accepted() {
            require(result.has_run_out())?;
            return Ok(false);
        }
        large_run = Some(result);
        Ok(true)
    })?;
    let large_run = some(large_run)?;
    let cells = |sum| volume(nearly_a_cube(sum));
    let small = some((6..large).rfind(|&sum| 4 * cells(sum) <= cells(large)))?;
    let small_run = run(small)?;
    require(small_run.is_accepted())?;

    // The large dungeon runs twice, and the lower cost counts, because noise only adds.
    let large_cost = Cost::of(&large_run, startup).min(Cost::of(&run(large)?, startup));
    let small_cost = Cost::of(&small_run, startup);
    let steep = STEEP * cells(large) as f64 / cells(small) as f64;
    let time_is_steep = large_cost.time > steep * small_cost.time.max(LEAST_COST);
    let memory_is_steep = large_cost.memory > steep * small_cost.memory.max(LEAST_COST);
    require(time_is_steep || memory_is_steep)?;
    // The sizes are not named, because they depend on how fast the computer is at this moment.
    Ok("The program's time or memory grows much faster than the number of cells.")
}

/// The size whose sides add up to `sum`. Such sizes grow in finer steps than cubes do.
fn nearly_a_cube(sum: usize) -> Size {
    Size::new(sum / 3, (sum + 1) / 3, sum.div_ceil(3))
}

/// What a run takes beyond the program's start. One unit is about as much as the noise.
struct Cost {
    time: f64,
    memory: f64,
}

impl Cost {
    fn of(result: &TestResult, startup: &TestResult) -> Self {
        let noise = startup.time / 4 + Duration::from_millis(4);
        Self {
            time: result.time.saturating_sub(startup.time).div_duration_f64(noise),
            memory: result.memory.saturating_sub(startup.memory) as f64 / NOISE_IN_BYTES,
        }
    }

    fn min(self, other: Self) -> Self {
        Self { time: self.time.min(other.time), memory: self.memory.min(other.memory) }
    }
}

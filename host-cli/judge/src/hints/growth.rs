//! Programs that take too much time or memory.

use std::slice;
use std::time::Duration;

use dungeon_core::{Cell, Size};
use dungeon_host::dungeon::map::{Map, TERMINATOR, batch_text, cube, neighbours, volume};
use dungeon_host::generate::{Kind, open};

use super::corners;
use super::dungeons::{easy, made, written};
use super::lab::{Lab, NoHint, confirmed, last_good, require, some};
use super::sizes::failing_by_size;
use crate::Test;
use crate::Verdict::{MemoryLimit, RuntimeError, TimeLimit};
use crate::meaning::answers_in;
use crate::verdict::TestResult;

pub fn never_ends(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[TimeLimit, MemoryLimit])?;
    require(!corners::alone(lab)?.shows_misreading())?;
    // The budget for shrinking holds only a few runs of a program that is slow to start.
    let is_tiny = failing.maps.len() == 1 && failing.cells() <= 16;
    let maps = if is_tiny { failing.maps.clone() } else { vec![written([1, 1, 4], "S.#E")] };
    // A program that has lost its place may wait for more input, or answer without end.
    let text = batch_text(&maps) + &TERMINATOR.repeat(100);
    let result = lab.run_text(lab.runner.limits.time, text.clone(), &maps)?;
    require(result.has_run_out() && answers_in(&result.stdout, 1).len() <= 1)?;

    // A program that is only slow to start, or has large arrays, ends with higher limits. If the
    // program ends in time on another input, neither is the cause.
    if lab.run(&[])?.has_run_out() && lab.run(&easy()[2..3])?.has_run_out() {
        let patience = lab.time_limit + Duration::from_secs(2);
        require(
            result.verdict == TimeLimit
                && lab.run_text(patience, text, &maps)?.verdict == TimeLimit,
        )?;
    }
    Ok(format!(
        "The program had not ended at the limit on a dungeon of only {} cells. Check that each \
         cell is marked as visited, that the queue gets shorter, and that the loop over the cases \
         ends.",
        volume(maps[0].size())
    ))
}

pub fn repeats_work(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[TimeLimit, MemoryLimit, RuntimeError])?;
    let advice = "It may visit cells again and again. Use a breadth-first search, and mark each \
                  cell in an array when it goes into the queue, not when it comes out.";
    if failing.result.verdict == RuntimeError {
        failing_by_size(lab)?;
        // An array that holds all the cells of the maze cannot be too small for this plane.
        let plane = open(Size::new(1, 20, 20));
        let maze = made(Kind::Maze, cube(lab.max_side), 1);
        require(lab.max_side >= 20 && lab.run(slice::from_ref(&plane))?.verdict == RuntimeError)?;
        require(lab.solves(&[maze, made(Kind::Snake, plane.size(), 1)])?)?;
        return Ok(format!(
            "The program crashes on 400 open cells, but not in a maze of thousands. {advice}"
        ));
    }
    let startup = lab.run(&easy()[2..3])?;
    require(startup.is_accepted())?;
    let shapes: [fn(Size) -> Map; 3] =
        [walled_in_exit, |size| made(Kind::Random, size, 1), |size| made(Kind::Snake, size, 1)];
    for shape in shapes {
        if let Some(seen) = confirmed(steep_growth(lab, &startup, shape))? {
            return Ok(format!("{seen} {advice}"));
        }
    }
    Err(NoHint::NotConfirmed)
}

fn walled_in_exit(size: Size) -> Map {
    let mut map = open(size);
    let exit = map.find(Cell::Exit);
    exit.into_iter().flat_map(|exit| neighbours(size, exit)).for_each(|at| map[at] = Cell::Rock);
    map
}

/// Finds a dungeon on which the program is right but slow or large, and compares it with one that
/// has a quarter of the cells. A run that does not end proves nothing: it may be a hang.
fn steep_growth(
    lab: &Lab<'_>,
    startup: &TestResult,
    shape: fn(Size) -> Map,
) -> Result<String, NoHint> {
    // The sizes are nearly cubes, and are named by the sum of their sides.
    let size = |sum: usize| Size::new(sum / 3, (sum + 1) / 3, sum.div_ceil(3));
    let time = lab.runner.limits.time.min(4 * startup.time + Duration::from_millis(600));
    let impatient = lab.runner.with_time_limit(time);
    let run = |sum| lab.run_test(&impatient, &Test::of_maps("experiment", &[shape(size(sum))]));
    // What a run takes beyond the start, in units that are above the noise.
    let cost = |result: &TestResult| {
        let noise = startup.time / 4 + Duration::from_millis(4);
        let time = result.time.saturating_sub(startup.time).div_duration_f64(noise);
        [time, result.memory.saturating_sub(startup.memory) as f64 / (2 << 20) as f64]
    };
    let mut largest = None;
    let good = last_good((8, 3 * lab.max_side + 1), |sum| {
        let result = run(sum)?;
        if !result.is_accepted() {
            return require(result.has_run_out()).map(|()| false);
        }
        largest = Some(result);
        Ok(true)
    })?;
    let (largest, cells) = (some(largest)?, volume(size(good)));
    let small = some((6..good).rfind(|&sum| 4 * volume(size(sum)) <= cells))?;
    let (quarter, ratio) = (run(small)?, cells as f64 / volume(size(small)) as f64);
    // The largest dungeon runs twice, and the lower cost counts, because noise only adds.
    let again = run(good)?;
    let [before, after, after_again] = [&quarter, &largest, &again].map(cost);
    let is_steep =
        |kind: usize| after[kind].min(after_again[kind]) > 2.0 * ratio * before[kind].max(0.5);
    require(quarter.is_accepted() && (is_steep(0) || is_steep(1)))?;
    // The sizes are not named, because they depend on how fast the computer is at this moment.
    Ok("The program's time or memory grows much faster than the number of cells.".to_owned())
}

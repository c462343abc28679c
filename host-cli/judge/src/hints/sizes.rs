//! Arrays, numbers and stacks that are too small.

use std::slice;

use dungeon_core::{Cell, Position, Size};
use dungeon_host::dungeon::map::{Map, batch_text, cube, from_sides, position, volume};
use dungeon_host::generate::{Kind, open};

use super::corners::short_time;
use super::dungeons::{corridor, made, reached_cells, route_cells, small};
use super::lab::{Lab, NoHint, last_good, require, some};
use crate::Verdict::{RuntimeError, TimeLimit, WrongAnswer};
use crate::sanitizer::SanitizerError;
use crate::shrink::Failing;

/// The side of the cubes that serve as controls.
const SMALL: usize = 8;

/// A wrong answer or a crash that an array's size may explain: small dungeons are right. Other
/// undefined behaviour, such as the use of freed memory, also often shows only on large input.
pub fn failing_by_size<'a>(lab: &Lab<'a>) -> Result<&'a Failing, NoHint> {
    require(lab.sanitizer_error.as_ref().is_none_or(SanitizerError::is_past_an_end))?;
    let failing = lab.failing_with(&[WrongAnswer, RuntimeError])?;
    require(lab.run(&small())?.is_accepted())?;
    Ok(failing)
}

/// Needs a run in which the stack was full: the failure itself, or else one long corridor.
///
/// The runtime's own words prove that, so this needs no control.
pub fn deep_recursion(lab: &Lab<'_>) -> Result<String, NoHint> {
    let finding = some(lab.finding)?;
    let input = if finding.result().has_filled_its_stack() {
        "the smallest input".to_owned()
    } else if finding.first_result.has_filled_its_stack() {
        format!("the test {}", finding.test.name)
    } else {
        // A search that recurses is often too slow as well, and may reach the time limit first.
        lab.failing_with(&[TimeLimit])?;
        let long = [made(Kind::Long, cube(lab.max_side), 1)];
        require(lab.run_text(short_time(lab)?, batch_text(&long), &long)?.has_filled_its_stack())?;
        "a dungeon with one long corridor".to_owned()
    };
    Ok(format!(
        "On {input}, the program's stack is full. A recursion may go as deep as there are cells, \
         which can be {}, or for ever if it visits a cell again. Search breadth-first, with a loop \
         in place of the recursion.{}",
        volume(cube(lab.max_side)),
        lab.advice().large_locals
    ))
}

/// Dungeons that reach `side` in each way, with few open cells and short routes.
fn at_the_edges(side: usize) -> Vec<Map> {
    let thin = [[side, 1, 1], [1, side, 1], [1, 1, side], [side, 2, 2], [2, side, 2], [2, 2, side]];
    let mut maps = thin.map(|sides| open(from_sides(sides))).to_vec();
    let size = cube(side);
    let last = side - 1;
    let edges = route_cells(&open(size)).unwrap_or_default();
    maps.push(corridor(size, &edges));
    maps.push(corridor(
        size,
        &[Position::new(last, last, last), Position::new(last, last, last - 1)],
    ));
    maps
}

/// Runs simple dungeons that reach the longest side, and needs a failure. Then it makes that shape
/// shorter until the program is right.
///
/// The controls are small, but have a longer route and more open cells. So neither the minutes nor
/// the queue are the cause.
pub fn largest_side(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = failing_by_size(lab)?;
    let limit = lab.max_side;
    require(limit > SMALL && failing.maps.iter().any(|map| !map.size().fits(cube(SMALL))))?;
    let largest = at_the_edges(limit);
    require(!lab.run(&largest)?.is_accepted())?;
    let index = first_that_is_wrong(lab, &largest)?;
    let size = largest[index].size();
    // The snake is longer than those routes, and the cube has more cells, so the side is the cause.
    require(lab.solves(&at_the_edges(SMALL))?)?;
    require(lab.solves(&[made(Kind::Snake, cube(SMALL), 1), open(cube(SMALL))])?)?;
    let is_right = |side| lab.is_right(&at_the_edges(side)[index]);
    let right =
        if is_right(limit - 1)? { limit - 1 } else { last_good(SMALL, limit - 1, is_right)? };
    let digits = if right == 9 { " Check too that the header may have two digits." } else { "" };
    Ok(format!(
        "The program fails on a simple {size} dungeon, and is right on the same shape with a \
         longest side of {right}. Check that each array has room for {limit} cells on each side, \
         and for any extra ones before and after them.{digits}"
    ))
}

fn first_that_is_wrong(lab: &Lab<'_>, maps: &[Map]) -> Result<usize, NoHint> {
    for (index, map) in maps.iter().enumerate() {
        if !lab.is_right(map)? {
            return Ok(index);
        }
    }
    Err(NoHint::NotConfirmed)
}

/// Cuts a long corridor to the length at which the program begins to fail.
///
/// The same corridor, turned and walked from its other end, has to have the same limit. So the
/// cause is the number of minutes, and not the cells that the route takes.
pub fn long_answer(lab: &Lab<'_>) -> Result<String, NoHint> {
    failing_by_size(lab)?;
    let size = cube(lab.max_side);
    let long_route = |seed| route_cells(&made(Kind::Long, size, seed)).unwrap_or_default();
    let is_right =
        |route: &[Position], minutes: usize| lab.is_right(&corridor(size, &route[..=minutes]));
    let route = long_route(1);
    let longest = route.len() - 1;
    require(!is_right(&route, longest)? && is_right(&route, 1)?)?;
    // A search of this box reaches more cells than any corridor has, with a short answer.
    require(lab.is_right(&from_the_middle(size))?)?;
    let most = last_good(1, longest, |minutes| is_right(&route, minutes))?;
    require(most >= 20)?;

    let mut other_route = long_route(2);
    other_route.reverse();
    require(is_right(&other_route, most)? && !is_right(&other_route, most + 1)?)?;
    Ok(format!(
        "In two long corridors, the program is right at {most} minutes and wrong at one more. A \
         route can take over {}. Check the value that means \"infinity\", the type of the \
         distances, and the depth of any recursion.",
        longest - 1
    ))
}

fn from_the_middle(size: Size) -> Map {
    let middle = Position::new((size.levels - 1) / 2, (size.rows - 1) / 2, (size.columns - 1) / 2);
    Map::filled(size, Cell::Open).with_ends(middle, position(size, volume(size) - 1))
}

/// Runs dungeons in which many cells wait in the queue, and needs a failure.
///
/// The control has the same size and the same route, with all else filled in. So the cause is the
/// number of open cells.
pub fn queue_size(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = failing_by_size(lab)?;
    // Any other bug would shrink to a small input.
    require(failing.maps.iter().map(reached_cells).sum::<usize>() >= 50)?;
    let size = cube(lab.max_side);
    let own = failing.maps.get(failing.wrong_case()).cloned();
    let crowded = [open(size), from_the_middle(size), made(Kind::Frontier, size, 1)];
    for map in crowded.into_iter().chain(own) {
        let Some(route) = route_cells(&map) else { continue };
        require(!lab.run(slice::from_ref(&map))?.has_filled_its_stack())?;
        if !lab.is_right(&map)? && lab.is_right(&corridor(map.size(), &route))? {
            require(lab.solves(&at_the_edges(lab.max_side))?)?;
            return Ok(format!(
                "The program fails on a dungeon with {} open cells, and is right when only the \
                 route is left open. Check that the queue has room for all {} cells, and that \
                 no entry is used after it has left the queue.",
                reached_cells(&map),
                volume(size)
            ));
        }
    }
    Err(NoHint::NotConfirmed)
}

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
    require(lab.run(&small())?.is_accepted()).map(|()| failing)
}

/// The runtime's own words prove this, so it needs no control.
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
    let (size, last) = (cube(side), side - 1);
    let edges = route_cells(&open(size)).unwrap_or_default();
    maps.push(corridor(size, &edges));
    maps.push(corridor(
        size,
        &[Position::new(last, last, last), Position::new(last, last, last - 1)],
    ));
    maps
}

pub fn largest_side(lab: &Lab<'_>) -> Result<String, NoHint> {
    let (failing, limit) = (failing_by_size(lab)?, lab.max_side);
    require(limit > SMALL && failing.maps.iter().any(|map| !map.size().fits(cube(SMALL))))?;
    require(!lab.run(&at_the_edges(limit))?.is_accepted())?;
    let mut wrong = None;
    for (index, map) in at_the_edges(limit).iter().enumerate() {
        if !lab.is_right(map)? {
            wrong = Some((index, map.size()));
            break;
        }
    }
    let (index, size) = some(wrong)?;
    // The snake is longer than those routes, and the cube has more cells, so the side is the cause.
    require(lab.solves(&at_the_edges(SMALL))?)?;
    require(lab.solves(&[made(Kind::Snake, cube(SMALL), 1), open(cube(SMALL))])?)?;
    let is_right = |side| lab.is_right(&at_the_edges(side)[index]);
    let right =
        if is_right(limit - 1)? { limit - 1 } else { last_good((SMALL, limit - 1), is_right)? };
    let digits = if right == 9 { " Check too that the header may have two digits." } else { "" };
    Ok(format!(
        "The program fails on a simple {size} dungeon, and is right on the same shape with a \
         longest side of {right}. Check that each array has room for {limit} cells on each side, \
         and for any extra ones before and after them.{digits}"
    ))
}

/// Cuts a long corridor to every length.
pub fn long_answer(lab: &Lab<'_>) -> Result<String, NoHint> {
    failing_by_size(lab)?;
    let size = cube(lab.max_side);
    let routes = [1, 2].map(|seed| route_cells(&made(Kind::Long, size, seed)).unwrap_or_default());
    let is_right =
        |route: &[Position], minutes: usize| lab.is_right(&corridor(size, &route[..=minutes]));
    let longest = routes[0].len() - 1;
    require(!is_right(&routes[0], longest)? && is_right(&routes[0], 1)?)?;
    // A search of this box reaches more cells than any corridor has, with a short answer.
    require(lab.is_right(&from_the_middle(size))?)?;
    let most = last_good((1, longest), |minutes| is_right(&routes[0], minutes))?;
    // The same corridor, turned and walked from its other end, has to have the same limit.
    let other: Vec<_> = routes[1].iter().rev().copied().collect();
    require(most >= 20 && is_right(&other, most)? && !is_right(&other, most + 1)?)?;
    Ok(format!(
        "In two long corridors, the program is right at {most} minutes and wrong at one more. A \
         route can take over {longest}. Check the value that means \"infinity\", the type of the distances, and \
         the depth of any recursion.",
        longest = longest - 1
    ))
}

fn from_the_middle(size: Size) -> Map {
    let middle = Position::new((size.levels - 1) / 2, (size.rows - 1) / 2, (size.columns - 1) / 2);
    Map::filled(size, Cell::Open).with_ends(middle, position(size, volume(size) - 1))
}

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

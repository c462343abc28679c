//! Bugs in the moves that a search makes.

use dungeon_core::{Direction, Outcome, Size};
use dungeon_host::dungeon::map::{Map, cube};
use dungeon_host::generate::{Kind, open};

use super::corners;
use super::dungeons::{
    bent, corridor, made, next_door, off_the_diagonal, reached_cells, route_cells, small, walled,
    written,
};
use super::lab::{Lab, NoHint, require, some};
use crate::Verdict::{RuntimeError, WrongAnswer};

/// Runs dungeons whose one route goes straight in one direction, and needs `Trapped!` for some
/// directions and an escape for all the others.
///
/// Each direction is tried in both corners, in the middle of solid rock, and off the diagonal. Only
/// the direction is the same in all of those.
pub fn missing_direction(lab: &Lab<'_>) -> Result<String, NoHint> {
    let found = corners::alone(lab)?;
    let missing = found.missing_directions();
    require(found.shows_reading() && (1..=4).contains(&missing.len()))?;
    // In the middle of solid rock, no edge can matter.
    for (direction, map) in Direction::ALL.into_iter().zip(next_door()) {
        require(is_trapped(lab, &map)? == missing.contains(&direction))?;
    }
    // So far, a cell's level, row and column were often equal, and a program may mix those up.
    for &direction in &missing {
        require(is_trapped(lab, &off_the_diagonal(direction))?)?;
    }
    // The same happens if all the rows, or all the levels, share their visited cells.
    let axes = [[Direction::North, Direction::South], [Direction::Up, Direction::Down]];
    let lacks_an_axis = axes.iter().any(|axis| axis.iter().all(|way| missing.contains(way)));
    let seen = format!(
        "In small dungeons of rock, the program did not find an exit that lies straight {} from \
         the start, and found it in the other directions.",
        missing.iter().copied().map(explained).collect::<Vec<_>>().join(" or ")
    );
    Ok(match place_that_hides_the_exit(lab, &missing)? {
        Some(place) => format!(
            "{seen} It made the same moves rightly when S and E were in different {place}s. Check \
             how it finds S and E in the input: one {place} may hold both."
        ),
        None => format!(
            "{seen} Check the table of the six moves, and the test for E in each.{}",
            if lacks_an_axis { lab.advice().shared_rows } else { "" }
        ),
    })
}

fn is_trapped(lab: &Lab<'_>, map: &Map) -> Result<bool, NoHint> {
    Ok(some(lab.answer(map)?)? == Outcome::Trapped)
}

fn explained(direction: Direction) -> String {
    let place = match direction {
        Direction::North => "the row before",
        Direction::South => "the next row",
        Direction::West => "the column before",
        Direction::East => "the next column",
        Direction::Up => "the next level",
        Direction::Down => "the level before",
    };
    format!("{direction} (in {place})")
}

/// A program may have all its moves, and lose an E that shares a row or a level with S. Gives
/// "row" or "level", if every `missing` move works after one step out of it.
fn place_that_hides_the_exit(
    lab: &Lab<'_>,
    missing: &[Direction],
) -> Result<Option<&'static str>, NoHint> {
    use Direction::{Down, East, South, Up, West};
    let (first, place) = if missing.iter().all(|way| [East, West].contains(way)) {
        (South, "row")
    } else if missing.iter().all(|way| ![Up, Down].contains(way)) {
        (Up, "level")
    } else {
        return Ok(None);
    };
    for &direction in missing {
        match some(lab.answer(&bent(first, direction))?)? {
            Outcome::Trapped => return Ok(None),
            Outcome::Escaped(minutes) => require((2..=4).contains(&minutes))?,
        }
    }
    Ok(Some(place))
}

/// Runs small dungeons that end at their edge, and needs an escape that is quicker than any real
/// one.
///
/// The control is the same dungeon with rock all around it. That changes no real route, so the
/// program has taken one through the outside.
pub fn crosses_edge(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[WrongAnswer, RuntimeError])?;
    require(failing.cells() <= 1000)?;
    let own = failing.maps.get(failing.wrong_case()).cloned();
    for map in own.into_iter().chain(trapped_at_an_edge()) {
        let Some(Outcome::Escaped(minutes @ 1..1000)) = lab.answer(&map)? else { continue };
        let is_too_quick = map.outcome().minutes().is_none_or(|shortest| minutes < shortest);
        if is_too_quick && lab.is_right(&walled(&map))? {
            // With another bug, one dungeon may be right by chance.
            require(lab.solves(&small().iter().map(walled).collect::<Vec<_>>())?)?;
            return Ok(format!(
                "The program escapes in {minutes} minute(s) from a {} dungeon where that is not \
                 possible, and is right with rock all around it. It seems to pass through an outer \
                 wall: check both limits of all three coordinates before each move.",
                map.size()
            ));
        }
    }
    Err(NoHint::NotConfirmed)
}

/// These have a way out only around the wall, to the opposite side, or from the end of a row or a
/// level into the next.
fn trapped_at_an_edge() -> Vec<Map> {
    let mut maps = Vec::new();
    for (sides, cells) in [
        ([1, 1, 3], "S#E"),
        ([1, 3, 1], "S#E"),
        ([3, 1, 1], "S#E"),
        ([1, 2, 3], "##SE##"),
        ([2, 3, 1], "##SE##"),
    ] {
        let backwards: String = cells.chars().rev().collect();
        maps.push(written(sides, cells));
        maps.push(written(sides, &backwards));
    }
    maps
}

/// Runs small dungeons with several routes, and needs an escape that takes too long.
///
/// The controls have only one route: the same dungeon with all else filled in, and four mazes. So
/// the program counts rightly, and only picks the wrong route.
pub fn not_shortest(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing_with(&[WrongAnswer])?;
    // A queue that is too small gives long answers too, but only in large dungeons.
    let own =
        failing.maps.get(failing.wrong_case()).filter(|map| reached_cells(map) <= 40).cloned();
    require(own.is_some() || !lab.run(&small())?.is_accepted())?;
    let rooms =
        (0..3).map(|seed| made(Kind::Random, Size::new(2, 3, 4), seed)).chain([open(cube(3))]);
    for map in own.into_iter().chain(rooms) {
        let Some(Outcome::Escaped(minutes)) = lab.answer(&map)? else { continue };
        let Some(cells) = route_cells(&map) else { continue };
        let shortest = cells.len() as u32 - 1;
        if minutes > shortest && lab.is_right(&corridor(map.size(), &cells))? {
            let mazes = [(5, 0), (7, 1), (5, 2), (7, 3)];
            require(lab.solves(&mazes.map(|(side, seed)| made(Kind::Maze, cube(side), seed)))?)?;
            return Ok(format!(
                "The program takes {minutes} minutes in a {} dungeon whose shortest route takes \
                 {shortest}. It is right on five small dungeons with only one route. Use a \
                 breadth-first search, with a queue, and do not change a cell's minutes once it \
                 has them.",
                map.size()
            ));
        }
    }
    Err(NoHint::NotConfirmed)
}

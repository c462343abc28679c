//! Bugs in the moves that a search makes.

use dungeon_core::{Direction, Outcome, Position, Size};

use super::dungeons::{corridor, made, reached_cells, route_cells, walled, written};
use super::lab::{Lab, NoHint, require, some};
use crate::dungeon::map::{Map, cube};
use crate::generate::{Kind, open};
use crate::judge::Verdict::{RuntimeError, WrongAnswer};

/// Straight corridors in the middle of solid rock, where no edge can matter.
pub fn missing_direction(lab: &Lab<'_>) -> Result<String, NoHint> {
    require(lab.failing(&[WrongAnswer])?.cells() <= 1000)?;
    let straight = |direction, length: usize| {
        let middle = Position::new(length + 1, length + 1, length + 1);
        let cells = std::iter::successors(Some(middle), |at| at.step(direction));
        corridor(cube(2 * length + 3), &cells.take(length + 1).collect::<Vec<_>>())
    };
    let mut missing = Vec::new();
    for direction in Direction::ALL {
        match some(lab.answer(&straight(direction, 1))?)? {
            Outcome::Escaped(minutes) => require(minutes == 1)?,
            Outcome::Trapped => {
                require(lab.answer(&straight(direction, 3))? == Some(Outcome::Trapped))?;
                missing.push(direction);
            }
        }
    }
    require((1..=3).contains(&missing.len()))?;
    let name = |direction: &Direction| {
        let place = match direction {
            Direction::North => "the row before",
            Direction::South => "the next row",
            Direction::West => "the column before",
            Direction::East => "the next column",
            Direction::Up => "the next level",
            Direction::Down => "the level before",
        };
        format!("{direction} (to {place})")
    };
    Ok(format!(
        "The program never finds a route that goes {}, and it finds the other directions. Check \
         the table of the six moves.",
        missing.iter().map(name).collect::<Vec<_>>().join(" or ")
    ))
}

/// An escape that is too quick, and that goes away when rock is put around the dungeon.
pub fn crosses_edge(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing(&[WrongAnswer, RuntimeError])?;
    require(failing.cells() <= 1000)?;
    // Around the wall or to the opposite side, and from the end of a row or level into the next.
    let mut maps =
        failing.maps.get(failing.wrong_case()).cloned().into_iter().collect::<Vec<Map>>();
    for (sides, cells) in [
        ([1, 1, 3], "S#E"),
        ([1, 3, 1], "S#E"),
        ([3, 1, 1], "S#E"),
        ([1, 2, 3], "##SE##"),
        ([2, 3, 1], "##SE##"),
    ] {
        maps.extend([
            written(sides, cells),
            written(sides, &cells.chars().rev().collect::<String>()),
        ]);
    }
    for map in maps {
        let Some(Outcome::Escaped(minutes @ 1..1000)) = lab.answer(&map)? else { continue };
        let right = map.outcome();
        if right.minutes().is_none_or(|shortest| minutes < shortest)
            && lab.is_right(&walled(&map))?
        {
            return Ok(format!(
                "The program finds a way through an outer wall: it escapes in {minutes} minute(s) \
                 from a {} dungeon where that is not possible, and it is right with rock all \
                 around that dungeon. Check both limits of all three coordinates before each move.",
                map.size()
            ));
        }
    }
    Err(NoHint::NotConfirmed)
}

pub fn not_shortest(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing(&[WrongAnswer])?;
    // A queue that is too small gives long answers too, but only in large dungeons.
    let own =
        failing.maps.get(failing.wrong_case()).filter(|map| reached_cells(map) <= 40).cloned();
    let rooms =
        (0..3).map(|seed| made(Kind::Random, Size::new(2, 3, 4), seed)).chain([open(cube(3))]);
    for map in own.into_iter().chain(rooms) {
        let Some((cells, Outcome::Escaped(minutes))) = route_cells(&map).zip(lab.answer(&map)?)
        else {
            continue;
        };
        let shortest = cells.len() as u32 - 1;
        if minutes > shortest && lab.is_right(&corridor(map.size(), &cells))? {
            let mazes =
                (0..4).map(|seed| made(Kind::Maze, cube(5 + 2 * (seed as usize % 2)), seed));
            require(lab.are_right(&mazes.collect::<Vec<_>>())?)?;
            return Ok(format!(
                "The program is right where there is only one route, but it takes {minutes} \
                 minutes where the shortest of several takes {shortest}. Use a breadth-first \
                 search, with a queue, and do not change a cell's minutes once it has them."
            ));
        }
    }
    Err(NoHint::NotConfirmed)
}

//! The right answer, from a search that this project did not write.

use std::collections::HashMap;

use dungeon_core::{Cell, Outcome, Position};
use dungeon_host::dungeon::map::{Map, from_coordinates};
use pathfinding::prelude::{bfs, dijkstra_all};

pub fn outcome(map: &Map) -> Outcome {
    let route = bfs(&start(map), |&at| open_neighbours(map, at), |&at| map[at] == Cell::Exit);
    route.map_or(Outcome::Trapped, |cells| Outcome::Escaped(cells.len() as u32 - 1))
}

/// The judge's output for these cases, in the judge's own words.
pub fn answers(maps: &[Map]) -> String {
    let line = |map| match outcome(map) {
        Outcome::Escaped(minutes) => format!("Escaped in {minutes} minute(s).\n"),
        Outcome::Trapped => "Trapped!\n".to_owned(),
    };
    maps.iter().map(line).collect()
}

/// Each cell that the start can reach, with its distance.
pub fn distances(map: &Map) -> Vec<(Position, u32)> {
    distances_from(map, &[start(map)]).into_iter().collect()
}

/// The distance from the nearest of `sources` that is not rock, for each cell that has one.
pub fn distances_from(map: &Map, sources: &[Position]) -> HashMap<Position, u32> {
    // `None` stands before all the sources.
    let next = |&at: &Option<Position>| -> Vec<_> {
        match at {
            None => sources
                .iter()
                .filter(|&&at| map[at] != Cell::Rock)
                .map(|&at| (Some(at), 0))
                .collect(),
            Some(at) => open_neighbours(map, at).map(|near| (Some(near), 1)).collect(),
        }
    };
    dijkstra_all(&None, next)
        .into_iter()
        .filter_map(|(at, (_, distance))| Some((at?, distance)))
        .collect()
}

fn start(map: &Map) -> Position {
    map.find(Cell::Start).expect("the map has a start")
}

/// Without the core's `Position::step`, which is under test.
fn open_neighbours(map: &Map, at: Position) -> impl Iterator<Item = Position> + use<'_> {
    let moves = (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]);
    let neighbours = moves.map(move |(axis, change)| {
        let mut near = [at.level, at.row, at.column];
        near[axis] = near[axis].wrapping_add_signed(change);
        from_coordinates(near)
    });
    neighbours.filter(|&near| map.size().contains(near) && map[near] != Cell::Rock)
}

//! The right answer, from a search that this project did not write.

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
    let others = dijkstra_all(&start(map), |&at| open_neighbours(map, at).map(|near| (near, 1)));
    others.into_iter().map(|(at, (_, distance))| (at, distance)).chain([(start(map), 0)]).collect()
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

//! What both kinds of picture show: the cells, their distances and the route.

use dungeon_core::{Direction, Outcome, Position};

use crate::dungeon::map::{Map, index, positions, volume};
use crate::dungeon::solve::OwnedRoute;

pub struct Scene {
    /// The case's number, its size and its answer.
    pub title: String,
    pub map: Map,
    pub route: Option<OwnedRoute>,
    /// The greatest distance from the start.
    pub farthest: u32,
    distances: Vec<Option<u32>>,
    moves: Vec<Option<Direction>>,
}

impl Scene {
    pub fn new(case: u64, map: Map) -> Self {
        let size = map.size();
        let (mut distances, mut farthest) = (vec![None; volume(size)], 0);
        let route = map.with_dungeon(|dungeon| {
            dungeon.distances(&mut |at, distance| {
                distances[index(size, at)] = Some(distance);
                farthest = distance;
            });
            dungeon.owned_route()
        });
        let mut moves = vec![None; volume(size)];
        for (at, &direction) in route.iter().flat_map(|route| route.cells().zip(&route.moves)) {
            moves[index(size, at)] = Some(direction);
        }
        let outcome = route.as_ref().map_or(Outcome::Trapped, OwnedRoute::outcome);
        let title = format!("Case {case}, {size}: {outcome}");
        Self { title, map, route, farthest, distances, moves }
    }

    /// The move that the route makes from this cell.
    pub fn next_move(&self, at: Position) -> Option<Direction> {
        self.moves[index(self.map.size(), at)]
    }

    /// Whether any cell is as `wanted`. A legend explains only what is in the picture.
    pub fn has(&self, wanted: impl Fn(Position) -> bool) -> bool {
        positions(self.map.size()).any(wanted)
    }

    /// The minutes from the start, if it can be reached.
    pub fn distance(&self, at: Position) -> Option<u32> {
        self.distances[index(self.map.size(), at)]
    }
}

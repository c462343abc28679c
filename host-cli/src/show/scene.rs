//! What both kinds of picture show: the cells, their distances and the route.

use dungeon_cli::engine::{Engine, WayOut};
use dungeon_cli::map::{Map, index, volume};
use dungeon_core::{Direction, Position};

use crate::answer::{Answer, Format};

pub struct Scene {
    /// The case's number, its size and its answer.
    pub title: String,
    pub map: Map,
    pub way_out: Option<WayOut>,
    /// The greatest distance from the start.
    pub farthest: u32,
    distances: Vec<Option<u32>>,
    moves: Vec<Option<Direction>>,
}

impl Scene {
    pub fn new(case: u64, engine: &mut dyn Engine) -> Self {
        let size = engine.size();
        let (mut distances, mut farthest) = (vec![None; volume(size)], 0);
        engine.distances(&mut |at, distance| {
            distances[index(size, at)] = Some(distance);
            farthest = distance;
        });
        let answer = Answer::find(case, engine, Format { route: true, json: false });
        let mut moves = vec![None; volume(size)];
        for (at, &direction) in answer.way_out.iter().flat_map(|way| way.cells().zip(&way.moves)) {
            moves[index(size, at)] = Some(direction);
        }
        let title = format!("Case {case}, {size}: {}", answer.outcome);
        Self { title, map: engine.map(), way_out: answer.way_out, farthest, distances, moves }
    }

    /// The move that the route makes from this cell.
    pub fn next_move(&self, at: Position) -> Option<Direction> {
        self.moves[index(self.map.size(), at)]
    }

    /// The minutes from the start, if it can be reached.
    pub fn distance(&self, at: Position) -> Option<u32> {
        self.distances[index(self.map.size(), at)]
    }
}

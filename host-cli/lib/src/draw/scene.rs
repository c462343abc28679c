//! What both kinds of picture show: the cells, the route, and perhaps the distances.

use dungeon_core::{Direction, Outcome, Position, Size};

use crate::dungeon::map::{Map, index, volume};
use crate::dungeon::solve::{AnyDungeon, OwnedRoute};

pub struct Scene {
    /// The case's number, its size and its answer.
    pub title: String,
    pub map: Map,
    pub route: Option<OwnedRoute>,
    moves: Vec<Option<Direction>>,
}

impl Scene {
    pub fn new(case: u64, dungeon: &mut dyn AnyDungeon) -> Self {
        let size = dungeon.size();
        let route = dungeon.owned_route();
        let mut outcome = Outcome::Trapped;
        let mut moves = vec![None; volume(size)];
        if let Some(route) = &route {
            outcome = route.outcome();
            for (at, &direction) in route.cells().zip(&route.moves) {
                moves[index(size, at)] = Some(direction);
            }
        }
        Self { title: format!("Case {case}, {size}: {outcome}"), map: dungeon.map(), route, moves }
    }

    /// The move that the route makes from this cell.
    pub fn next_move(&self, at: Position) -> Option<Direction> {
        self.moves[index(self.map.size(), at)]
    }
}

/// The minutes from the start to each cell. They take a search of the whole dungeon, so only a
/// picture that shows them asks for them.
pub struct Distances {
    size: Size,
    minutes: Vec<Option<u32>>,
    /// The greatest of them.
    pub farthest: u32,
}

impl Distances {
    pub fn from_start(dungeon: &mut dyn AnyDungeon) -> Self {
        let size = dungeon.size();
        let mut minutes = vec![None; volume(size)];
        let mut farthest = 0;
        dungeon.distances(&mut |at, distance| {
            minutes[index(size, at)] = Some(distance);
            farthest = distance;
        });
        Self { size, minutes, farthest }
    }

    /// `None` if the start cannot reach the cell.
    pub fn to(&self, at: Position) -> Option<u32> {
        self.minutes[index(self.size, at)]
    }
}

//! Minutes, routes and distances from the core's engines, at either capacity.

use dungeon_core::{
    Cell, Direction, Dungeon, FixedDungeon, GridError, Outcome, Position, Size, WideDungeon, Word,
};

use super::map::{Map, positions};
use super::storage::{Chosen, Storages};

/// The result of a search of a parsed case or a finished map, which cannot fail.
#[inline]
fn searched<T>(result: Result<T, GridError>) -> T {
    result.expect("a whole case has its start and its exit")
}

/// A route that outlives the dungeon's next case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnedRoute {
    start: Position,
    pub moves: Vec<Direction>,
}

impl OwnedRoute {
    pub fn outcome(&self) -> Outcome {
        Outcome::Escaped(self.moves.len() as u32)
    }

    /// The cells from the start to the exit, including both.
    pub fn cells(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |at| at.step(*moves.next()?))
    }
}

/// A dungeon of any capacity that holds a whole case.
pub trait AnyDungeon {
    fn size(&self) -> Size;
    fn map(&self) -> Map;
    fn load(&mut self, map: &Map);
    fn outcome(&mut self) -> Outcome;
    fn owned_route(&mut self) -> Option<OwnedRoute>;
    /// The outcome of an escape, and its moves as text, such as `east 4, south 3`.
    fn route_text(&mut self) -> Option<(Outcome, String)>;
    /// Gives `visit` each cell that the start can reach, with its minutes, the nearest first.
    fn distances(&mut self, visit: &mut dyn FnMut(Position, u32));
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize> AnyDungeon
    for FixedDungeon<W, L, R, C, S>
{
    fn size(&self) -> Size {
        FixedDungeon::size(self)
    }

    fn map(&self) -> Map {
        Map::from_fn(self.size(), |at| self.get(at).expect("the position is inside"))
    }

    fn load(&mut self, map: &Map) {
        self.reset(map.size(), Cell::Rock).expect("the map fits");
        for at in positions(map.size()) {
            self.set(at, map[at]).expect("the position is inside");
        }
    }

    fn outcome(&mut self) -> Outcome {
        searched(self.solve())
    }

    fn owned_route(&mut self) -> Option<OwnedRoute> {
        let start = self.start()?;
        let route = searched(self.route())?;
        Some(OwnedRoute { start, moves: route.collect() })
    }

    fn route_text(&mut self) -> Option<(Outcome, String)> {
        let route = searched(self.route())?;
        Some((Outcome::Escaped(route.len() as u32), route.to_string()))
    }

    fn distances(&mut self, visit: &mut dyn FnMut(Position, u32)) {
        searched(self.flood(visit));
    }
}

impl<'a> Chosen<'a, Dungeon> {
    pub fn any(self) -> &'a mut dyn AnyDungeon {
        match self {
            Self::Small(small) => small,
            Self::Large(large) => large,
        }
    }
}

impl Chosen<'_, WideDungeon> {
    #[inline(always)]
    pub fn size_and_outcome(self) -> (Size, Outcome) {
        match self {
            Self::Small(small) => (small.size(), searched(small.solve())),
            Self::Large(large) => (large.size(), searched(large.solve())),
        }
    }
}

impl Map {
    /// Loads the map into a dungeon that fits it, and gives that to `work`.
    pub fn with_dungeon<T>(&self, work: impl FnOnce(&mut dyn AnyDungeon) -> T) -> T {
        let mut storages = Storages::default();
        let dungeon = storages.choose(self.size()).any();
        dungeon.load(self);
        work(dungeon)
    }

    pub fn outcome(&self) -> Outcome {
        self.with_dungeon(|dungeon| dungeon.outcome())
    }

    pub fn owned_route(&self) -> Option<OwnedRoute> {
        self.with_dungeon(|dungeon| dungeon.owned_route())
    }

    pub fn route_text(&self) -> Option<(Outcome, String)> {
        self.with_dungeon(|dungeon| dungeon.route_text())
    }
}

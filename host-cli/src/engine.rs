//! The core's queue engine at the host's two capacities, behind one interface.

use dungeon_core::{Cell, Direction, Dungeon, FixedDungeon, Outcome, Position, Size, Word, slots};

use crate::map::{Map, positions};

/// The longest side that the judges set.
pub const JUDGE_SIDE: usize = Dungeon::CAPACITY.levels;

/// The longest side that the host takes.
pub const MAX_SIDE: usize = 128;

pub type LargeDungeon =
    FixedDungeon<u128, MAX_SIDE, MAX_SIDE, MAX_SIDE, { slots(MAX_SIDE, MAX_SIDE) }>;

/// Out of line, so that no caller's stack frame has to make room for one.
#[inline(never)]
pub fn new_large() -> Box<LargeDungeon> {
    Box::default()
}

/// Why a search of a parsed case or a finished map cannot fail.
pub const HAS_ENDS: &str = "a case has its start and its exit";

/// A route that outlives the dungeon's next case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WayOut {
    start: Position,
    pub moves: Vec<Direction>,
    /// As in `east 4, south 3`.
    pub text: String,
}

impl WayOut {
    /// From the start to the exit, with both.
    pub fn cells(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |at| at.step(*moves.next()?))
    }
}

/// A dungeon of any capacity that holds a whole case.
pub trait Engine {
    fn size(&self) -> Size;
    fn map(&self) -> Map;
    fn load(&mut self, map: &Map);
    fn outcome(&mut self) -> Outcome;
    fn way_out(&mut self) -> Option<WayOut>;
    fn distances(&mut self, visit: &mut dyn FnMut(Position, u32));
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize> Engine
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
        self.solve().expect(HAS_ENDS)
    }

    fn way_out(&mut self) -> Option<WayOut> {
        let start = self.start().expect(HAS_ENDS);
        let route = self.route().expect(HAS_ENDS)?;
        Some(WayOut { start, text: route.to_string(), moves: route.collect() })
    }

    fn distances(&mut self, visit: &mut dyn FnMut(Position, u32)) {
        self.flood(visit).expect(HAS_ENDS);
    }
}

/// The smaller of the two engines that fits `map`, loaded with it.
pub fn engine_for(map: &Map) -> Box<dyn Engine> {
    let is_small = map.size().fits(Dungeon::CAPACITY);
    let mut engine: Box<dyn Engine> =
        if is_small { Box::<Dungeon>::default() } else { new_large() };
    engine.load(map);
    engine
}

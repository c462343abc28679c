//! Seeded dungeons, for `gen`, the judge's suite, the tests and the benchmarks.
//!
//! People keep a `gen` command in place of its output. So what a kind makes of a seed must never
//! change, not even the order of the random numbers; tests check it. A better generator is a new kind.

mod corridors;
mod frontier;
mod long;
mod rng;

use std::fmt;

use dungeon_core::{Cell, Position, Size};
pub use rng::SeededRng;

use crate::dungeon::map::{
    Map, coordinates, from_coordinates, from_sides, neighbours, position, positions, sides, volume,
};

/// The share of rock in [`Kind::Random`], unless another is asked for.
pub const USUAL_ROCK: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Random,
    Maze,
    Snake,
    Trapped,
    Frontier,
    Long,
}

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        [
            Self::Open,
            Self::Random,
            Self::Maze,
            Self::Snake,
            Self::Trapped,
            Self::Frontier,
            Self::Long,
        ]
        .into_iter()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Random => "random",
            Self::Maze => "maze",
            Self::Snake => "snake",
            Self::Trapped => "trapped",
            Self::Frontier => "frontier",
            Self::Long => "long",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Open => "No rock, S and E in opposite corners: many shortest routes",
            Self::Random => "Rock, S and E anywhere",
            Self::Maze => "Branching corridors with one route",
            Self::Snake => "One corridor that goes through the whole box",
            Self::Trapped => "Rock only around E: a search has to visit everything",
            Self::Frontier => "Corridors that lead into open space: a very long queue",
            Self::Long => "One corridor with many turns: over 10,000 minutes at 30x30x30",
        }
    }

    /// The fewest cells that a dungeon of this kind can have.
    pub fn least_volume(self) -> usize {
        if self == Self::Trapped { 3 } else { 2 }
    }

    /// A dungeon of `size`, which has at least [`least_volume`](Self::least_volume) cells.
    pub fn make(self, size: Size, rng: &mut SeededRng) -> Map {
        assert!(volume(size) >= self.least_volume(), "{size} is too small for {self}");
        match self {
            Self::Open => turned(size, rng, |size, _| open(size)),
            Self::Random => random(size, USUAL_ROCK, rng),
            Self::Maze => turned(size, rng, corridors::maze),
            Self::Snake => turned(size, rng, |size, _| corridors::snake(size)),
            Self::Long => turned(size, rng, |size, _| long::long(size)),
            Self::Trapped => trapped(size, rng),
            Self::Frontier => turned(size, rng, |size, _| frontier::frontier(size)),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Each cell is rock with probability `rock`.
pub fn random(size: Size, rock: f64, rng: &mut SeededRng) -> Map {
    let map = Map::from_fn(size, |_| if rng.chance(rock) { Cell::Rock } else { Cell::Open });
    let (start, exit) = two_cells(size, rng);
    map.with_ends(start, exit)
}

/// A size with sides of 1 to `longest`, which is at least 2, and room for `S` and `E`.
pub fn any_size(longest: usize, rng: &mut SeededRng) -> Size {
    loop {
        let size = from_sides([(); 3].map(|()| 1 + rng.below(longest)));
        if volume(size) > 1 {
            return size;
        }
    }
}

/// Every size with exactly this many cells.
pub fn sizes_of_volume(cells: usize) -> impl Iterator<Item = Size> {
    let sizes = positions(Size::new(cells, cells, cells))
        .map(|last| from_sides(coordinates(last).map(|coordinate| coordinate + 1)));
    sizes.filter(move |&size| volume(size) == cells)
}

/// Every dungeon of `size`, which has few cells.
pub fn every_dungeon(size: Size) -> impl Iterator<Item = Map> {
    positions(size).flat_map(move |start| {
        let exits = positions(size).filter(move |&exit| exit != start);
        exits.flat_map(move |exit| with_any_rock(size, start, exit))
    })
}

/// Counts through the ways to place rock, with one bit for each cell but the two ends.
fn with_any_rock(size: Size, start: Position, exit: Position) -> impl Iterator<Item = Map> {
    let others: Vec<Position> = positions(size).filter(|&at| at != start && at != exit).collect();
    (0..1_u32 << others.len()).map(move |rocks| {
        let mut map = Map::filled(size, Cell::Open).with_ends(start, exit);
        for (bit, &at) in others.iter().enumerate() {
            if (rocks >> bit) & 1 == 1 {
                map[at] = Cell::Rock;
            }
        }
        map
    })
}

/// No rock, with the start in the first corner and the exit in the last.
pub fn open(size: Size) -> Map {
    Map::filled(size, Cell::Open).with_ends(position(size, 0), position(size, volume(size) - 1))
}

fn trapped(size: Size, rng: &mut SeededRng) -> Map {
    loop {
        let (start, exit) = two_cells(size, rng);
        if start.straight_distance(exit) > 1 {
            return walled_in(Map::filled(size, Cell::Open).with_ends(start, exit), exit);
        }
    }
}

/// `map` with rock on every side of the cell `at`.
pub fn walled_in(mut map: Map, at: Position) -> Map {
    for wall in neighbours(map.size(), at) {
        map[wall] = Cell::Rock;
    }
    map
}

fn two_cells(size: Size, rng: &mut SeededRng) -> (Position, Position) {
    let cells = volume(size);
    let first = rng.below(cells);
    let second = (first + 1 + rng.below(cells - 1)) % cells;
    (position(size, first), position(size, second))
}

/// What `make` builds, turned and mirrored at random into `size`.
fn turned(size: Size, rng: &mut SeededRng, make: impl FnOnce(Size, &mut SeededRng) -> Map) -> Map {
    let mut axes = [0, 1, 2];
    rng.shuffle(&mut axes);
    let mirrored = [(); 3].map(|()| rng.chance(0.5));
    let sides = sides(size);
    let made = make(from_sides(axes.map(|axis| sides[axis])), rng);
    Map::from_fn(size, |at| {
        let at = coordinates(at);
        let along =
            |axis: usize| if mirrored[axis] { sides[axis] - 1 - at[axis] } else { at[axis] };
        made[from_coordinates(axes.map(along))]
    })
}

//! The built-in tests, small ones first, each made for one kind of bug.
//!
//! No test may be too hard for a correct program. So a file has at most a few hundred cases, in case the
//! program clears large arrays for each, and at most a few full-size ones, in case it is Python.

use std::ops::RangeInclusive;

use dungeon_core::{Cell, Size};
use dungeon_host::dungeon::map::{
    Map, coordinates, cube, from_coordinates, from_sides, sides, volume,
};
use dungeon_host::dungeon::read::{Stream, read_batch};
use dungeon_host::generate::{Kind, SeededRng, any_size, every_dungeon, random, sizes_of_volume};

use crate::hints::dungeons::{corridor, made, route_cells};
use crate::test::Test;

const MANY: usize = 350;
/// The cells in one file, unless a single case has more.
const MOST_CELLS: usize = 6 * 27_000;

/// A program may use one of these for "no way out", or keep its minutes in a byte.
const ROUND_ANSWERS: [usize; 14] =
    [99, 100, 126, 127, 128, 129, 254, 255, 256, 257, 999, 1000, 9999, 10_000];

type Recipe = fn(&mut Maker) -> Vec<Map>;

/// The name of each test, what it stresses, and its cases.
const SUITE: [(&str, &str, Recipe); 25] = [
    ("next-door", "S next to E, in each of the six directions", |_| every(2..=2)),
    ("tiny", "every dungeon of three or four cells", |_| every(3..=4)),
    ("small-1", "edges and corners, in five to eight cells", |m| m.small(5..=8)),
    ("small-2", "edges and corners, in nine to twelve cells", |m| m.small(9..=12)),
    ("small-detours", "routes that first lead away from E", |m| m.detours(|m| m.of_volume(6..=12))),
    ("small-shuffled", "state that is left over from the case before", Maker::shuffled),
    ("sample", "the problem statement's own cases", |_| sample()),
    ("detours", "routes that first lead away from E", |m| m.detours(|m| m.any_size(5))),
    ("unequal-sides", "three different sides, in every order", |m| m.in_every_order([2, 3, 5], 4)),
    ("many-cases", "hundreds of cases in one file", |m| m.scattered(MANY, 6)),
    ("lines", "one side at the limit and two of 1", |m| m.in_every_order([1, 1, m.side], 1)),
    ("slabs", "one side at the limit and two short ones", |m| m.in_every_order([2, 3, m.side], 1)),
    ("planes", "two sides at the limit and one of 1", |m| m.in_every_order([1, m.side, m.side], 1)),
    ("medium", "loops, where the first route found is not the shortest", |m| m.scattered(80, 14)),
    ("large-then-small", "cells that are left over from a larger case", Maker::large_then_small),
    ("faces", "the six faces of the full box", Maker::faces),
    ("any-size", "random rock, with sides up to the limit", |m| m.scattered(24, m.side)),
    ("snakes", "one long corridor: answers in the thousands", |m| m.full(Kind::Snake)),
    ("long", "answers above 10,000, and those that programs take for \"none\"", Maker::long),
    ("mazes", "long routes among dead ends", |m| m.full(Kind::Maze)),
    ("random", "full-size boxes with random rock", |m| m.full(Kind::Random)),
    ("open", OPEN, |m| m.full(Kind::Open)),
    ("trapped", "searches that visit every cell, one after another", |m| m.full(Kind::Trapped)),
    ("frontier", "the most cells at one distance, and so in a queue", |m| m.full(Kind::Frontier)),
    ("wide-open", "full-size boxes with little rock", |m| m.full_with(|m, size| m.sparse(size))),
];

const OPEN: &str = "the most shortest routes, which queue a cell again and again \
                    unless it is marked when it is queued";

pub fn tests(seed: u64, max_side: usize) -> impl Iterator<Item = Test> {
    let mut maker = Maker::new(seed, max_side);
    SUITE.into_iter().filter_map(move |(name, stresses, recipe)| {
        let maps = maker.within_limits(recipe);
        (!maps.is_empty()).then(|| Test { stresses: Some(stresses), ..Test::of_maps(name, &maps) })
    })
}

pub struct Maker {
    rng: SeededRng,
    /// The longest side that is allowed.
    side: usize,
}

impl Maker {
    pub fn new(seed: u64, side: usize) -> Self {
        Self { rng: SeededRng::new(seed), side }
    }

    /// The cases that `recipe` makes, without those with too long a side and those that overfill the file.
    pub fn within_limits(&mut self, recipe: impl FnOnce(&mut Self) -> Vec<Map>) -> Vec<Map> {
        let limit = cube(self.side);
        let most_cells = MOST_CELLS + volume(limit);
        let mut maps = recipe(self);
        let mut cells = 0;
        maps.retain(|map| {
            let fits = map.size().fits(limit) && cells + volume(map.size()) <= most_cells;
            if fits {
                cells += volume(map.size());
            }
            fits
        });
        maps
    }

    /// Many dungeons with this many cells, the smallest first.
    pub fn small(&mut self, cells: RangeInclusive<usize>) -> Vec<Map> {
        let sizes: Vec<Size> = (0..MANY).map(|_| self.of_volume(cells.clone())).collect();
        smallest_first(sizes.into_iter().map(|size| self.rocky(size)).collect())
    }

    fn shuffled(&mut self) -> Vec<Map> {
        let mut maps = self.small(2..=8);
        self.rng.shuffle(&mut maps);
        maps
    }

    /// Dungeons whose route is longer than the straight distance.
    fn detours(&mut self, size: fn(&mut Self) -> Size) -> Vec<Map> {
        let is_detour = |map: &Map| {
            let ends = map.find(Cell::Start).zip(map.find(Cell::Exit));
            let straight = ends.map(|(start, exit)| start.straight_distance(exit) as u32);
            map.outcome().minutes() > straight
        };
        let tries = (0..30 * MANY).map(|_| {
            let size = size(self);
            Kind::Random.make(size, &mut self.rng)
        });
        smallest_first(tries.filter(is_detour).take(MANY).collect())
    }

    fn scattered(&mut self, count: usize, longest: usize) -> Vec<Map> {
        let sizes: Vec<Size> = (0..count).map(|_| self.any_size(longest)).collect();
        sizes.into_iter().map(|size| self.rocky(size)).collect()
    }

    /// Every kind, `times` over, with these sides in every order.
    fn in_every_order(&mut self, [a, b, c]: [usize; 3], times: usize) -> Vec<Map> {
        let orders = [[a, b, c], [b, c, a], [c, a, b], [a, c, b], [b, a, c], [c, b, a]];
        let mut maps = Vec::new();
        for kind in Kind::all() {
            for size in orders.repeat(times).into_iter().map(from_sides) {
                if volume(size) >= kind.least_volume() {
                    maps.push(kind.make(size, &mut self.rng));
                }
            }
        }
        maps
    }

    /// Open boxes, whose cells would lead a program with a bug around the rock of the next cases.
    fn large_then_small(&mut self) -> Vec<Map> {
        let mut maps = Vec::new();
        for side in [self.side, self.side.div_ceil(2).max(2), 8, 5, 3] {
            maps.push(Kind::Open.make(cube(side), &mut self.rng));
            maps.extend(self.scattered(20, side.min(5)));
        }
        maps
    }

    /// Solid boxes but for one face, which the route crosses from corner to corner.
    fn faces(&mut self) -> Vec<Map> {
        let last = self.side - 1;
        let face = |(axis, depth): (usize, usize)| {
            let corner =
                |rest| from_coordinates([0, 1, 2].map(|a| if a == axis { depth } else { rest }));
            let is_open = |at| coordinates(at)[axis] == depth;
            Map::from_fn(cube(self.side), |at| if is_open(at) { Cell::Open } else { Cell::Rock })
                .with_ends(corner(depth), corner(last - depth))
        };
        [(0, last), (1, last), (2, last), (0, 0), (1, 0), (2, 0)].map(face).into()
    }

    /// The longest routes, and corridors that are cut to each of `ROUND_ANSWERS` that has room.
    fn long(&mut self) -> Vec<Map> {
        let mut longest = self.full(Kind::Long);
        // The corridors take about as much room as two of these.
        longest.truncate(longest.len().saturating_sub(2).max(1));
        let route_in = |side| route_cells(&made(Kind::Long, cube(side), 1)).unwrap_or_default();
        let mut side = 2;
        let mut route = route_in(side);
        let mut maps = Vec::new();
        for minutes in ROUND_ANSWERS {
            // Each corridor gets the smallest cube that has room for it.
            while route.len() <= minutes && side < self.side {
                side += 1;
                route = route_in(side);
            }
            if route.len() > minutes {
                maps.push(corridor(cube(side), &route[..=minutes]));
            }
        }
        [maps, longest].concat()
    }

    fn full(&mut self, kind: Kind) -> Vec<Map> {
        self.full_with(|maker, size| kind.make(size, &mut maker.rng))
    }

    fn full_with(&mut self, make: impl Fn(&mut Self, Size) -> Map) -> Vec<Map> {
        let size = cube(self.side);
        (0..(MOST_CELLS / volume(size)).clamp(1, 6)).map(|_| make(self, size)).collect()
    }

    fn sparse(&mut self, size: Size) -> Map {
        random(size, 0.05, &mut self.rng)
    }

    fn rocky(&mut self, size: Size) -> Map {
        let rock = 0.6 * self.rng.fraction();
        random(size, rock, &mut self.rng)
    }

    fn any_size(&mut self, longest: usize) -> Size {
        any_size(longest, &mut self.rng)
    }

    /// Any size whose cells number within `cells`. Long thin ones are rarer, as they hold less.
    fn of_volume(&mut self, cells: RangeInclusive<usize>) -> Size {
        loop {
            let size = self.any_size(*cells.end());
            let is_line = sides(size).contains(&volume(size));
            if cells.contains(&volume(size)) && (!is_line || self.rng.chance(0.3)) {
                return size;
            }
        }
    }
}

fn every(cells: RangeInclusive<usize>) -> Vec<Map> {
    cells.flat_map(sizes_of_volume).flat_map(every_dungeon).collect()
}

/// The two cases of the problem statement.
pub(super) fn sample() -> Vec<Map> {
    let text = "3 4 5 S.... .###. .##.. ###.# ##### ##### ##.## ##... ##### ##### #.### ####E \
                1 3 3 S## #E# ###";
    read_batch(Stream::new("sample", text.as_bytes())).expect("the sample is valid")
}

fn smallest_first(mut maps: Vec<Map>) -> Vec<Map> {
    maps.sort_by_key(|map| volume(map.size()));
    maps
}

//! A dungeon with far more cells at one distance than the box's cross-section has.

use dungeon_core::{Cell, Position, Size};

use super::corridors::dig;
use crate::dungeon::map::{
    Map, coordinates, from_coordinates, neighbours, position, positions, sides, volume,
};

/// Branches shorter than this would touch each other's walls.
const SHORTEST_BRANCH: usize = 3;

/// Walled corridors fork evenly from the centre, along each axis in turn, so that all their tips
/// are equally far from `S`. The search then spreads into open space from every tip at once.
pub(super) fn frontier(size: Size) -> Map {
    let centre = from_coordinates(sides(size).map(|side| (side - 1) / 2));
    let mut tree = Map::filled(size, Cell::Rock);
    let mut tips = vec![centre];
    let mut branches = sides(size).map(|side| side / 4);
    while branches.iter().any(|&length| length >= SHORTEST_BRANCH) {
        for (axis, length) in branches.iter_mut().enumerate() {
            if *length >= SHORTEST_BRANCH {
                tips = tips.iter().flat_map(|&tip| fork(&mut tree, tip, axis, *length)).collect();
            }
            *length /= 2;
        }
    }

    let mut map = Map::filled(size, Cell::Open);
    // Only the tips get no walls.
    for tip in tips {
        tree[tip] = Cell::Exit;
    }
    for corridor in positions(size).filter(|&at| tree[at] == Cell::Open) {
        for wall in neighbours(size, corridor).filter(|&near| tree[near] == Cell::Rock) {
            map[wall] = Cell::Rock;
        }
    }
    map.with_ends(centre, position(size, volume(size) - 1))
}

/// Digs `length` cells both ways along `axis`, and gives the two ends.
fn fork(tree: &mut Map, from: Position, axis: usize, length: usize) -> [Position; 2] {
    let mut before = coordinates(from);
    let mut after = coordinates(from);
    before[axis] -= length;
    after[axis] += length;
    let ends = [before, after].map(from_coordinates);
    dig(tree, ends[0], ends[1]);
    ends
}

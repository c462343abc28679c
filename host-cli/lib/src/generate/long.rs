//! One corridor that is much longer than a snake's, because it also bends between the levels.

use dungeon_core::{Cell, Position, Size};

use crate::dungeon::map::{Map, coordinates, index, neighbours, position, sides, volume};

/// Grows a corridor from the first corner. It only steps to a cell that has no other open
/// neighbour, and prefers cells that are far from the centre and block few others. At a dead end it steps back. The
/// result is the longest corridor that it has seen.
pub(super) fn long(size: Size) -> Map {
    let number = |at| index(size, at);
    let mut open_neighbours = vec![0_i8; volume(size)];
    // Each cell is entered only once, so this keeps every corridor.
    let mut came_from: Vec<Option<Position>> = vec![None; volume(size)];
    let start = position(size, 0);
    let (mut trail, mut longest) = (Vec::new(), (0, start));
    let mut next = Some((start, start));
    loop {
        let change = if let Some((from, to)) = next {
            came_from[number(to)] = Some(from);
            trail.push(to);
            if trail.len() > longest.0 {
                longest = (trail.len(), to);
            }
            Some((to, 1))
        } else {
            trail.pop().map(|dead_end| (dead_end, -1))
        };
        let (Some((changed, change)), Some(&at)) = (change, trail.last()) else { break };
        neighbours(size, changed).for_each(|near| open_neighbours[number(near)] += change);
        let has = |cell, count| {
            came_from[number(cell)].is_none() && open_neighbours[number(cell)] == count
        };
        let blocked = |&to: &Position| neighbours(size, to).filter(|&near| has(near, 0)).count();
        next = neighbours(size, at)
            .filter(|&to| has(to, 1))
            .min_by_key(|to| blocked(to) as isize - 3 * from_centre(size, *to))
            .map(|to| (at, to));
    }
    let mut map = Map::filled(size, Cell::Rock);
    let way_back = std::iter::successors(Some(longest.1), |&at| came_from[number(at)]);
    way_back.take(longest.0).for_each(|at| map[at] = Cell::Open);
    map.with_ends(start, longest.1)
}

fn from_centre(size: Size, at: Position) -> isize {
    let twice = |(side, coordinate): (usize, usize)| (2 * coordinate).abs_diff(side - 1);
    (sides(size).into_iter().zip(coordinates(at)).map(twice).sum::<usize>() / 2) as isize
}

//! Dungeons of one-cell corridors. These join *rooms*: the cells whose coordinates are all even.

use dungeon_core::{Cell, Direction, Position, Size};

use super::SeededRng;
use crate::dungeon::map::{Map, coordinates, from_coordinates, position, sides};

const ORIGIN: Position = Position::new(0, 0, 0);

/// A random depth-first tree over the rooms, from the first corner to the last.
pub(super) fn maze(size: Size, rng: &mut SeededRng) -> Map {
    let mut map = Map::filled(size, Cell::Rock);
    map[ORIGIN] = Cell::Open;
    let mut trail = vec![ORIGIN];
    while let Some(&at) = trail.last() {
        let door_and_room = |direction| {
            let door = at.step(direction)?;
            let room = door.step(direction)?;
            (size.contains(room) && map[room] == Cell::Rock).then_some((door, room))
        };
        let choices: Vec<_> = Direction::ALL.into_iter().filter_map(door_and_room).collect();
        if choices.is_empty() {
            trail.pop();
        } else {
            let (door, room) = choices[rng.below(choices.len())];
            map[door] = Cell::Open;
            map[room] = Cell::Open;
            trail.push(room);
        }
    }
    let last_room = sides(size).map(|side| (side - 1) / 2 * 2);
    ending_at(map, from_coordinates(last_room))
}

/// Back and forth along every second row of every second level.
pub(super) fn snake(size: Size) -> Map {
    let mut map = Map::filled(size, Cell::Rock);
    let mut rows: Vec<usize> = (0..size.rows).step_by(2).collect();
    let mut at = ORIGIN;
    for level in (0..size.levels).step_by(2) {
        for &row in &rows {
            let near_end = Position::new(level, row, at.column);
            let far_end = Position::new(level, row, size.columns - 1 - at.column);
            dig(&mut map, at, near_end);
            dig(&mut map, near_end, far_end);
            at = far_end;
        }
        rows.reverse();
    }
    ending_at(map, at)
}

/// Opens the straight line between two cells, with both.
pub(super) fn dig(map: &mut Map, from: Position, to: Position) {
    let mut at = coordinates(from);
    let to = coordinates(to);
    map[from] = Cell::Open;
    while let Some(axis) = (0..3).find(|&axis| at[axis] != to[axis]) {
        at[axis] = if at[axis] < to[axis] { at[axis] + 1 } else { at[axis] - 1 };
        map[from_coordinates(at)] = Cell::Open;
    }
}

/// Starts at the origin. A box with only that one room gets its exit in the next cell.
fn ending_at(map: Map, exit: Position) -> Map {
    let exit = if exit == ORIGIN { position(map.size(), 1) } else { exit };
    map.with_ends(ORIGIN, exit)
}

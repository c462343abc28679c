//! The dungeons that the experiments use.

use dungeon_core::{Cell, Position, Size};

use crate::dungeon::map::{Map, coordinates, from_coordinates, from_sides, sides};
use crate::generate::{Kind, SeededRng};

/// Its cells are in the order of the text.
pub fn written(sides: [usize; 3], cells: &str) -> Map {
    let mut cells = cells.chars().map(|letter| match letter {
        'S' => Cell::Start,
        'E' => Cell::Exit,
        '.' => Cell::Open,
        _ => Cell::Rock,
    });
    Map::from_fn(from_sides(sides), |_| cells.next().unwrap_or(Cell::Rock))
}

/// Straight lines with different answers. Almost any search gets them right.
pub fn easy() -> [Map; 4] {
    ["S......E", "S#E", "SE", "S..E"].map(|row| written([1, 1, row.len()], row))
}

pub fn made(kind: Kind, size: Size, seed: u64) -> Map {
    kind.make(size, &mut SeededRng::new(seed))
}

/// Rock, but for one corridor with the start and the exit at its ends.
pub fn corridor(size: Size, cells: &[Position]) -> Map {
    let mut map = Map::filled(size, Cell::Rock);
    cells.iter().for_each(|&at| map[at] = Cell::Open);
    map.with_ends(cells[0], cells[cells.len() - 1])
}

/// The cells of a shortest route, if there is one.
pub fn route_cells(map: &Map) -> Option<Vec<Position>> {
    Some(map.owned_route()?.cells().collect())
}

/// `map` with one layer of rock around it.
pub fn walled(map: &Map) -> Map {
    Map::from_fn(from_sides(sides(map.size()).map(|side| side + 2)), |at| {
        let inner = from_coordinates(coordinates(at).map(|coordinate| coordinate.wrapping_sub(1)));
        if map.size().contains(inner) { map[inner] } else { Cell::Rock }
    })
}

pub fn reached_cells(map: &Map) -> usize {
    let mut count = 0;
    map.with_dungeon(|dungeon| dungeon.distances(&mut |_, _| count += 1));
    count
}

//! The dungeons that the experiments use.

use dungeon_core::{Cell, Direction, Position, Size};
use dungeon_host::dungeon::map::{Map, coordinates, cube, from_coordinates, from_sides, sides};
use dungeon_host::generate::{Kind, SeededRng};

/// `cells` are in the order of the text.
pub fn written(sides: [usize; 3], cells: &str) -> Map {
    let mut cells = cells.chars().filter_map(Cell::from_letter);
    Map::from_fn(from_sides(sides), |_| cells.next().unwrap_or(Cell::Rock))
}

/// Straight lines with different answers. Almost any search gets them right.
pub fn easy() -> [Map; 4] {
    ["S......E", "S#E", "SE", "S..E"].map(|row| written([1, 1, row.len()], row))
}

/// Small dungeons of many shapes, most of them with several routes.
pub fn small() -> Vec<Map> {
    let shapes = [[2, 3, 4], [4, 2, 3], [3, 4, 2], [1, 4, 5], [3, 3, 3], [3, 4, 5]].map(from_sides);
    let random = (0..18).map(|seed| made(Kind::Random, shapes[seed % shapes.len()], seed as u64));
    random.chain(easy()).collect()
}

/// The exit is next to the start, in each direction, in the middle of solid rock.
pub fn next_door() -> Vec<Map> {
    Direction::ALL.map(|direction| corridor(cube(4), &straight(direction, 1, 1))).into()
}

/// The exit is next to the start, and neither has two equal coordinates.
pub fn off_the_diagonal(direction: Direction) -> Map {
    let moved = |at: Position| {
        let [level, row, column] = coordinates(at);
        Position::new(level, row + 2, column + 4)
    };
    let cells: Vec<Position> = straight(direction, 1, 0).into_iter().map(moved).collect();
    corridor(Size::new(2, 4, 6), &cells)
}

/// Rock, but for a route of one step and then two steps in another direction.
pub fn bent(first: Direction, then: Direction) -> Map {
    let mut cells = vec![Position::new(2, 2, 2)];
    for direction in [first, then, then] {
        cells.extend(cells[cells.len() - 1].step(direction));
    }
    corridor(cube(5), &cells)
}

/// The cells of `moves` steps in one direction, with `margin` cells before them on each axis.
pub fn straight(direction: Direction, moves: usize, margin: usize) -> Vec<Position> {
    let start = Position::new(moves, moves, moves);
    let cells = std::iter::successors(Some(start), |at| at.step(direction)).take(moves + 1);
    let cells: Vec<[usize; 3]> = cells.map(coordinates).collect();
    let least = cells[0].min(cells[moves]);
    let moved = |at: [usize; 3]| [0, 1, 2].map(|axis| at[axis] - least[axis] + margin);
    cells.into_iter().map(moved).map(from_coordinates).collect()
}

pub fn made(kind: Kind, size: Size, seed: u64) -> Map {
    kind.make(size, &mut SeededRng::new(seed))
}

/// Rock, but for one corridor with the start and the exit at its ends.
pub fn corridor(size: Size, cells: &[Position]) -> Map {
    let mut map = Map::filled(size, Cell::Rock);
    for &at in cells {
        map[at] = Cell::Open;
    }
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

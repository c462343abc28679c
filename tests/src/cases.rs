//! Dungeons to test with.

use dungeon_core::{Cell, Position, Size};
use dungeon_host::dungeon::map::{Map, cube, positions, volume};
use dungeon_host::generate::{Kind, SeededRng, any_size, random};

pub const SAMPLE: &str = include_str!("../../host-cli/sample.in");
pub const SAMPLE_ANSWERS: &str = "Escaped in 11 minute(s).\nTrapped!\n";

/// One dungeon of every kind that `size` has room for.
pub fn every_kind(size: Size, rng: &mut SeededRng) -> Vec<Map> {
    let kinds = Kind::all().filter(|kind| volume(size) >= kind.least_volume());
    kinds.map(|kind| kind.make(size, rng)).collect()
}

/// Dungeons with sides of up to `longest`, from no rock to so much that most are trapped.
pub fn scattered(count: usize, longest: usize, rng: &mut SeededRng) -> Vec<Map> {
    (0..count).map(|_| random(any_size(longest, rng), 0.75 * rng.fraction(), rng)).collect()
}

/// `first` in the lower half of the levels and `second` in the upper, each with its corridor or
/// its open cells, and one door between them. The route has to go through both.
pub fn joined(first: Kind, second: Kind, side: usize, rng: &mut SeededRng) -> Map {
    let (half, size) = (Size::new((side - 1) / 2, side, side), cube(side));
    let [lower, upper] = [first, second].map(|kind| kind.make(half, rng));
    let mut map = Map::from_fn(size, |at| {
        let above = Position::new(at.level.wrapping_sub(half.levels + 1), at.row, at.column);
        let cell = [(&lower, at), (&upper, above)].into_iter().find(|&(_, at)| half.contains(at));
        if cell.is_none_or(|(map, at)| map[at] == Cell::Rock) { Cell::Rock } else { Cell::Open }
    });
    let find = |map: &Map, end| map.find(end).expect("it has both ends");
    let (from, to) = (find(&lower, Cell::Exit), find(&upper, Cell::Start));
    // A shaft from each of those two cells to the level between the halves, and a corridor there.
    for at in positions(size) {
        let is_under = |cell: Position| (at.row, at.column) == (cell.row, cell.column);
        let is_shaft = is_under(from) && (from.level..=half.levels).contains(&at.level)
            || is_under(to) && (half.levels..=half.levels + 1 + to.level).contains(&at.level);
        if is_shaft || at.level == half.levels && (at.row == from.row || at.column == to.column) {
            map[at] = Cell::Open;
        }
    }
    let exit = find(&upper, Cell::Exit);
    let exit = Position::new(exit.level + half.levels + 1, exit.row, exit.column);
    map.with_ends(find(&lower, Cell::Start), exit)
}

/// Halls of `hall` cells a side with walls between them, and one door in most walls.
pub fn halls(side: usize, hall: usize, rng: &mut SeededRng) -> Map {
    let size = cube(side);
    let map = Map::from_fn(size, |at| {
        let places = [at.level, at.row, at.column].map(|coordinate| coordinate % (hall + 1));
        let count = |place| places.iter().filter(|&&other| other == place).count();
        let is_door = count(hall) == 1 && count(0) == 2 && rng.chance(0.6);
        if count(hall) == 0 || is_door { Cell::Open } else { Cell::Rock }
    });
    let last = (side - 1) / (hall + 1) * (hall + 1);
    map.with_ends(Position::new(0, 0, 0), Position::new(last, last, last))
}

/// As Windows saves a text in "Unicode".
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

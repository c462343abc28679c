//! Routes and distances, at every capacity.

use dungeon_core::{Cell, Direction, Dungeon, FixedDungeon, Position, Size, slots};
use dungeon_host::dungeon::map::{Map, cube, from_coordinates, from_sides, index, sides, volume};
use dungeon_host::dungeon::solve::AnyDungeon;
use dungeon_host::dungeon::storage::{LargeDungeon, new_large};
use dungeon_host::generate::{Kind, SeededRng, random};
use dungeon_tests::cases::every_kind;
use dungeon_tests::oracle;

#[track_caller]
fn assert_route_and_distances(engine: &mut dyn AnyDungeon, map: &Map) {
    engine.load(map);
    let route = engine.owned_route();
    let minutes = route.as_ref().map(|route| route.moves.len() as u32);
    assert_eq!(minutes, oracle::outcome(map).minutes(), "{}", map.text());
    assert_eq!(route, map.owned_route(), "the route is the same at every capacity");
    if let Some(route) = route {
        let mut at = map.find(Cell::Start).unwrap();
        for direction in route.moves {
            let Position { level, row, column, .. } = at;
            at = from_coordinates(match direction {
                Direction::North => [level, row - 1, column],
                Direction::South => [level, row + 1, column],
                Direction::West => [level, row, column - 1],
                Direction::East => [level, row, column + 1],
                Direction::Up => [level + 1, row, column],
                Direction::Down => [level - 1, row, column],
            });
            assert!(map.size().contains(at) && map[at] != Cell::Rock);
        }
        assert_eq!(map[at], Cell::Exit);
    }

    let (mut flooded, mut expected) = (Vec::new(), oracle::distances(map));
    engine.distances(&mut |at, distance| flooded.push((at, distance)));
    assert!(flooded.is_sorted_by_key(|&(_, distance)| distance));
    for cells in [&mut flooded, &mut expected] {
        cells.sort_by_key(|&(at, _)| index(map.size(), at));
    }
    assert_eq!(flooded, expected);
}

/// Every kind at the `full` size, and then `count` random dungeons within it.
fn check_capacity(engine: &mut dyn AnyDungeon, full: Size, count: usize) {
    let rng = &mut SeededRng::new(volume(full) as u64);
    let mut maps = every_kind(full, rng);
    while maps.len() < count {
        let size = from_sides(sides(full).map(|side| 1 + rng.below(side)));
        if volume(size) > 1 {
            maps.push(random(size, 0.6 * rng.fraction(), rng));
        }
    }
    maps.iter().for_each(|map| assert_route_and_distances(engine, map));
}

#[test]
fn with_every_word_filled_to_its_last_bit() {
    macro_rules! check {
        ($($word:ty: $levels:literal, $rows:literal, $columns:literal;)*) => {$(
            let new = FixedDungeon::<$word, $levels, $rows, $columns, { slots($levels, $rows) }>::new;
            check_capacity(&mut new(), Size::new($levels, $rows, $columns), 200);
        )*};
    }
    check! {
        u8: 1, 1, 8;
        u8: 3, 8, 8;
        u16: 4, 5, 16;
        u32: 5, 1, 32;
        u64: 1, 6, 64;
        u128: 3, 3, 128;
    }
}

#[test]
fn at_the_usual_capacity() {
    check_capacity(&mut Dungeon::new(), Dungeon::CAPACITY, 150);
}

#[test]
fn at_the_large_capacity() {
    let mut large = new_large();
    for full in [Size::new(128, 9, 9), Size::new(9, 128, 9), Size::new(9, 9, 128), cube(40)] {
        assert!(full.fits(LargeDungeon::CAPACITY));
        check_capacity(&mut *large, full, 20);
    }
}

#[test]
fn a_route_may_be_longer_than_sixteen_bits_can_count() {
    let map = Kind::Snake.make(cube(66), &mut SeededRng::new(1));
    assert!(oracle::outcome(&map).minutes() > Some(65_535));
    assert_route_and_distances(&mut *new_large(), &map);
}

#[test]
fn a_route_counts_down_and_displays_what_is_left() {
    let ends = (Position::new(0, 0, 0), Position::new(1, 3, 2));
    let mut dungeon = Dungeon::new();
    dungeon.load(&Map::filled(Size::new(2, 4, 3), Cell::Open).with_ends(ends.0, ends.1));
    let mut route = dungeon.route().unwrap().unwrap();
    assert_eq!((route.len(), route.to_string().as_str()), (6, "east 2, south 3, up 1"));
    assert_eq!(route.nth(2), Some(Direction::South));
    assert_eq!((route.len(), format!("{route:?}").as_str()), (3, "Route(south 2, up 1)"));
    assert_eq!(route.by_ref().count(), 3);
    assert_eq!((route.next(), route.to_string().as_str()), (None, ""));

    dungeon.load(&Map::filled(Size::new(2, 4, 3), Cell::Open).with_ends(ends.1, ends.0));
    assert_eq!(dungeon.route_text().unwrap().1, "north 3, west 2, down 1");
}

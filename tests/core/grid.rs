//! Filling, reading and changing a dungeon with no text.

use dungeon_core::{
    Cell, Dungeon, GridError, LargeWideDungeon, Outcome, Parser, Position, ServeError, Size,
    WideDungeon,
};
use dungeon_host::dungeon::map::{Map, cube, position, positions, volume};
use dungeon_host::dungeon::solve::AnyDungeon as _;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::cases::{every_kind, scattered};
use dungeon_tests::oracle;
use dungeon_tests::properties::{Step, steps};

#[test]
fn both_engines_hold_the_judges_limit() {
    assert_eq!([Dungeon::CAPACITY, WideDungeon::CAPACITY], [cube(30); 2]);
}

#[test]
fn the_large_wide_dungeon_takes_any_memory_that_is_enough() {
    assert!(LargeWideDungeon::new(|words| vec![0; words - 1]).is_none());
    let mut large = LargeWideDungeon::new(|words| vec![u64::MAX; words + 3]).unwrap();
    assert_eq!(large.solve(), Err(GridError::NoStart));
    for map in every_kind(Size::new(5, 9, 70), &mut SeededRng::new(1)) {
        let (text, parser) = (map.text(), Parser::new(map.size()));
        let steps = steps(text.as_bytes(), 999, parser, &mut large, |large| large.solve().unwrap());
        assert_eq!((&steps[1], large.size()), (&Step::Answer(oracle::outcome(&map)), map.size()));
    }
}

#[test]
fn all_the_state_takes_about_ten_kib() {
    assert!(size_of::<Dungeon>() < 10_500, "{}", size_of::<Dungeon>());
}

#[test]
fn cells_read_back_as_they_were_set_even_after_a_search() {
    let mut dungeon = Dungeon::new();
    for map in scattered(100, 30, &mut SeededRng::new(1)) {
        dungeon.load(&map);
        dungeon.solve().unwrap();
        assert_eq!(dungeon.map(), map);
        assert_eq!(
            (dungeon.start(), dungeon.exit()),
            (map.find(Cell::Start), map.find(Cell::Exit))
        );
    }
}

#[test]
fn it_solves_again_after_each_change() {
    let rng = &mut SeededRng::new(2);
    let mut map = Kind::Random.make(Size::new(3, 5, 7), rng);
    let mut dungeon = Dungeon::new();
    dungeon.load(&map);
    for _ in 0..2_000 {
        let at = position(map.size(), rng.below(volume(map.size())));
        if matches!(map[at], Cell::Start | Cell::Exit) {
            continue;
        }
        let cell = [Cell::Rock, Cell::Rock, Cell::Open, Cell::Start, Cell::Exit][rng.below(5)];
        if matches!(cell, Cell::Start | Cell::Exit) {
            let old = map.find(cell).unwrap();
            map[old] = Cell::Open;
        }
        map[at] = cell;
        dungeon.set(at, cell).unwrap();
        assert_eq!(dungeon.solve(), Ok(oracle::outcome(&map)));
    }
}

#[test]
fn reset_fills_the_size_and_nothing_beyond() {
    let mut dungeon = Dungeon::new();
    for size in [cube(30), Size::new(3, 2, 5)] {
        for fill in [Cell::Rock, Cell::Open] {
            dungeon.reset(size, fill).unwrap();
            assert_eq!(dungeon.map(), Map::filled(size, fill));
        }
        dungeon.set(position(size, 0), Cell::Start).unwrap();
        let mut reached = 0;
        dungeon.flood(|_, _| reached += 1).unwrap();
        assert_eq!(reached, positions(size).count());
    }
}

#[test]
fn bad_sizes_and_positions_are_refused_and_change_nothing() {
    let mut dungeon = Dungeon::default();
    dungeon.reset(Size::new(2, 3, 4), Cell::Open).unwrap();
    for bad in [0, 31, usize::MAX] {
        for size in [Size::new(bad, 1, 1), Size::new(1, bad, 1), Size::new(1, 1, bad)] {
            assert_eq!(dungeon.reset(size, Cell::Rock), Err(GridError::BadSize));
        }
    }
    for (level, row, column) in [(2, 0, 0), (0, 3, 0), (0, 0, 4), (usize::MAX, 0, usize::MAX)] {
        let outside = Position::new(level, row, column);
        assert_eq!(dungeon.set(outside, Cell::Rock), Err(GridError::Outside));
        assert_eq!(dungeon.get(outside), None);
    }
    assert_eq!(dungeon.map(), Map::filled(Size::new(2, 3, 4), Cell::Open));
}

#[test]
fn a_search_needs_its_ends() {
    assert_eq!(WideDungeon::default().solve(), Err(GridError::NoStart));
    let mut dungeon = Dungeon::new();
    assert_eq!(dungeon.solve(), Err(GridError::NoStart));
    assert_eq!(dungeon.flood(|_, _| {}), Err(GridError::NoStart));
    let (left, right) = (Position::new(0, 0, 0), Position::new(0, 0, 1));
    dungeon.reset(Size::new(1, 1, 2), Cell::Rock).unwrap();
    dungeon.set(left, Cell::Start).unwrap();
    dungeon.set(right, Cell::Exit).unwrap();
    assert_eq!(dungeon.solve(), Ok(Outcome::Escaped(1)));
    dungeon.set(right, Cell::Start).unwrap();
    assert_eq!(dungeon.route().err(), Some(GridError::NoExit));
    dungeon.set(right, Cell::Rock).unwrap();
    assert_eq!(dungeon.solve(), Err(GridError::NoStart));
}

#[test]
fn values_describe_themselves() {
    assert_eq!(GridError::NoExit.to_string(), "the dungeon has no exit");
    assert_eq!(ServeError::Port("unplugged").to_string(), "the port failed: unplugged");
    assert_eq!(format!("{:?}", Dungeon::new()), "Dungeon(0x0x0)");
    assert_eq!(format!("{:?}", WideDungeon::new()), "WideDungeon(0x0x0)");
}

#[test]
fn the_long_debug_form_is_judge_text() {
    let mut dungeon = Dungeon::new();
    assert_eq!(format!("{dungeon:#?}"), "0 0 0\n");
    for map in dungeon_tests::cases::scattered(50, 6, &mut SeededRng::new(1)) {
        dungeon.load(&map);
        dungeon.solve().unwrap();
        assert_eq!(format!("{dungeon:#?}"), map.text());
    }
}

#[test]
fn positions_sort_as_in_the_text_and_the_opposite_direction_undoes_a_move() {
    assert!(positions(Size::new(2, 3, 4)).is_sorted_by(|one, next| one < next));
    let middle = Position::new(1, 1, 1);
    for direction in dungeon_core::Direction::ALL {
        assert_eq!(middle.step(direction).unwrap().step(direction.opposite()), Some(middle));
    }
}

//! The first bytes pick a dungeon of two kinds. The rest change single cells, which opens and
//! closes corridors. Text from a fuzzer would almost never be large enough for the walk.

#![no_main]

use dungeon_core::Cell;
use dungeon_host::dungeon::map::{position, volume};
use dungeon_host::generate::{Kind, SeededRng};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[first, second, side, seed, ref changes @ ..] = data else { return };
    let kinds: Vec<Kind> = Kind::all().collect();
    let [first, second] = [first, second].map(|kind| kinds[usize::from(kind) % kinds.len()]);
    let rng = &mut SeededRng::new(seed.into());
    let mut map = dungeon_tests::cases::joined(first, second, 5 + usize::from(side) % 30, rng);
    for &pair in changes.as_chunks().0 {
        let at = position(map.size(), usize::from(u16::from_le_bytes(pair)) % volume(map.size()));
        map[at] = match map[at] {
            Cell::Rock => Cell::Open,
            Cell::Open => Cell::Rock,
            end => end,
        };
    }
    dungeon_tests::properties::check_wide(&[map]);
});

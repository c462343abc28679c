//! Dungeons to test with.

use dungeon_cli::dungeon::map::{Map, volume};
use dungeon_cli::generate::{Kind, SeededRng, any_size, random};
use dungeon_core::Size;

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

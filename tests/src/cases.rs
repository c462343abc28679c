//! Dungeons to test with.

use dungeon_cli::makers::{Dice, Kind, any_size, random};
use dungeon_cli::map::{Map, volume};
use dungeon_core::Size;

pub const SAMPLE_ANSWERS: &str = "Escaped in 11 minute(s).\nTrapped!\n";

/// One dungeon of every kind that `size` has room for.
pub fn every_kind(size: Size, dice: &mut Dice) -> Vec<Map> {
    let kinds = Kind::all().filter(|kind| volume(size) >= kind.least_volume());
    kinds.map(|kind| kind.make(size, dice)).collect()
}

/// Dungeons with sides of up to `longest`, from no rock to so much that most are trapped.
pub fn scattered(count: usize, longest: usize, dice: &mut Dice) -> Vec<Map> {
    (0..count).map(|_| random(any_size(longest, dice), 0.75 * dice.fraction(), dice)).collect()
}

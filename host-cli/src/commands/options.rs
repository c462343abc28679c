//! Options that several commands have.

use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use dungeon_host::dungeon::storage::{JUDGE_SIDE, MAX_SIDE};

#[derive(Args)]
pub struct MaxSide {
    /// The longest side that the problem allows, up to 128
    #[arg(long, value_name = "N", default_value_t = JUDGE_SIDE)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_SIDE as u64))]
    pub max_side: usize,
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 86400")
}

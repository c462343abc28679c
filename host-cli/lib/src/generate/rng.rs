//! Random choices that are the same on every platform and in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// PCG32 is a fixed algorithm, and `rand_pcg` promises its output. `rand`'s ranges and shuffles
/// promise nothing, so those few lines are here.
#[derive(Clone, Debug)]
pub struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 2251))
    }

    /// One of `0..count`, where `count` is far below 2³².
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// A number that is at least 0 and below 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1_u64 << 32) as f64
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

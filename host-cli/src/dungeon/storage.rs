//! The host's two capacities, and the choice between them.

use dungeon_core::{Dungeon, FixedDungeon, Size, slots};

/// The longest side that the online judges allow.
pub const JUDGE_SIDE: usize = Dungeon::CAPACITY.levels;

/// The longest side that the host accepts.
pub const MAX_SIDE: usize = 128;

pub type LargeDungeon =
    FixedDungeon<u128, MAX_SIDE, MAX_SIDE, MAX_SIDE, { slots(MAX_SIDE, MAX_SIDE) }>;

/// Not inlined, so that the caller's stack frame needs no room for one.
#[inline(never)]
pub fn new_large() -> Box<LargeDungeon> {
    Box::default()
}

/// Room for one case of any size. The large storage is allocated when a case first needs it.
#[derive(Default)]
pub struct Storages<Small> {
    pub small: Box<Small>,
    large: Option<Box<LargeDungeon>>,
}

pub enum Chosen<'a, Small> {
    Small(&'a mut Small),
    Large(&'a mut LargeDungeon),
}

impl<Small> Storages<Small> {
    #[inline(always)]
    pub fn choose(&mut self, size: Size) -> Chosen<'_, Small> {
        if size.fits(Dungeon::CAPACITY) {
            Chosen::Small(&mut self.small)
        } else {
            Chosen::Large(self.large.get_or_insert_with(new_large))
        }
    }
}

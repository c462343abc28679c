//! The host's two capacities, and the choice between them.

use dungeon_core::{Dungeon, FixedDungeon, LargeWideDungeon, Size, Storage, WideDungeon, slots};

/// The longest side that the online judges allow.
pub const JUDGE_SIDE: usize = Dungeon::CAPACITY.levels;

/// The longest side that the host accepts.
pub const MAX_SIDE: usize = 128;

pub type LargeDungeon =
    FixedDungeon<u128, MAX_SIDE, MAX_SIDE, MAX_SIDE, { slots(MAX_SIDE, MAX_SIDE) }>;

/// Not inlined, so that the caller's stack frame needs no room for a `LargeDungeon`.
#[inline(never)]
pub fn new_large() -> Box<LargeDungeon> {
    Box::default()
}

pub type LargeWide = LargeWideDungeon<Vec<u64>>;

/// An engine's storage for up to 30 a side, which knows that engine's large storage.
pub trait Engine: Storage + Default {
    type Large: Storage;

    fn new_large() -> Box<Self::Large>;
}

impl Engine for Dungeon {
    type Large = LargeDungeon;

    fn new_large() -> Box<LargeDungeon> {
        new_large()
    }
}

impl Engine for WideDungeon {
    type Large = LargeWide;

    /// The system gives pages of zeros only when they are touched.
    fn new_large() -> Box<LargeWide> {
        Box::new(LargeWide::new(|words| vec![0; words]).expect("it gets all that it asks for"))
    }
}

/// Room for one case of any size. The large storage is allocated when a case first needs it.
pub struct Storages<E: Engine> {
    pub small: Box<E>,
    large: Option<Box<E::Large>>,
}

pub enum Chosen<'a, E: Engine> {
    Small(&'a mut E),
    Large(&'a mut E::Large),
}

impl<E: Engine> Default for Storages<E> {
    fn default() -> Self {
        Self { small: Box::default(), large: None }
    }
}

impl<E: Engine> Storages<E> {
    #[inline(always)]
    pub fn choose(&mut self, size: Size) -> Chosen<'_, E> {
        if size.fits(Dungeon::CAPACITY) {
            Chosen::Small(&mut self.small)
        } else {
            Chosen::Large(&mut **self.large.get_or_insert_with(E::new_large))
        }
    }
}

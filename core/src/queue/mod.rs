//! The queue engine: minutes, routes and distances, at any capacity and on any processor.

mod grid;
mod layout;
mod route;
mod search;
mod word;

pub use grid::{Dungeon, FixedDungeon};
pub use layout::slots;
pub use route::Route;
#[cfg(feature = "wide")]
pub(crate) use word::Bits;
pub use word::Word;

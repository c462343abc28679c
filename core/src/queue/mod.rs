//! The queue engine: minutes, routes and distances, at any capacity and on any processor.

mod grid;
mod layout;
mod ring;
mod route;
mod search;
mod solve;
mod word;

pub use grid::{Dungeon, FixedDungeon};
pub use layout::slots;
pub use route::Route;
pub(crate) use route::Walk;
pub use word::Word;

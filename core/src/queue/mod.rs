//! The queue engine: minutes, routes and distances, at any capacity and on any processor.

mod edit;
mod exits;
mod grid;
mod layout;
mod ring;
mod route;
mod search;
mod solve;
mod trail;
mod word;

pub use grid::{Dungeon, FixedDungeon};
pub use layout::slots;
pub use route::{Moves, Route};
pub(crate) use trail::RouteWriter;
pub use word::Word;

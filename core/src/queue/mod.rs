//! The queue engine: minutes, routes and distances, at any capacity and on any processor.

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
pub(crate) use route::FIRST_HEADING;
pub use route::{Moves, Route};
pub(crate) use solve::WORK_PER_STEP;
pub(crate) use trail::RouteWriter;
pub use word::Word;

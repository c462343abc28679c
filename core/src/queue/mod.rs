//! The queue engine: minutes, routes and distances, at any capacity and on any processor.
//!
//! It is the textbook breadth-first search, with two changes. It begins at the exit, so that every
//! cell which it reaches learns the way there. And its queue holds groups of cells, so that a few
//! operations on words move a whole group. `docs/search.md` gets there from the textbook in steps.
//!
//! ```text
//! label the exit, and queue its slot
//! until `from` has a label, or the queue is empty:
//!     distance += 1
//!     for each slot that is in the queue now:
//!         for each of the five slots around it:
//!             label its unseen cells that are next to a seen cell of the first slot
//!             if there were any, queue it
//! to find a route: from `from`, go to a neighbour whose label is one minute nearer, and repeat
//! ```
//!
//! # Words
//!
//! | word   | meaning |
//! |--------|---------|
//! | from   | The cell that the caller asks about: the start, or where a robot stands. |
//! | layer  | All the cells at one distance from the exit. |
//! | colour | A cell's colour on a chessboard. Each move changes it, so a layer has one colour. |
//! | pair   | Two levels that share their slots: levels 0 and 1, levels 2 and 3, and so on. |
//! | slot   | The cells of one colour in two rows of a pair that lie one above the other. |
//! | twin   | The slot with the other colour of the same two rows. |
//! | spot   | A cell's address: its slot and its column. |
//! | label  | What a cell remembers of its distance. It is A or B, and changes every two layers. |
//! | trail  | The way along the labels from a cell to an exit. |
//! | round  | One run of the search, from the exits of one colour. |
//!
//! Read `layout` and `slot` for the memory, then `search` and `layers`, and then `trail`.

// The public methods. Their page shows them in this order, so the empty lines keep rustfmt away.
mod grid;

mod fill;

mod solve;

mod steps;

mod plan;

// What those methods are made of.
mod distance;
mod exits;
mod layers;
mod layout;
mod print;
mod ring;
mod route;
mod search;
mod slot;
mod trail;
mod word;

pub use grid::{Dungeon, FixedDungeon};
pub use layout::slots;
pub(crate) use route::RouteWriter;
pub use route::{Moves, Route};
pub use word::Word;

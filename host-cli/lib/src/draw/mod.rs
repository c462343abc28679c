//! Pictures of a case and its route.
//!
//! A case is solved first, and gives a `scene`. Both kinds of picture draw that scene with its
//! levels side by side:
//!
//! ```text
//!                     ┌─▶ text, as wide as the terminal
//! dungeon ─▶ scene ───┤
//!                     └─▶ svg, with its layout, perhaps an animation, and a signature
//! ```
//!
//! # Words
//!
//! | word      | meaning |
//! |-----------|---------|
//! | scene     | What a picture shows: a title, the cells and the route. |
//! | band      | The levels that stand side by side. The next band is below it. |
//! | layer     | The cells that are equally far from the start. |
//! | frame     | One step of an animation, which uncovers one or more layers. |
//! | signature | A checksum at the end of an SVG. It shows that we drew it, and that it is unchanged. |

mod animation;
mod layout;
mod scene;
pub mod signature;
pub mod svg;
pub mod text;

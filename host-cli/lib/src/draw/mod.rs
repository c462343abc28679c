//! Pictures of a case and its route.

mod animation;
mod layout;
mod scene;
pub mod signature;
pub mod svg;
pub mod text;

//! The core, through its public API.

mod engines;
mod grid;
mod parser;
mod routes;
mod serve;

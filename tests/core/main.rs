//! The core, through its public API.

mod engines;
mod grid;
mod mouse;
mod parser;
mod parser_options;
mod plain;
mod promises;
mod robots;
mod routes;
mod serve;
mod steps;
mod typos;

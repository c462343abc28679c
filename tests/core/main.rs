//! The core, through its public API.

mod engines;
mod grid;
mod parser;
mod parser_options;
mod plain;
mod routes;
mod serve;
mod steps;

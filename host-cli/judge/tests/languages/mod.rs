//! What differs between the languages. These tests need Java, Python, Node.js and Rust too.

mod c_sources;
mod classes;
mod environment;
mod promise;
mod report;
mod sources;
mod windows;

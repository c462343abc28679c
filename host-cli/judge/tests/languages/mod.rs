//! The tests that need Java, Python, Node.js or Rust.

mod classes;
mod environment;
mod promise;
mod report;
mod sources;
mod windows;

//! On other systems than Unix, the judge says that it cannot run programs.

use std::io::{self, Empty};
use std::path::Path;

use super::{Exit, Job, Usage};

pub enum Process {}

pub struct Started {
    pub process: Process,
    pub stdout: Empty,
    pub stderr: Empty,
}

impl Process {
    pub fn start(_: &Path, _: Job<'_>) -> io::Result<Started> {
        Err(io::Error::other("`dungeon judge` needs Linux or macOS"))
    }

    pub fn wait(&self) -> io::Result<(Exit, Usage)> {
        match *self {}
    }

    pub fn usage(&self) -> Usage {
        match *self {}
    }

    pub fn kill(&self) {}
}

pub fn before_interrupt(_: impl FnOnce()) -> io::Result<()> {
    Ok(())
}

//! The timing of an animated picture, as CSS. There is no script, so it plays in a README too.
//!
//! The picture itself is the finished one. The animation only covers the cells that the search has
//! not reached yet, and hides the route. So a viewer that shows no motion shows the result.

use std::fmt::{self, Display, Formatter};

/// A longer search shows several layers in each frame.
const MOST_FRAMES: u32 = 150;
const MOST_ROUTE_PIECES: usize = 40;

/// These times are in milliseconds.
const FRAME: u32 = 200;
const LONGEST_SEARCH: u32 = 12_000;
const ROUTE_PIECE: u32 = 60;
const PAUSE: u32 = 3_000;

#[derive(Clone, Copy)]
pub struct Animation {
    layers_per_frame: u32,
    frames: u32,
    pub moves_per_piece: usize,
    pieces: u32,
}

impl Animation {
    pub fn new(farthest: u32, moves: usize) -> Self {
        let layers_per_frame = farthest.div_ceil(MOST_FRAMES).max(1);
        let moves_per_piece = moves.div_ceil(MOST_ROUTE_PIECES).max(1);
        let pieces = moves.div_ceil(moves_per_piece) as u32;
        Self {
            layers_per_frame,
            frames: farthest.div_ceil(layers_per_frame),
            moves_per_piece,
            pieces,
        }
    }

    /// The frame in which a cell at this distance is reached. Frame 0 has only the start.
    pub fn frame_of(self, minutes: u32) -> u32 {
        minutes.div_ceil(self.layers_per_frame)
    }
}

/// The class `cN` is the cover of frame N, and `rN` is piece N of the route.
impl Display for Animation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let frame = FRAME.min(LONGEST_SEARCH / self.frames.max(1));
        let search = (self.frames + 2) * frame;
        let total = search + self.pieces * ROUTE_PIECE + PAUSE;
        writeln!(f, "<style>@media (prefers-reduced-motion:no-preference){{")?;
        for index in 1..=self.frames {
            switch(f, &format!("c{index}"), Change::Disappears, index * frame, total)?;
        }
        for index in 0..self.pieces {
            switch(f, &format!("r{index}"), Change::Appears, search + index * ROUTE_PIECE, total)?;
        }
        writeln!(f, "}}</style>")
    }
}

enum Change {
    Appears,
    Disappears,
}

/// Lets a class change at `time`, in a loop that takes `total`.
fn switch(
    f: &mut Formatter<'_>,
    class: &str,
    change: Change,
    time: u32,
    total: u32,
) -> fmt::Result {
    let (before, after) = match change {
        Change::Appears => (0, 1),
        Change::Disappears => (1, 0),
    };
    let percent = 100.0 * f64::from(time) / f64::from(total);
    write!(f, ".{class}{{animation:{class} {total}ms step-end infinite}}")?;
    writeln!(f, "@keyframes {class}{{0%{{opacity:{before}}}{percent:.2}%,to{{opacity:{after}}}}}")
}

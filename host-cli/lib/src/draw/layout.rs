//! Where the levels and their cells lie in an SVG picture. All lengths are in pixels.

use dungeon_core::{Position, Size};

pub const MARGIN: usize = 20;
const TITLE: usize = 32;
const LABEL: usize = 22;
const GAP: usize = 16;
const LEGEND: usize = 64;
/// These leave room for the legend, and for a level's label.
const LEAST_WIDTH: usize = 520;
const LEAST_PITCH: usize = 72;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// A cell's side. It is even, so that its centre is a whole pixel.
    pub cell: usize,
    levels_in_a_band: usize,
    /// From one level to the next, across and down.
    pitch: Point,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let longer_side = size.rows.max(size.columns);
        let cell = (120 / longer_side).clamp(4, 18) * 2;
        let pitch = Point {
            x: (size.columns * cell + GAP).max(LEAST_PITCH),
            y: size.rows * cell + LABEL + GAP,
        };
        // The picture is about square, but no narrower than the legend.
        let for_a_square = (size.levels * pitch.y / pitch.x).isqrt();
        let for_the_legend = LEAST_WIDTH.div_ceil(pitch.x);
        let levels_in_a_band = for_a_square.max(for_the_legend).min(size.levels);
        let bands = size.levels.div_ceil(levels_in_a_band);
        Self {
            width: (levels_in_a_band * pitch.x - GAP).max(LEAST_WIDTH) + 2 * MARGIN,
            height: bands * pitch.y + TITLE + LEGEND + 2 * MARGIN,
            cell,
            levels_in_a_band,
            pitch,
        }
    }

    /// The top left corner of a cell.
    pub fn corner(&self, at: Position) -> Point {
        let band = at.level / self.levels_in_a_band;
        let place_in_band = at.level % self.levels_in_a_band;
        Point {
            x: MARGIN + place_in_band * self.pitch.x + at.column * self.cell,
            y: MARGIN + TITLE + LABEL + band * self.pitch.y + at.row * self.cell,
        }
    }

    pub fn centre(&self, at: Position) -> Point {
        let corner = self.corner(at);
        Point { x: corner.x + self.cell / 2, y: corner.y + self.cell / 2 }
    }

    pub fn top_of_legend(&self) -> usize {
        self.height - MARGIN - LEGEND + GAP
    }
}

//! One case as a self-contained SVG picture. No text of the user's goes into it.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use dungeon_core::{Cell, Direction, Position, Size};

use super::animation::Animation;
use super::{Scene, signature};
use crate::dungeon::map::{letter, positions};
use crate::dungeon::solve::OwnedRoute;

/// Near to far. They differ in lightness, which people with colour blindness see too.
const SHADES: [&str; 9] = [
    "#fdf7c3", "#e4f1b9", "#c3e6bd", "#9dd8c5", "#78c7cf", "#5bb1d4", "#4a98d0", "#447dc5",
    "#4662b4",
];
const ROCK: &str = "#2e2e33";
const UNREACHED: &str = "#85807b";
const ROUTE: &str = "#d03c00";
/// The picture has its own background, so it looks the same on a dark page.
const BACKGROUND: &str = "#ffffff";
const INK: &str = "#1c1c1c";

const MARGIN: usize = 20;
const TITLE: usize = 32;
const LABEL: usize = 22;
const GAP: usize = 16;
const LEGEND: usize = 64;
/// These leave room for the legend, and for a level's label.
const LEAST_WIDTH: usize = 520;
const LEAST_PITCH: usize = 72;

pub fn draw(scene: &Scene, is_animated: bool) -> String {
    signature::close(&Svg { scene, is_animated }.to_string())
}

/// All of a picture but its end.
struct Svg<'a> {
    scene: &'a Scene,
    is_animated: bool,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let picture = Picture::new(self.scene);
        let (width, height, title) = (picture.width, picture.height, &self.scene.title);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{INK}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>
<text x="{MARGIN}" y="{}" font-size="17" font-weight="bold">{title}</text>"#,
            MARGIN + 14
        )?;
        (0..picture.size.levels).try_for_each(|level| picture.level(f, level))?;
        let moves = self.scene.route.as_ref().map_or(0, |route| route.moves.len());
        let animation = self.is_animated.then(|| Animation::new(self.scene.farthest, moves));
        if let Some(animation) = animation {
            write!(f, "{animation}")?;
            picture.covers(f, animation)?;
        }
        if let Some(route) = &self.scene.route {
            picture.route(f, route, animation)?;
        }
        picture.ends(f)?;
        picture.legend(f)
    }
}

/// A scene with its sizes, in pixels.
struct Picture<'a> {
    scene: &'a Scene,
    size: Size,
    /// A cell's side. It is even, so that its centre is a whole pixel.
    cell: usize,
    /// Levels in one band, and from one level to the next across and down.
    across: usize,
    pitch: (usize, usize),
    width: usize,
    height: usize,
}

impl<'a> Picture<'a> {
    fn new(scene: &'a Scene) -> Self {
        let size = scene.map.size();
        let cell = (120 / size.rows.max(size.columns)).clamp(4, 18) * 2;
        let pitch = ((size.columns * cell + GAP).max(LEAST_PITCH), size.rows * cell + LABEL + GAP);
        // The picture is about square, but no narrower than the legend.
        let square = (size.levels * pitch.1 / pitch.0).isqrt();
        let across = square.max(LEAST_WIDTH.div_ceil(pitch.0)).min(size.levels);
        let width = (across * pitch.0 - GAP).max(LEAST_WIDTH) + 2 * MARGIN;
        let height = size.levels.div_ceil(across) * pitch.1 + TITLE + LEGEND + 2 * MARGIN;
        Self { scene, size, cell, across, pitch, width, height }
    }

    /// The top left corner of a level's cells.
    fn corner(&self, level: usize) -> (usize, usize) {
        let (band, place) = (level / self.across, level % self.across);
        (MARGIN + place * self.pitch.0, MARGIN + TITLE + LABEL + band * self.pitch.1)
    }

    fn centre(&self, at: Position) -> (usize, usize) {
        let (x, y) = self.corner(at.level);
        (x + at.column * self.cell + self.cell / 2, y + at.row * self.cell + self.cell / 2)
    }

    fn colour(&self, at: Position) -> &'static str {
        let last = SHADES.len() - 1;
        match self.scene.distance(at) {
            Some(minutes) => {
                let farthest = self.scene.farthest.max(1) as usize;
                SHADES[(minutes as usize * last + farthest / 2) / farthest]
            }
            None if self.scene.map[at] == Cell::Rock => ROCK,
            None => UNREACHED,
        }
    }

    /// One path for each colour, of runs of cells, which keeps a large picture small.
    fn level(&self, f: &mut Formatter<'_>, level: usize) -> fmt::Result {
        let (Size { rows, columns, .. }, (x, y)) = (self.size, self.corner(level));
        let mut paths: BTreeMap<&str, String> = BTreeMap::new();
        for row in 0..rows {
            let colours: Vec<_> =
                (0..columns).map(|column| self.colour(Position::new(level, row, column))).collect();
            let mut column = 0;
            for run in colours.chunk_by(PartialEq::eq) {
                let length = run.len();
                *paths.entry(run[0]).or_default() +=
                    &format!("M{column} {row}h{length}v1h-{length}z");
                column += length;
            }
        }
        let cell = self.cell;
        writeln!(f, r#"<text x="{x}" y="{}">level {level}</text>"#, y - 7)?;
        writeln!(
            f,
            r#"<g transform="translate({x} {y}) scale({cell})" shape-rendering="crispEdges">"#
        )?;
        for (colour, path) in paths {
            writeln!(f, r#"<path fill="{colour}" d="{path}"/>"#)?;
        }
        let (width, height) = (columns * cell, rows * cell);
        writeln!(
            f,
            r#"</g><rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="{ROCK}"/>"#
        )
    }

    /// For each frame, an invisible path over the cells that it reaches.
    fn covers(&self, f: &mut Formatter<'_>, animation: Animation) -> fmt::Result {
        let (mut paths, side) = (BTreeMap::<u32, String>::new(), self.cell);
        for at in positions(self.size) {
            let Some(minutes @ 1..) = self.scene.distance(at) else { continue };
            let (x, y) = self.centre(at);
            *paths.entry(animation.frame_of(minutes)).or_default() +=
                &format!("M{} {}h{side}v{side}h-{side}z", x - side / 2, y - side / 2);
        }
        writeln!(f, r#"<g fill="{UNREACHED}" shape-rendering="crispEdges">"#)?;
        for (frame, path) in paths {
            writeln!(f, r#"<path class="c{frame}" opacity="0" d="{path}"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    fn route(
        &self,
        f: &mut Formatter<'_>,
        route: &OwnedRoute,
        animation: Option<Animation>,
    ) -> fmt::Result {
        let cells: Vec<Position> = route.cells().collect();
        let length = animation.map_or(route.moves.len(), |animation| animation.moves_per_piece);
        let class = |step: usize| {
            animation.map(|_| format!(r#" class="r{}""#, step / length)).unwrap_or_default()
        };
        let piece = |first: usize| {
            let (mut path, mut level) = (String::new(), None);
            for &at in cells[first..].iter().take(length + 1) {
                let (x, y) = self.centre(at);
                // A line of no length still gets its round ends, so each arrival shows.
                let is_arrival = level.replace(at.level) != Some(at.level);
                path += &if is_arrival { format!("M{x} {y}h0") } else { format!("L{x} {y}") };
            }
            format!(r#"{} d="{path}""#, class(first))
        };
        let pieces: Vec<String> = (0..route.moves.len()).step_by(length).map(piece).collect();
        line(f, &pieces, (self.cell / 6).max(3))?;
        for (step, (&at, &direction)) in cells.iter().zip(&route.moves).enumerate() {
            let (x, y) = self.centre(at);
            let radius = (self.cell / 3).max(4);
            // The start's own mark would hide one in its middle.
            let aside = if self.scene.map[at] == Cell::Start { self.end_radius() } else { 0 };
            stairs(f, (x + aside, y - aside), radius, direction, &class(step))?;
        }
        Ok(())
    }

    fn end_radius(&self) -> usize {
        (self.cell / 3).max(7)
    }

    fn ends(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for end in [Cell::Start, Cell::Exit] {
            let Some(at) = self.scene.map.find(end) else { continue };
            let ((x, y), radius) = (self.centre(at), self.end_radius());
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{BACKGROUND}" stroke="{ROUTE}" stroke-width="2"/><text x="{x}" y="{y}" dy=".36em" font-size="{}" font-weight="bold" text-anchor="middle">{}</text>"#,
                radius * 3 / 2,
                letter(end)
            )?;
        }
        Ok(())
    }

    fn legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let top = self.height - MARGIN - LEGEND + 16;
        writeln!(f, r#"<g transform="translate({MARGIN} {top})">"#)?;
        let swatch = |x: usize, width: usize, colour: &str| {
            format!(r#"<rect x="{x}" width="{width}" height="14" fill="{colour}"/>"#)
        };
        let words =
            |x: usize, y: usize, text: &str| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
        let scene = self.scene;
        if scene.farthest == 0 {
            writeln!(f, "{}", words(0, 12, "S cannot reach any other cell"))?;
        } else {
            write!(f, "{}", words(0, 12, "0"))?;
            for (step, shade) in SHADES.iter().enumerate() {
                write!(f, "{}", swatch(14 + 14 * step, 14, shade))?;
            }
            writeln!(f, "{}", words(146, 12, &format!("{} minute(s) from S", scene.farthest)))?;
        }
        for (x, colour, text) in [(330, ROCK, "rock"), (400, UNREACHED, "not reached")] {
            if scene.has(|at| self.colour(at) == colour) {
                writeln!(f, "{}{}", swatch(x, 14, colour), words(x + 20, 12, text))?;
            }
        }
        if scene.route.is_some() {
            line(f, &[r#" d="M2 35h24""#.to_owned()], 4)?;
            writeln!(f, "{}", words(36, 40, "route"))?;
        }
        let moves = [
            (Direction::Up, "up to the next level"),
            (Direction::Down, "down to the level before"),
        ];
        let used =
            moves.into_iter().filter(|&(to, _)| scene.has(|at| scene.next_move(at) == Some(to)));
        for (x, (to, text)) in [100, 262].into_iter().zip(used) {
            stairs(f, (x, 35), 7, to, "")?;
            writeln!(f, "{}", words(x + 13, 40, text))?;
        }
        writeln!(f, "</g>")
    }
}

/// The route's line, with a white edge, so that it is clear on every shade.
/// Each piece is the attributes of one path.
fn line(f: &mut Formatter<'_>, pieces: &[String], width: usize) -> fmt::Result {
    for (colour, width) in [(BACKGROUND, width + 2), (ROUTE, width)] {
        write!(
            f,
            r#"<g fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        pieces.iter().try_for_each(|piece| write!(f, "<path{piece}/>"))?;
        writeln!(f, "</g>")?;
    }
    Ok(())
}

/// A triangle that points up or down. Other moves draw nothing.
fn stairs(
    f: &mut Formatter<'_>,
    (x, y): (usize, usize),
    radius: usize,
    to: Direction,
    class: &str,
) -> fmt::Result {
    let (tip, base) = match to {
        Direction::Up => (y - radius, y + radius),
        Direction::Down => (y + radius, y - radius),
        _ => return Ok(()),
    };
    let (left, right) = (x - radius, x + radius);
    writeln!(
        f,
        r#"<path{class} fill="{ROUTE}" stroke="{BACKGROUND}" d="M{x} {tip}L{left} {base}H{right}z"/>"#
    )
}

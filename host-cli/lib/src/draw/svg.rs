//! One case as a self-contained SVG picture. No text of the user's goes into it.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write as _};

use dungeon_core::{Cell, Direction, Position, Size};

use super::animation::Animation;
use super::layout::{Layout, MARGIN, Point};
use super::scene::{Distances, Scene};
use super::signature;
use crate::dungeon::map::positions;
use crate::dungeon::solve::{AnyDungeon, OwnedRoute};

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

pub fn draw(case: u64, dungeon: &mut dyn AnyDungeon, is_animated: bool) -> String {
    let scene = Scene::new(case, dungeon);
    let distances = Distances::from_start(dungeon);
    let moves = scene.route.as_ref().map_or(0, |route| route.moves.len());
    let animation = is_animated.then(|| Animation::new(distances.farthest, moves));
    let picture = Picture { layout: Layout::new(dungeon.size()), scene, distances, animation };
    signature::close(&picture.to_string())
}

/// It displays as all of a picture but its end.
struct Picture {
    scene: Scene,
    distances: Distances,
    layout: Layout,
    animation: Option<Animation>,
}

impl Display for Picture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.opening(f)?;
        for level in 0..self.scene.map.size().levels {
            self.level(f, level)?;
        }
        if let Some(animation) = self.animation {
            write!(f, "{animation}")?;
            self.covers(f, animation)?;
        }
        if let Some(route) = &self.scene.route {
            self.route(f, route)?;
            self.stairs_of(f, route)?;
        }
        self.ends(f)?;
        self.legend(f)
    }
}

impl Picture {
    fn opening(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Layout { width, height, .. } = self.layout;
        let title = &self.scene.title;
        let baseline = MARGIN + 14;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{INK}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>
<text x="{MARGIN}" y="{baseline}" font-size="17" font-weight="bold">{title}</text>"#
        )
    }

    fn colour(&self, at: Position) -> &'static str {
        match self.distances.to(at) {
            Some(minutes) => {
                let last_shade = SHADES.len() - 1;
                let farthest = self.distances.farthest.max(1) as usize;
                let nearest_shade = (minutes as usize * last_shade + farthest / 2) / farthest;
                SHADES[nearest_shade]
            }
            None if self.scene.map[at] == Cell::Rock => ROCK,
            None => UNREACHED,
        }
    }

    fn level(&self, f: &mut Formatter<'_>, level: usize) -> fmt::Result {
        let Point { x, y } = self.layout.corner(Position::new(level, 0, 0));
        let cell = self.layout.cell;
        writeln!(f, r#"<text x="{x}" y="{}">level {level}</text>"#, y - 7)?;
        writeln!(
            f,
            r#"<g transform="translate({x} {y}) scale({cell})" shape-rendering="crispEdges">"#
        )?;
        for (colour, path) in self.paths_by_colour(level)? {
            writeln!(f, r#"<path fill="{colour}" d="{path}"/>"#)?;
        }
        let width = self.scene.map.size().columns * cell;
        let height = self.scene.map.size().rows * cell;
        writeln!(
            f,
            r#"</g><rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="{ROCK}"/>"#
        )
    }

    /// One path for each colour, of runs of cells, keeps a large picture small.
    fn paths_by_colour(&self, level: usize) -> Result<BTreeMap<&str, String>, fmt::Error> {
        let Size { rows, columns, .. } = self.scene.map.size();
        let mut paths: BTreeMap<&str, String> = BTreeMap::new();
        for row in 0..rows {
            let cells = (0..columns).map(|column| Position::new(level, row, column));
            let colours: Vec<&str> = cells.map(|at| self.colour(at)).collect();
            let mut column = 0;
            for run in colours.chunk_by(PartialEq::eq) {
                let path = paths.entry(run[0]).or_default();
                let length = run.len();
                write!(path, "M{column} {row}h{length}v1h-{length}z")?;
                column += length;
            }
        }
        Ok(paths)
    }

    /// For each frame, an invisible path over the cells that it reaches.
    fn covers(&self, f: &mut Formatter<'_>, animation: Animation) -> fmt::Result {
        let side = self.layout.cell;
        let square = format!("h{side}v{side}h-{side}z");
        let mut paths: BTreeMap<u32, String> = BTreeMap::new();
        for at in positions(self.scene.map.size()) {
            let Some(minutes @ 1..) = self.distances.to(at) else { continue };
            let Point { x, y } = self.layout.corner(at);
            let path = paths.entry(animation.frame_of(minutes)).or_default();
            write!(path, "M{x} {y}{square}")?;
        }
        writeln!(f, r#"<g fill="{UNREACHED}" shape-rendering="crispEdges">"#)?;
        for (frame, path) in paths {
            writeln!(f, r#"<path class="c{frame}" opacity="0" d="{path}"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    /// An animation shows the route piece by piece. Otherwise it is one piece.
    fn route(&self, f: &mut Formatter<'_>, route: &OwnedRoute) -> fmt::Result {
        let cells: Vec<Position> = route.cells().collect();
        let moves = route.moves.len();
        let moves_per_piece = self.animation.map_or(moves, |animation| animation.moves_per_piece);
        let mut pieces = Vec::new();
        for first in (0..moves).step_by(moves_per_piece) {
            let last = moves.min(first + moves_per_piece);
            let path = self.path_through(&cells[first..=last])?;
            pieces.push(format!(r#"{} d="{path}""#, self.class_of_move(first)));
        }
        line(f, &pieces, (self.layout.cell / 6).max(3))
    }

    fn path_through(&self, cells: &[Position]) -> Result<String, fmt::Error> {
        let mut path = String::new();
        let mut level = None;
        for &at in cells {
            let Point { x, y } = self.layout.centre(at);
            if level == Some(at.level) {
                write!(path, "L{x} {y}")?;
            } else {
                // A line of no length still gets its round ends, so each arrival shows.
                write!(path, "M{x} {y}h0")?;
            }
            level = Some(at.level);
        }
        Ok(path)
    }

    /// The attribute that lets an animation show this move at its time.
    fn class_of_move(&self, index: usize) -> String {
        match self.animation {
            Some(animation) => format!(r#" class="r{}""#, index / animation.moves_per_piece),
            None => String::new(),
        }
    }

    fn stairs_of(&self, f: &mut Formatter<'_>, route: &OwnedRoute) -> fmt::Result {
        let radius = (self.layout.cell / 3).max(4);
        for (index, (at, &direction)) in route.cells().zip(&route.moves).enumerate() {
            let mut centre = self.layout.centre(at);
            // The start's own mark would hide one in its middle.
            if self.scene.map[at] == Cell::Start {
                centre.x += self.end_radius();
                centre.y -= self.end_radius();
            }
            stairs(f, centre, radius, direction, &self.class_of_move(index))?;
        }
        Ok(())
    }

    fn end_radius(&self) -> usize {
        (self.layout.cell / 3).max(7)
    }

    fn ends(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let radius = self.end_radius();
        let font_size = radius * 3 / 2;
        for end in [Cell::Start, Cell::Exit] {
            let Some(at) = self.scene.map.find(end) else { continue };
            let Point { x, y } = self.layout.centre(at);
            let letter = end.letter();
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{BACKGROUND}" stroke="{ROUTE}" stroke-width="2"/><text x="{x}" y="{y}" dy=".36em" font-size="{font_size}" font-weight="bold" text-anchor="middle">{letter}</text>"#
            )?;
        }
        Ok(())
    }

    /// It explains only what is in the picture.
    fn legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<g transform="translate({MARGIN} {})">"#, self.layout.top_of_legend())?;
        self.legend_of_colours(f)?;
        if let Some(route) = &self.scene.route {
            legend_of_route(f, route)?;
        }
        writeln!(f, "</g>")
    }

    fn legend_of_colours(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let farthest = self.distances.farthest;
        if farthest == 0 {
            writeln!(f, "{}", words(0, 12, "S cannot reach any other cell"))?;
        } else {
            write!(f, "{}", words(0, 12, "0"))?;
            for (step, shade) in SHADES.iter().enumerate() {
                write!(f, "{}", swatch(14 + 14 * step, shade))?;
            }
            writeln!(f, "{}", words(146, 12, &format!("{farthest} minute(s) from S")))?;
        }
        for (x, colour, meaning) in [(330, ROCK, "rock"), (400, UNREACHED, "not reached")] {
            if positions(self.scene.map.size()).any(|at| self.colour(at) == colour) {
                writeln!(f, "{}{}", swatch(x, colour), words(x + 20, 12, meaning))?;
            }
        }
        Ok(())
    }
}

fn legend_of_route(f: &mut Formatter<'_>, route: &OwnedRoute) -> fmt::Result {
    line(f, &[r#" d="M2 35h24""#.to_owned()], 4)?;
    writeln!(f, "{}", words(36, 40, "route"))?;
    let mut x = 100;
    for (direction, meaning) in
        [(Direction::Up, "up to the next level"), (Direction::Down, "down to the level before")]
    {
        if route.moves.contains(&direction) {
            stairs(f, Point { x, y: 35 }, 7, direction, "")?;
            writeln!(f, "{}", words(x + 13, 40, meaning))?;
            x += 162;
        }
    }
    Ok(())
}

fn swatch(x: usize, colour: &str) -> String {
    format!(r#"<rect x="{x}" width="14" height="14" fill="{colour}"/>"#)
}

fn words(x: usize, y: usize, text: &str) -> String {
    format!(r#"<text x="{x}" y="{y}">{text}</text>"#)
}

/// The route's line, with a white edge, so that it is clear on every shade.
/// Each piece is the attributes of one path.
fn line(f: &mut Formatter<'_>, pieces: &[String], width: usize) -> fmt::Result {
    for (colour, width) in [(BACKGROUND, width + 2), (ROUTE, width)] {
        write!(
            f,
            r#"<g fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        for piece in pieces {
            write!(f, "<path{piece}/>")?;
        }
        writeln!(f, "</g>")?;
    }
    Ok(())
}

/// A triangle that points up or down. Other moves draw nothing.
fn stairs(
    f: &mut Formatter<'_>,
    Point { x, y }: Point,
    radius: usize,
    to: Direction,
    class: &str,
) -> fmt::Result {
    let (tip, base) = match to {
        Direction::Up => (y - radius, y + radius),
        Direction::Down => (y + radius, y - radius),
        _ => return Ok(()),
    };
    let left = x - radius;
    let right = x + radius;
    writeln!(
        f,
        r#"<path{class} fill="{ROUTE}" stroke="{BACKGROUND}" d="M{x} {tip}L{left} {base}H{right}z"/>"#
    )
}

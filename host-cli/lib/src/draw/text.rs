//! The levels side by side, in characters. Colour only repeats what the characters say.

use anstyle::{AnsiColor, Style};
use dungeon_core::{Cell, Direction, Position};

use super::Scene;
use crate::dungeon::map::{letter, positions};

const ROCK: Style = Style::new().dimmed();
const ENDS: Style = AnsiColor::Magenta.on_default().bold();
const ROUTE: Style = AnsiColor::Yellow.on_default().bold();
const STAIRS: Style = AnsiColor::Cyan.on_default().bold();
const REACHED: Style = AnsiColor::Blue.on_default();

const GAP: usize = 3;

/// The cells and the route, for a terminal of this `width`. It has colour codes for `anstream`
/// to keep or remove.
pub fn draw(scene: &Scene, width: usize) -> String {
    let mut lines = levels(scene, width, 1, |at| {
        let (mark, style) = mark(scene, at);
        (mark.to_string(), style)
    });
    let legend = [
        ("→←↑↓", ROUTE, "route"),
        ("U", STAIRS, "up a level"),
        ("D", STAIRS, "down a level"),
        ("░", REACHED, "what S can reach"),
    ];
    let used =
        legend.iter().filter(|(marks, ..)| scene.has(|at| marks.contains(mark(scene, at).0)));
    let used: Vec<_> =
        used.map(|(marks, style, text)| format!("{style}{marks}{style:#} {text}")).collect();
    if !used.is_empty() {
        lines.extend([String::new(), used.join("  ")]);
    }
    lines.join("\n") + "\n"
}

/// Like [`draw`], with the minutes from the start in each cell that it can reach.
pub fn draw_distances(scene: &Scene, width: usize) -> String {
    let text = |at| match (scene.map[at], scene.distance(at)) {
        (Cell::Open, Some(minutes)) => (minutes.to_string(), REACHED),
        (end, Some(minutes)) => (format!("{}{minutes}", letter(end)), ENDS),
        (cell, None) => {
            (letter(cell).to_string(), if cell == Cell::Rock { ROCK } else { Style::new() })
        }
    };
    let cell_width = 1 + positions(scene.map.size()).map(|at| text(at).0.len()).max().unwrap_or(0);
    let mut lines = levels(scene, width, cell_width, |at| {
        let (text, style) = text(at);
        (format!("{text:>cell_width$}"), style)
    });
    lines.extend([String::new(), "Each number is the minutes from S.".to_owned()]);
    lines.join("\n") + "\n"
}

/// The title, and as many levels side by side as fit.
fn levels(
    scene: &Scene,
    width: usize,
    cell_width: usize,
    cell: impl Fn(Position) -> (String, Style),
) -> Vec<String> {
    let size = scene.map.size();
    let start = scene.map.find(Cell::Start);
    // `S` hides its own move, so its level's label shows a first move up or down.
    let first_move = |level| scene.next_move(start.filter(|start| start.level == level)?);
    let label = |level| match first_move(level) {
        Some(to @ (Direction::Up | Direction::Down)) => format!("level {level}, S {to}"),
        _ => format!("level {level}"),
    };
    let labels: Vec<String> = (0..size.levels).map(label).collect();
    let pitch = labels.iter().map(String::len).fold(size.columns * cell_width, usize::max) + GAP;
    let across = ((width + GAP) / pitch).max(1);

    let mut lines = vec![scene.title.clone()];
    for first in (0..size.levels).step_by(across) {
        let band = first..size.levels.min(first + across);
        let heading: String = labels[band.clone()].iter().map(|l| format!("{l:pitch$}")).collect();
        lines.extend([String::new(), heading.trim_end().to_owned()]);
        for row in 0..size.rows {
            let rows: Vec<String> = (band.clone())
                .map(|level| {
                    let cells = (0..size.columns).map(|column| Position::new(level, row, column));
                    paint(cells.map(&cell))
                })
                .collect();
            lines.push(rows.join(&" ".repeat(pitch - size.columns * cell_width)));
        }
    }
    lines
}

fn mark(scene: &Scene, at: Position) -> (char, Style) {
    match (scene.map[at], scene.next_move(at)) {
        (cell @ (Cell::Start | Cell::Exit), _) => (letter(cell), ENDS),
        (Cell::Rock, _) => (letter(Cell::Rock), ROCK),
        (_, Some(Direction::North)) => ('↑', ROUTE),
        (_, Some(Direction::South)) => ('↓', ROUTE),
        (_, Some(Direction::West)) => ('←', ROUTE),
        (_, Some(Direction::East)) => ('→', ROUTE),
        (_, Some(Direction::Up)) => ('U', STAIRS),
        (_, Some(Direction::Down)) => ('D', STAIRS),
        _ if scene.route.is_none() && scene.distance(at).is_some() => ('░', REACHED),
        (cell, None) => (letter(cell), Style::new()),
    }
}

/// One colour code for each run of marks that look the same.
fn paint(marks: impl Iterator<Item = (String, Style)>) -> String {
    let marks: Vec<_> = marks.collect();
    let runs = marks.chunk_by(|one, next| one.1 == next.1).map(|run| {
        let (text, style): (String, _) = (run.iter().map(|mark| &*mark.0).collect(), run[0].1);
        format!("{style}{text}{style:#}")
    });
    runs.collect()
}

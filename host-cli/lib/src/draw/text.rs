//! The levels side by side, in characters. Colour only repeats what the characters say.

use std::fmt::Write as _;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use dungeon_core::{Cell, Direction, Position};

use super::scene::{Distances, Scene};
use crate::dungeon::solve::AnyDungeon;

/// The least number of columns between two levels.
const GAP: usize = 3;
const REACHED: char = '░';

/// The marks, and what they mean. A legend has only those that its picture uses.
const LEGEND: [(&str, Ink, &str); 4] = [
    ("→←↑↓", Ink::Route, "route"),
    ("U", Ink::Up, "up a level"),
    ("D", Ink::Down, "down a level"),
    ("░", Ink::Reached, "what S can reach"),
];

/// What a picture is drawn for.
#[derive(Clone, Copy)]
pub struct Screen {
    pub width: usize,
    pub has_colour: bool,
}

/// The cells and the route. If there is no route, it shades what the start can reach.
pub fn draw(case: u64, dungeon: &mut dyn AnyDungeon, screen: Screen) -> String {
    let scene = Scene::new(case, dungeon);
    let reach = scene.route.is_none().then(|| Distances::from_start(dungeon));
    let mut page = Page::new(&scene, screen, 1);
    page.levels(|page, at| {
        let is_shaded = reach.as_ref().is_some_and(|reach| reach.to(at).is_some());
        let (mark, ink) = mark(scene.map[at], scene.next_move(at), is_shaded);
        page.use_ink(ink);
        page.text.push(mark);
    });
    page.legend();
    page.text
}

/// The minutes from the start in each cell that it can reach.
pub fn draw_distances(case: u64, dungeon: &mut dyn AnyDungeon, screen: Screen) -> String {
    let scene = Scene::new(case, dungeon);
    let distances = Distances::from_start(dungeon);
    // The start and the exit have their letter before their number.
    let escape = scene.route.as_ref().map_or(0, |route| route.moves.len() as u32);
    let widest = count_digits(distances.farthest).max(1 + count_digits(escape));
    let cell_width = 1 + widest;

    let mut page = Page::new(&scene, screen, cell_width);
    page.levels(|page, at| {
        let cell = scene.map[at];
        let minutes = distances.to(at);
        let (letter, ink) = match (cell, minutes) {
            (Cell::Open, Some(_)) => (None, Ink::Reached),
            (Cell::Rock, _) => (Some(cell.letter()), Ink::Rock),
            (_, Some(_)) => (Some(cell.letter()), Ink::Ends),
            (_, None) => (Some(cell.letter()), Ink::Plain),
        };
        let length = usize::from(letter.is_some()) + minutes.map_or(0, count_digits);
        page.use_ink(ink);
        page.spaces(cell_width - length);
        page.text.extend(letter);
        if let Some(minutes) = minutes {
            let _ = write!(page.text, "{minutes}");
        }
    });
    page.text + "\nEach number is the minutes from S.\n"
}

fn count_digits(number: u32) -> usize {
    1 + number.checked_ilog10().unwrap_or(0) as usize
}

fn mark(cell: Cell, next_move: Option<Direction>, is_shaded: bool) -> (char, Ink) {
    match (cell, next_move) {
        (Cell::Start | Cell::Exit, _) => (cell.letter(), Ink::Ends),
        (Cell::Rock, _) => (cell.letter(), Ink::Rock),
        (Cell::Open, Some(Direction::North)) => ('↑', Ink::Route),
        (Cell::Open, Some(Direction::South)) => ('↓', Ink::Route),
        (Cell::Open, Some(Direction::West)) => ('←', Ink::Route),
        (Cell::Open, Some(Direction::East)) => ('→', Ink::Route),
        (Cell::Open, Some(Direction::Up)) => ('U', Ink::Up),
        (Cell::Open, Some(Direction::Down)) => ('D', Ink::Down),
        (Cell::Open, None) if is_shaded => (REACHED, Ink::Reached),
        (Cell::Open, None) => (cell.letter(), Ink::Plain),
    }
}

/// What a mark stands for, which gives it its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    Plain,
    Rock,
    Ends,
    Route,
    Up,
    Down,
    Reached,
}

impl Ink {
    const COUNT: usize = Self::Reached as usize + 1;

    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Rock => Style::new().dimmed(),
            Self::Ends => AnsiColor::Magenta.on_default().bold(),
            Self::Route => AnsiColor::Yellow.on_default().bold(),
            Self::Up | Self::Down => AnsiColor::Cyan.on_default().bold(),
            Self::Reached => AnsiColor::Blue.on_default(),
        }
    }
}

/// A picture that is being written. Writing to a `String` cannot fail.
struct Page<'a> {
    scene: &'a Scene,
    screen: Screen,
    cell_width: usize,
    text: String,
    /// The style that the text has at its end.
    style: Style,
    is_used: [bool; Ink::COUNT],
}

impl<'a> Page<'a> {
    fn new(scene: &'a Scene, screen: Screen, cell_width: usize) -> Self {
        let text = format!("{}\n", scene.title);
        Self { scene, screen, cell_width, text, style: Style::new(), is_used: [false; Ink::COUNT] }
    }

    /// A run of marks that look the same gets one colour code.
    fn use_ink(&mut self, ink: Ink) {
        self.is_used[ink as usize] = true;
        if self.screen.has_colour && self.style != ink.style() {
            let _ = write!(self.text, "{:#}{}", self.style, ink.style());
            self.style = ink.style();
        }
    }

    fn spaces(&mut self, count: usize) {
        self.text.extend(std::iter::repeat_n(' ', count));
    }

    /// Draws the levels in bands, with as many side by side as fit.
    fn levels(&mut self, draw_cell: impl Fn(&mut Self, Position)) {
        let size = self.scene.map.size();
        let labels = labels(self.scene);
        let row_width = size.columns * self.cell_width;
        let level_width = labels.iter().map(String::len).fold(row_width, usize::max);
        let pitch = level_width + GAP;
        let across = ((self.screen.width + GAP) / pitch).max(1);

        for first in (0..size.levels).step_by(across) {
            let band = first..size.levels.min(first + across);
            self.text.push('\n');
            self.heading(&labels[band.clone()], pitch);
            for row in 0..size.rows {
                self.row(band.clone(), row, pitch - row_width, &draw_cell);
            }
        }
    }

    fn heading(&mut self, labels: &[String], pitch: usize) {
        let mut gap = 0;
        for label in labels {
            self.spaces(gap);
            self.text += label;
            gap = pitch - label.len();
        }
        self.text.push('\n');
    }

    fn row(
        &mut self,
        band: Range<usize>,
        row: usize,
        gap: usize,
        draw_cell: impl Fn(&mut Self, Position),
    ) {
        for level in band.clone() {
            if level != band.start {
                self.spaces(gap);
            }
            for column in 0..self.scene.map.size().columns {
                draw_cell(self, Position::new(level, row, column));
            }
            self.use_ink(Ink::Plain);
        }
        self.text.push('\n');
    }

    fn legend(&mut self) {
        let mut is_first = true;
        for (marks, ink, meaning) in LEGEND {
            if !self.is_used[ink as usize] {
                continue;
            }
            self.text += if is_first { "\n" } else { "  " };
            is_first = false;
            self.use_ink(ink);
            self.text += marks;
            self.use_ink(Ink::Plain);
            self.text.push(' ');
            self.text += meaning;
        }
        if !is_first {
            self.text.push('\n');
        }
    }
}

fn labels(scene: &Scene) -> Vec<String> {
    let levels = 0..scene.map.size().levels;
    let mut labels: Vec<String> = levels.map(|level| format!("level {level}")).collect();
    // `S` hides its own move, so its level's label shows a first move up or down.
    if let Some(start) = scene.map.find(Cell::Start)
        && let Some(first_move @ (Direction::Up | Direction::Down)) = scene.next_move(start)
    {
        labels[start.level] += &format!(", S {first_move}");
    }
    labels
}

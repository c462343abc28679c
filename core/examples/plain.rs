//! The textbook breadth-first search. `docs/search.md` goes from here to the core's search.
//!
//! Run it with `cargo run -p dungeon-core --example plain < host-cli/sample.in`.

use std::error::Error;
use std::str::SplitWhitespace;

use heapless::Deque;

const SIDE: usize = 30;

/// The letter of each cell, by level, row and column. All is rock outside the dungeon.
type Grid = [[[u8; SIDE]; SIDE]; SIDE];

#[derive(Clone, Copy, Debug)]
struct Position {
    level: u8,
    row: u8,
    column: u8,
}

#[derive(Debug)]
struct Entry {
    position: Position,
    minutes: u16,
}

/// The fewest minutes from `start` to the exit. Cells leave the queue nearest first.
fn search(grid: &mut Grid, start: Position) -> Option<u16> {
    // A cell is marked as it is queued, so it is queued only once, and the queue cannot overflow.
    let mut queue: Deque<Entry, { SIDE * SIDE * SIDE }> = Deque::new();
    queue.push_back(Entry { position: start, minutes: 0 }).expect("the queue is empty");
    while let Some(entry) = queue.pop_front() {
        let minutes = entry.minutes + 1;
        for position in neighbours(entry.position) {
            let Some(cell) = cell_at(grid, position) else { continue };
            if *cell == b'E' {
                return Some(minutes);
            }
            if *cell == b'.' {
                // This is the mark: a cell that has been seen counts as rock.
                *cell = b'#';
                queue.push_back(Entry { position, minutes }).expect("every cell has room");
            }
        }
    }
    None
}

/// One less than 0 wraps round to 255, which is outside the grid.
fn neighbours(here: Position) -> [Position; 6] {
    [
        Position { row: here.row.wrapping_sub(1), ..here },
        Position { row: here.row + 1, ..here },
        Position { column: here.column.wrapping_sub(1), ..here },
        Position { column: here.column + 1, ..here },
        Position { level: here.level + 1, ..here },
        Position { level: here.level.wrapping_sub(1), ..here },
    ]
}

/// Gives `None` outside the grid.
fn cell_at(grid: &mut Grid, position: Position) -> Option<&mut u8> {
    let level = grid.get_mut(usize::from(position.level))?;
    let row = level.get_mut(usize::from(position.row))?;
    row.get_mut(usize::from(position.column))
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut words = text.split_whitespace();
    while let Some(first_word) = words.next() {
        let levels = parse_side(Some(first_word))?;
        let rows = parse_side(words.next())?;
        let columns = parse_side(words.next())?;
        if levels == 0 && rows == 0 && columns == 0 {
            break;
        }

        let mut grid = [[[b'#'; SIDE]; SIDE]; SIDE];
        let mut start = None;
        for level in 0..levels {
            for row in 0..rows {
                let cells = read_row(&mut words, columns)?;
                grid[usize::from(level)][usize::from(row)][..cells.len()].copy_from_slice(cells);
                if let Some(column) = cells.iter().position(|&cell| cell == b'S') {
                    start.get_or_insert(Position { level, row, column: column as u8 });
                }
            }
        }

        match search(&mut grid, start.ok_or("expected a start")?) {
            Some(minutes) => println!("Escaped in {minutes} minute(s)."),
            None => println!("Trapped!"),
        }
    }
    Ok(())
}

fn parse_side(word: Option<&str>) -> Result<u8, &'static str> {
    match word.map(str::parse) {
        Some(Ok(side)) if usize::from(side) <= SIDE => Ok(side),
        _ => Err("expected a header of three numbers, each up to 30"),
    }
}

fn read_row<'a>(words: &mut SplitWhitespace<'a>, columns: u8) -> Result<&'a [u8], &'static str> {
    let cells = words.next().unwrap_or_default().as_bytes();
    let has_only_cells = cells.iter().all(|cell| b"#.SE".contains(cell));
    if cells.is_empty() || cells.len() != usize::from(columns) || !has_only_cells {
        return Err("expected a row as the header says");
    }
    Ok(cells)
}

//! The textbook breadth-first search. `docs/search.md` goes from here to the core's search.
//!
//! Run it with `cargo run -p dungeon-core --example plain < host-cli/sample.in`.

use std::error::Error;

use heapless::Deque;

const SIDE: usize = 30;
const DIRECTIONS: [[i8; 3]; 6] =
    [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [1, 0, 0], [-1, 0, 0]];

/// The letter of each cell, by level, row and column.
type Grid = [[[u8; SIDE]; SIDE]; SIDE];

/// The fewest minutes from `start` to the exit. Cells leave the queue nearest first.
fn search(grid: &mut Grid, start: [u8; 3]) -> Option<u16> {
    // A cell is marked as it is queued, so it is queued only once, and the queue cannot overflow.
    let mut queue: Deque<([u8; 3], u16), { SIDE * SIDE * SIDE }> = Deque::new();
    queue.push_back((start, 0)).expect("the queue is empty");
    while let Some((here, minutes)) = queue.pop_front() {
        for direction in DIRECTIONS {
            let next = [0, 1, 2].map(|axis| here[axis].wrapping_add_signed(direction[axis]));
            let [level, row, column] = next.map(usize::from);
            if level >= SIDE || row >= SIDE || column >= SIDE {
                continue;
            }
            match grid[level][row][column] {
                b'E' => return Some(minutes + 1),
                b'.' => {
                    grid[level][row][column] = b'#'; // The mark: a seen cell counts as rock.
                    queue.push_back((next, minutes + 1)).expect("there is room for every cell");
                }
                _ => {}
            }
        }
    }
    None
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut words = text.split_whitespace().peekable();
    while words.peek().is_some() {
        let mut side = || words.next()?.parse().ok().filter(|&side: &usize| side <= SIDE);
        let (Some(levels), Some(rows), Some(columns)) = (side(), side(), side()) else {
            return Err("expected a header of three numbers, each up to 30".into());
        };
        if [levels, rows, columns] == [0; 3] {
            break;
        }
        let (mut grid, mut start) = ([[[b'#'; SIDE]; SIDE]; SIDE], None);
        for (level, row) in (0..levels).flat_map(|level| (0..rows).map(move |row| (level, row))) {
            let is_row =
                |word: &&str| word.len() == columns && word.chars().all(|c| "#.SE".contains(c));
            let word = words.next().filter(is_row).ok_or("expected a row as the header says")?;
            grid[level][row][..columns].copy_from_slice(word.as_bytes());
            start = start.or(word.find('S').map(|column| [level, row, column].map(|at| at as u8)));
        }
        match search(&mut grid, start.ok_or("expected a start")?) {
            Some(minutes) => println!("Escaped in {minutes} minute(s)."),
            None => println!("Trapped!"),
        }
    }
    Ok(())
}

//! A maze of 16×16 squares with thin walls, as a grid of 31×31. For a maze with no walls and for
//! one long corridor, it prints the squares to the exit and the instructions of `solve`. Then it
//! prints the size of the grid in bytes.

#![no_std]
#![no_main]

use chip::byte_search::positions;
use chip::program::{counted, exit, print_number, start_counter};
use dungeon_core::{Cell, Direction, FixedDungeon, GridError, Position, slots};

type Maze = FixedDungeon<u32, 1, 31, 31, { slots(1, 31) }>;

fn square(row: usize, column: usize) -> Position {
    Position::new(0, 2 * row, 2 * column)
}

/// The posts at the corners of the squares are always rock.
fn remove_all_walls(maze: &mut Maze) -> Result<(), GridError> {
    maze.reset(Maze::CAPACITY, Cell::Open)?;
    let mut posts = positions(Maze::CAPACITY).filter(|at| at.row % 2 == 1 && at.column % 2 == 1);
    posts.try_for_each(|post| maze.set(post, Cell::Rock))
}

fn add_wall(maze: &mut Maze, square: Position, side: Direction) -> Result<(), GridError> {
    maze.set(square.step(side).ok_or(GridError::Outside)?, Cell::Rock)
}

fn solve(maze: &mut Maze, exit: Position) -> Result<(), GridError> {
    maze.set(square(0, 0), Cell::Start)?;
    maze.set(exit, Cell::Exit)?;
    let (outcome, instructions) = counted(|| maze.solve());
    print_number(outcome?.minutes().unwrap_or(0) / 2);
    print_number(instructions);
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MAZE: Maze = Maze::new();
    start_counter();
    remove_all_walls(MAZE).unwrap();
    solve(MAZE, square(15, 15)).unwrap();
    for row in 0..15 {
        let gap = if row % 2 == 0 { 15 } else { 0 };
        for column in (0..16).filter(|&column| column != gap) {
            add_wall(MAZE, square(row, column), Direction::South).unwrap();
        }
    }
    solve(MAZE, square(15, 0)).unwrap();
    print_number(size_of::<Maze>() as u32);
    exit()
}

//! Counts the instructions of the example's planner, over a whole contest in each maze. With the
//! feature `flood`, it counts the usual flood in its place.
//!
//! A maze in the input is its side, the number of its goal's squares, `x` and `y` for each of those,
//! and a byte for each square, row by row from the south. That byte has a bit for the wall at each
//! `Heading`. The program prints the `Counts` for each maze, and then the planner's bytes.

#![no_std]
#![no_main]

#[cfg(feature = "flood")]
mod flood;
#[path = "../../../../../core/examples/mouse/planner/mod.rs"]
mod planner;

use chip::program::{counted, exit, input, print_number, start_counter};
use planner::{Action, MOST_GOAL_SQUARES, Phase, Place, Square, Turn, Walls};

#[cfg(feature = "flood")]
type Planner = flood::Flood;
#[cfg(all(not(feature = "flood"), feature = "small"))]
type Planner = planner::Planner16;
#[cfg(not(any(feature = "flood", feature = "small")))]
type Planner = planner::Planner32;

struct Maze {
    side: u8,
    goal: heapless::Vec<Square, MOST_GOAL_SQUARES>,
    walls: &'static [u8],
}

impl Maze {
    fn read(bytes: &mut &'static [u8]) -> Option<Self> {
        let side = *bytes.split_off_first()?;
        let goal_squares = usize::from(*bytes.split_off_first()?);
        let goal = bytes.split_off(..2 * goal_squares)?.chunks(2);
        let goal = goal.map(|pair| Square::new(pair[0], pair[1])).collect();
        let walls = bytes.split_off(..usize::from(side).pow(2))?;
        Some(Self { side, goal, walls })
    }

    fn has_wall(&self, Place { square, heading }: Place, turn: Turn) -> bool {
        let index = usize::from(square.y) * usize::from(self.side) + usize::from(square.x);
        (self.walls[index] >> (heading.turned(turn) as u8)) & 1 == 1
    }
}

#[derive(Default)]
struct Counts {
    start: u32,
    /// This has all the calls of the contest, and the start.
    total: u32,
    longest_call: u32,
    /// The most instructions between the end of one move and the beginning of the next.
    longest_wait: u32,
    squares: u32,
    last_run: u32,
}

impl Counts {
    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let (result, instructions) = counted(call);
        self.total += instructions;
        self.longest_call = self.longest_call.max(instructions);
        result
    }
}

fn contest(planner: &mut Planner, maze: &Maze) -> Counts {
    let (started, start) = counted(|| planner.start(maze.side, maze.side, &maze.goal));
    assert!(started.is_ok());
    let mut counts = Counts { start, total: start, ..Counts::default() };
    let mut total_at_last_move = start;
    loop {
        match counts.call(|| planner.step()) {
            Action::Think => {}
            Action::Look => {
                let wall = |turn| maze.has_wall(planner.place(), turn);
                let walls = Walls {
                    left: wall(Turn::Left),
                    front: wall(Turn::None),
                    right: wall(Turn::Right),
                };
                counts.call(|| planner.see(walls));
            }
            Action::Drive(next_move) => {
                counts.longest_wait = counts.longest_wait.max(counts.total - total_at_last_move);
                total_at_last_move = counts.total;
                counts.squares += u32::from(next_move.squares);
                if planner.phase() == Phase::Running {
                    counts.last_run += u32::from(next_move.squares);
                }
                assert!(counts.call(|| planner.moved(next_move)).is_ok());
            }
            Action::Finished | Action::NoWay => return counts,
        }
    }
}

/// The longest of the calls that a contest does not need. Each side changes in each way.
#[cfg(all(feature = "every-call", not(feature = "flood")))]
fn longest_other_call(planner: &mut Planner, side: u8) -> u32 {
    use planner::{Heading, Move, Side};

    let mut counts = Counts::default();
    counts.call(|| planner.restart_at_home());
    while planner.step() == Action::Think {}
    let mut route = counts.call(|| planner.route());
    while counts.call(|| route.next()).is_some() {}
    drop(route);
    for at in 0..side {
        let square = Square::new(at, at);
        counts.call(|| planner.save_square(square));
        for byte in [0xaa, 0x55, 0xaa, 0x00] {
            assert!(counts.call(|| planner.load_square(square, byte)).is_ok());
        }
        assert!(counts.call(|| planner.set_side(square, Heading::East, Side::Wall)).is_ok());
    }
    // The longest straight passes sides that are unseen or open, and a false wall.
    planner.restart_at_home();
    for (turn, heading) in [(Turn::None, Heading::North), (Turn::Right, Heading::East)] {
        for squares in 0..side {
            let square = planner.place().square.towards(heading, squares);
            let known = if turn == Turn::None { Side::Unseen } else { Side::Open };
            assert!(planner.set_side(square, heading, known).is_ok());
        }
        assert!(planner.set_side(planner.place().square, heading, Side::Wall).is_ok());
        assert!(counts.call(|| planner.moved(Move { turn, squares: side - 1 })).is_ok());
    }
    counts.longest_call
}

/// The flash and the RAM are to be those of a contest alone.
#[cfg(any(not(feature = "every-call"), feature = "flood"))]
fn longest_other_call(_: &mut Planner, _: u8) -> u32 {
    0
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: Planner = Planner::new();
    start_counter();
    let mut bytes = input();
    while let Some(maze) = Maze::read(&mut bytes) {
        let counts = contest(PLANNER, &maze);
        print_number(counts.start);
        print_number(counts.total);
        print_number(counts.longest_call.max(longest_other_call(PLANNER, maze.side)));
        print_number(counts.longest_wait);
        print_number(counts.squares);
        print_number(counts.last_run);
    }
    print_number(size_of::<Planner>() as u32);
    exit()
}

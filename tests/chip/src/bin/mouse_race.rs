//! Counts the instructions with which a micromouse plans its way to the goal and home again: with
//! the core, and with the usual flood of a byte for each square.
//!
//! The input is a byte for each of 16×16 squares, for each maze. For each, it prints the
//! instructions to load a map, those of the core and of the flood, and how often each has searched.

#![no_std]
#![no_main]

use chip::program::{counted, exit, input, print_number, start_counter};
use dungeon_core::Direction::{self, East, North, South, West};
use dungeon_core::{Cell, FixedDungeon, Position, slots};

type Grid = FixedDungeon<u32, 1, 31, 31, { slots(1, 31) }>;

/// A square is `16 * row + column`.
const HOME: [u8; 1] = [240];
const GOALS: [u8; 4] = [119, 120, 135, 136];
const SIDES: [Direction; 4] = [North, East, South, West];
const STEPS: [u8; 4] = [240, 1, 16, 255];

fn cell(square: u8) -> Position {
    Position::new(0, usize::from(square / 16 * 2), usize::from(square % 16 * 2))
}

trait Planner {
    fn add_wall(&mut self, square: u8, side: usize);
    /// The side through which to leave `square`.
    fn choose(&mut self, square: u8, heading: usize, goals: &[u8], is_new_trip: bool) -> usize;
}

/// The core searches only when its trail has broken.
struct Ours(Grid, u32);

impl Planner for Ours {
    fn add_wall(&mut self, square: u8, side: usize) {
        self.0.block(cell(square).step(SIDES[side]).unwrap()).unwrap();
    }

    fn choose(&mut self, square: u8, heading: usize, goals: &[u8], mut is_stale: bool) -> usize {
        loop {
            if is_stale {
                let exits: [Position; 4] = core::array::from_fn(|n| cell(goals[n % goals.len()]));
                self.0.start_search_to(cell(square), &exits[..goals.len()]).unwrap();
                while self.0.step().unwrap().is_none() {}
                self.1 += 1;
            }
            match self.0.moves_from(cell(square), SIDES[heading]).and_then(|mut moves| moves.next())
            {
                Some(to) => return SIDES.iter().position(|&side| side == to).unwrap(),
                None => is_stale = true,
            }
        }
    }
}

/// The usual mouse floods the whole maze again after each new wall.
struct Flood {
    walls: [u8; 256],
    costs: [u8; 256],
    is_stale: bool,
    floods: u32,
}

impl Planner for Flood {
    fn add_wall(&mut self, square: u8, side: usize) {
        self.walls[usize::from(square)] |= 1 << side;
        self.walls[usize::from(square.wrapping_add(STEPS[side]))] |= 1 << (side ^ 2);
        self.is_stale = true;
    }

    fn choose(&mut self, square: u8, heading: usize, goals: &[u8], is_new_trip: bool) -> usize {
        if core::mem::take(&mut self.is_stale) || is_new_trip {
            self.floods += 1;
            self.costs.fill(u8::MAX);
            let (mut queue, mut head, mut tail) = ([0; 256], 0, 0);
            for &goal in goals {
                (self.costs[usize::from(goal)], queue[tail % 256]) = (0, goal);
                tail += 1;
            }
            while head < tail {
                let at = queue[head % 256];
                head += 1;
                let (cost, walls) = (self.costs[usize::from(at)] + 1, self.walls[usize::from(at)]);
                macro_rules! visit {
                    ($($side:literal),*) => {$(
                        let near = at.wrapping_add(STEPS[$side]);
                        if walls & 1 << $side == 0 && self.costs[usize::from(near)] > cost {
                            (self.costs[usize::from(near)], queue[tail % 256]) = (cost, near);
                            tail += 1;
                        }
                    )*};
                }
                visit!(0, 1, 2, 3);
            }
        }
        let cost = |square: u8| self.costs[usize::from(square)];
        let is_nearer = |&side: &usize| {
            self.walls[usize::from(square)] & 1 << side == 0
                && cost(square.wrapping_add(STEPS[side])) < cost(square)
        };
        [0, 1, 3, 2].into_iter().map(|turn| (heading + turn) % 4).find(is_nearer).unwrap()
    }
}

fn outer_walls() -> [u8; 256] {
    core::array::from_fn(|at| {
        let sides = [at < 16, at % 16 == 15, at >= 240, at % 16 == 0];
        (0..4).map(|side| u8::from(sides[side]) << side).sum()
    })
}

/// Gives the planner's instructions. `world` has a bit for each wall of each square.
fn round_trip(planner: &mut dyn Planner, world: &[u8]) -> u32 {
    let (mut known, mut at, mut heading, mut total) = (outer_walls(), HOME[0], 0, 0);
    for goals in [&GOALS[..], &HOME] {
        let mut is_new_trip = true;
        while !goals.contains(&at) {
            for side in 0..4 {
                if world[usize::from(at)] & !known[usize::from(at)] & 1 << side != 0 {
                    known[usize::from(at)] |= 1 << side;
                    known[usize::from(at.wrapping_add(STEPS[side]))] |= 1 << (side ^ 2);
                    total += counted(|| planner.add_wall(at, side)).1;
                }
            }
            let (side, count) = counted(|| planner.choose(at, heading, goals, is_new_trip));
            assert!(world[usize::from(at)] & 1 << side == 0, "it has hit a wall");
            (at, heading, is_new_trip) = (at.wrapping_add(STEPS[side]), side, false);
            total += count;
        }
    }
    total
}

#[cortex_m_rt::entry]
fn main() -> ! {
    start_counter();
    for world in input().chunks(256) {
        let mut ours = Ours(Grid::new(), 0);
        let ((), load) = counted(|| {
            ours.0.reset(Grid::CAPACITY, Cell::Rock).unwrap();
            for row in 0..31 {
                ours.0
                    .set_row(0, row, if row % 2 == 0 { 0x7fff_ffff } else { 0x5555_5555 })
                    .unwrap();
            }
        });
        let mut flood = Flood { walls: outer_walls(), costs: [0; 256], is_stale: true, floods: 0 };
        let [with_core, with_flood] = [round_trip(&mut ours, world), round_trip(&mut flood, world)];
        [load, with_core, with_flood, ours.1, flood.floods].into_iter().for_each(print_number);
    }
    print_number(size_of::<Grid>() as u32);
    exit()
}

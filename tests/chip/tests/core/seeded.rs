//! A dungeon that is made from a seed. It takes no memory: each cell is worked out when asked for.

use core::fmt::Write as _;

use chip::byte_search::{ByteSearch, positions};
use dungeon_core::{Cell, Dungeon, Position, Size};

#[derive(Clone, Copy, defmt::Format)]
pub struct Seeded {
    seed: u32,
    pub size: Size,
    pub start: Position,
    pub exit: Position,
}

/// Mostly small dungeons, and a few of the full size.
pub fn dungeons() -> impl Iterator<Item = Seeded> {
    (0..60).map(|seed| {
        let below = |salt, count| mix(seed, salt) % count;
        let size = match seed % 20 {
            0 => Dungeon::CAPACITY,
            _ => Size::new(1 + below(0, 9), 1 + below(1, 9), 2 + below(2, 29)),
        };
        let start = Position::new(below(3, size.levels), below(4, size.rows), 0);
        let exit = Position::new(below(5, size.levels), below(6, size.rows), size.columns - 1);
        Seeded { seed, size, start, exit }
    })
}

/// A cell of a micromouse maze: a square is open, a post is rock, and a wall may be either.
pub fn has_wall(seed: u32, at: Position) -> bool {
    at.row % 2 + at.column % 2 + usize::from(mix(seed, 32 * at.row + at.column) % 10 < 4) > 1
}

fn mix(seed: u32, salt: usize) -> usize {
    let round = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    (round(round(round(seed + 1) ^ salt as u32)) >> 8) as usize
}

impl Seeded {
    pub fn cell(self, at: Position) -> Cell {
        let (number, tenths_of_rock) = ((at.level * 32 + at.row) * 32 + at.column, self.seed % 7);
        match at {
            _ if at == self.start => Cell::Start,
            _ if at == self.exit => Cell::Exit,
            _ if mix(self.seed, 8 + number) % 10 < tenths_of_rock as usize => Cell::Rock,
            _ => Cell::Open,
        }
    }

    pub fn is_open(self, at: Position) -> bool {
        self.size.contains(at) && self.cell(at) != Cell::Rock
    }

    pub fn load(self, dungeon: &mut Dungeon) {
        dungeon.reset(self.size, Cell::Open).unwrap();
        positions(self.size).for_each(|at| dungeon.set(at, self.cell(at)).unwrap());
    }

    /// The plain search's answer.
    pub fn minutes(self, plain: &mut ByteSearch) -> Option<u32> {
        plain.load(self.size, |at| self.is_open(at));
        plain.search(self.start, self.exit)
    }

    /// Gives `send` the judge text, in pieces that are cut anywhere.
    pub fn send_text(self, mut send: impl FnMut(&[u8])) {
        let (mut piece, size) = (heapless::String::<64>::new(), self.size);
        writeln!(piece, "{} {} {}", size.levels, size.rows, size.columns).unwrap();
        for at in positions(size) {
            if piece.len() > self.seed as usize {
                send(core::mem::take(&mut piece).as_bytes());
            }
            piece.push(['#', '.', 'S', 'E'][self.cell(at) as usize]).unwrap();
            if at.column + 1 == size.columns {
                piece.push('\n').unwrap();
            }
        }
        send(piece.as_bytes());
    }
}

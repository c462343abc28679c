//! Makes every call of the example's planner, with any values.

use core::hint::black_box;

use dungeon_core::Word;

use crate::planner::{Error, Heading, Move, Planner, Side, Square, Turn, Walls};

pub fn drive<W: Word, const CELLS: usize, const SLOTS: usize>(
    planner: &mut Planner<W, CELLS, SLOTS>,
) -> Result<(), Error> {
    let square = black_box(Square::HOME);
    planner.start(black_box(1), black_box(1), black_box(&[square]))?;
    black_box(planner.step());
    planner.see(black_box(Walls { left: true, front: true, right: true }));
    planner.moved(black_box(Move { turn: Turn::Left, squares: 1 }))?;
    black_box(planner.route().last());
    planner.set_side(square, black_box(Heading::North), black_box(Side::Wall))?;
    planner.load_square(square, black_box(planner.save_square(square)))?;
    planner.restart_at_home();
    Ok(())
}

//! How a dungeon appears in debug output and in a log.

use core::fmt::{self, Write as _};

use crate::{Cell, FixedDungeon, Position, Size, Word};

/// `{:?}` gives only the size, and `{:#?}` gives the cells as judge text.
impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    fmt::Debug for FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return write!(f, "Dungeon({})", self.size);
        }
        let Size { levels, rows, columns } = self.size;
        writeln!(f, "{levels} {rows} {columns}")?;
        for level in 0..levels {
            for row in 0..rows {
                for column in 0..columns {
                    let cell = self.get(Position::new(level, row, column));
                    f.write_char(cell.unwrap_or(Cell::Rock).letter())?;
                }
                f.write_char('\n')?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

#[cfg(feature = "defmt")]
impl<W, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    defmt::Format for FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Dungeon({})", self.size);
    }
}

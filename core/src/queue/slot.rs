//! The two bits that each cell has.

use super::word::Word;

/// What a cell remembers of its distance from the exit.
///
/// ```text
/// distance  0 1 2 3 4 5 6
/// label     A A B B A A B
/// ```
///
/// That is enough to find the way back. A cell's neighbours are one minute nearer or one minute
/// farther, and those two distances always have different labels.
#[derive(Clone, Copy)]
pub(super) enum Label {
    A,
    B,
}

impl Label {
    pub(super) const fn of(distance: u32) -> Self {
        if distance % 4 < 2 { Self::A } else { Self::B }
    }
}

/// Each column has one bit in each of the two words.
///
/// | the cell is     | `first` | `second` |
/// |-----------------|---------|----------|
/// | rock            | 0       | 0        |
/// | open and unseen | 1       | 1        |
/// | seen, label A   | 0       | 1        |
/// | seen, label B   | 1       | 0        |
#[derive(Clone, Copy)]
pub(super) struct Slot<W> {
    first: W,
    second: W,
}

impl<W: Word> Slot<W> {
    pub(super) const ROCK: Self = Self { first: W::ZERO, second: W::ZERO };

    /// These cells are open and unseen, and all others are rock.
    pub(super) fn with_open(cells: W) -> Self {
        Self { first: cells, second: cells }
    }

    pub(super) fn open(self) -> W {
        self.first | self.second
    }

    pub(super) fn unseen(self) -> W {
        self.first & self.second
    }

    pub(super) fn seen(self) -> W {
        self.open() & !self.unseen()
    }

    pub(super) fn labelled(self, label: Label) -> W {
        match label {
            Label::A => self.second & !self.first,
            Label::B => self.first & !self.second,
        }
    }

    /// Gives `label` to `cells`, which must be unseen.
    pub(super) fn set_label(&mut self, cells: W, label: Label) {
        let word = match label {
            Label::A => &mut self.first,
            Label::B => &mut self.second,
        };
        *word ^= cells;
    }

    /// Makes `cells` rock, and keeps the labels of the others.
    pub(super) fn block(&mut self, cells: W) {
        self.first &= !cells;
        self.second &= !cells;
    }
}

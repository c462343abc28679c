//! Looks through the text after the end of a batch, for a case that would get no answer.
//!
//! Three numbers and a row are enough, so that a case with a mistake is found too.

/// A line and a column.
pub type Place = (u32, u32);

#[derive(Default)]
pub struct AfterEnd {
    /// The first character that is neither blank nor part of a code fence.
    pub first_text: Option<Place>,
    /// Where the last three numbers begin, if no other word is among them.
    numbers: [Option<Place>; 3],
    last_number: u32,
    /// How many cells have followed those numbers.
    cells: u32,
    is_in_number: bool,
}

impl AfterEnd {
    /// Takes a character from the parser, and gives the place of the header once a row has ended.
    pub fn read(&mut self, found: char, at: Place) -> Option<Place> {
        if !matches!(found, ' ' | '\n' | '`') {
            self.first_text.get_or_insert(at);
        }
        // These are what a file in UTF-16 adds when it is joined to one in UTF-8.
        if matches!(found, '\0' | char::REPLACEMENT_CHARACTER) {
            return None;
        }
        let was_in_number = std::mem::replace(&mut self.is_in_number, found.is_ascii_digit());
        match found {
            '\n' | '0'..='9' if self.cells > 0 => return self.numbers[0],
            ' ' if self.cells > 0 && self.cells == self.last_number => return self.numbers[0],
            '0'..='9' => {
                if !was_in_number {
                    (self.numbers, self.last_number) =
                        ([self.numbers[1], self.numbers[2], Some(at)], 0);
                }
                let digit = u32::from(found) - u32::from('0');
                self.last_number = self.last_number.saturating_mul(10).saturating_add(digit);
            }
            '#' | '.' | 'S' | 's' | 'E' | 'e' if self.has_header() && !was_in_number => {
                self.cells = self.cells.saturating_add(1);
            }
            ' ' | '\n' | ',' => {}
            _ => (self.numbers, self.cells) = ([None; 3], 0),
        }
        None
    }

    /// The same when the text ends, which ends a row too.
    pub fn end(&self) -> Option<Place> {
        self.numbers[0].filter(|_| self.cells > 0)
    }

    fn has_header(&self) -> bool {
        self.numbers[0].is_some() && self.last_number > 0
    }
}

//! Puts together the characters that take several bytes. `str::from_utf8` needs all of them at
//! once, but here the input may pause after any byte.

/// What bytes that are not UTF-8 come out as.
pub(super) const NOT_UTF8: char = char::REPLACEMENT_CHARACTER;

/// A character of which only some bytes may have come.
#[derive(Clone, Debug)]
pub(super) struct Utf8 {
    bits_so_far: u32,
    /// How many bytes the character has in all.
    length: u8,
    missing_bytes: u8,
}

impl Utf8 {
    pub(super) const NEW: Self = Self { bits_so_far: 0, length: 0, missing_bytes: 0 };

    #[inline(always)]
    pub(super) const fn is_inside_character(&self) -> bool {
        self.missing_bytes > 0
    }

    /// Whether a character has begun that `byte` cannot be part of.
    #[inline(always)]
    pub(super) const fn is_broken_by(&self, byte: u8) -> bool {
        self.is_inside_character() && !matches!(byte, 0x80..=0xbf)
    }

    #[inline(always)]
    pub(super) const fn forget(&mut self) {
        self.missing_bytes = 0;
    }

    /// Takes a byte outside ASCII that does not break a character, and gives the one that it completes.
    pub(super) fn add(&mut self, byte: u8) -> Option<char> {
        if !self.is_inside_character() {
            return self.begin(byte);
        }
        // Each byte after the first brings six bits.
        self.bits_so_far = (self.bits_so_far << 6) | u32::from(byte & 0x3f);
        self.missing_bytes -= 1;
        if self.is_inside_character() {
            return None;
        }
        match char::from_u32(self.bits_so_far) {
            // A form that is longer than it has to be must not pass for a cell or a digit.
            Some(character) if character.len_utf8() == usize::from(self.length) => Some(character),
            _ => Some(NOT_UTF8),
        }
    }

    fn begin(&mut self, byte: u8) -> Option<char> {
        self.length = match byte {
            0xc2..=0xdf => 2,
            0xe0..=0xef => 3,
            0xf0..=0xf4 => 4,
            _ => return Some(NOT_UTF8),
        };
        self.missing_bytes = self.length - 1;
        // The first byte has a one for each byte, then a zero, and then the first bits.
        self.bits_so_far = u32::from(byte & (0x7f >> self.length));
        None
    }
}

//! The machine word that holds a row, one bit for each column.

use core::fmt::Debug;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXorAssign, Not, Shl, Shr};

/// An unsigned integer with a bit for each column: `u8`, `u16`, `u32`, `u64` or `u128`. Only this
/// crate can implement it, or use its methods:
///
/// ```compile_fail,E0624
/// fn first(word: impl dungeon_core::Word) -> usize {
///     word.first_column()
/// }
/// ```
#[expect(private_bounds, reason = "the private trait seals this one")]
pub trait Word: Bits {}

/// What the crate needs of a word.
pub(crate) trait Bits:
    Copy
    + Debug
    + Eq
    + BitAnd<Output = Self>
    + BitAndAssign
    + BitOr<Output = Self>
    + BitOrAssign
    + BitXorAssign
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const WIDTH: usize;
    const ZERO: Self;
    const ONE: Self;
    /// A one for columns 0, 2, 4, and so on.
    const EVEN_COLUMNS: Self;

    /// Drops the bits that do not fit.
    fn from_u32(bits: u32) -> Self;

    /// The lowest column that has a one.
    fn first_column(self) -> usize;

    /// A one for `column`, and for no other.
    #[inline(always)]
    fn one_at(column: usize) -> Self {
        // The `%` changes nothing inside the dungeon. It shows that the shift cannot overflow.
        Self::ONE << (column % Self::WIDTH)
    }

    #[inline(always)]
    fn has_any(self, columns: Self) -> bool {
        (self & columns) != Self::ZERO
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {}

        impl Bits for $word {
            const WIDTH: usize = Self::BITS as usize;
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const EVEN_COLUMNS: Self = Self::from_ne_bytes([0b0101_0101; size_of::<Self>()]);

            #[inline]
            fn from_u32(bits: u32) -> Self {
                bits as Self
            }

            #[inline]
            fn first_column(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )*};
}

words!(u8, u16, u32, u64, u128);

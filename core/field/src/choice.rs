//! Secret truth values.

use super::arch;
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// A truth value for each lane of a field, which selects and never steers a branch.
pub trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {}

/// One secret truth value: a word of all ones or all zeros, hidden from the optimiser.
#[derive(Clone, Copy)]
pub struct Choice(u64);

impl Mask for Choice {}

impl Choice {
    /// True if `bit`, which is 0 or 1, is 1.
    #[inline(always)]
    pub fn from_bit(bit: u64) -> Self {
        Self(arch::opaque(bit.wrapping_neg()))
    }

    /// True if `word` is zero.
    #[inline(always)]
    pub fn is_zero(word: u64) -> Self {
        // One copy is hidden, or the optimiser would see a comparison and select by it.
        Self::from_bit((!word & arch::opaque(word).wrapping_sub(1)) >> 63)
    }

    /// Whether two byte strings are the same. Their lengths are public.
    pub fn is_equal(a: &[u8], b: &[u8]) -> Self {
        let lengths = u8::from(a.len() != b.len());
        Self::is_zero(a.iter().zip(b).fold(lengths, |any, (a, b)| any | a ^ b).into())
    }

    /// All ones if true, else zero.
    #[inline(always)]
    pub fn mask(self) -> u64 {
        self.0
    }

    /// `yes` if true, else `no`.
    #[inline(always)]
    pub fn select(self, yes: u64, no: u64) -> u64 {
        no ^ (self.0 & (yes ^ no))
    }

    /// Gives up the secret. Outside `_vartime` code, say beside the call why it is public.
    #[inline(always)]
    pub fn declassify(self) -> bool {
        arch::declassify(self.0) != 0
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Choice {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Choice {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

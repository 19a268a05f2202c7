//! What a binary field needs of an instruction set.
//!
//! An element is `H` vectors of two little-endian 64-bit words. It fills [`Polynomial::WORDS`] words
//! and need not be reduced below the degree m; a last word beyond those is zero. A vector of a
//! kernel with several lanes holds those two words of each lane.

use super::Polynomial;
use crate::field::{Choice, Mask, arch};
use bytemuck::Pod;

/// Bitwise operations on vectors. A value of the type proves that the CPU has them.
pub trait Vectors: Copy + Send + Sync + 'static {
    /// Two words in each lane.
    type Vector: Pod + Send + Sync;
    /// A truth value for each lane.
    type Mask: Mask;

    /// Runs `formula` compiled for these instructions, inline if the optimiser finds it short.
    fn enter<R>(self, formula: impl FnOnce() -> R) -> R {
        formula()
    }

    /// The same two words in every lane.
    fn splat(self, words: [u64; 2]) -> Self::Vector;
    /// All ones in the lanes where `mask` is true, else zeros.
    fn spread(self, mask: Self::Mask) -> Self::Vector;
    /// Whether both words are zero.
    fn is_zero(self, a: Self::Vector) -> Self::Mask;
    /// a XOR b.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a AND b.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each word shifted up by a public count below 64.
    fn shl(self, a: Self::Vector, count: usize) -> Self::Vector;
    /// Each word shifted down by a public count below 64.
    fn shr(self, a: Self::Vector, count: usize) -> Self::Vector;
    /// The high word of `a`, then the low word of `b`.
    fn straddle(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Zeros.
    #[inline(always)]
    fn zero(self) -> Self::Vector {
        self.splat([0, 0])
    }
}

/// An element in the vectors of `K`.
pub type Element<K, const H: usize> = [<K as Vectors>::Vector; H];

/// Products modulo a polynomial.
pub trait Kernel: Vectors {
    /// a·b.
    fn mul<P: Polynomial, const H: usize>(
        self,
        factors: [&Element<Self, H>; 2],
    ) -> Element<Self, H>;

    /// a².
    fn square<P: Polynomial, const H: usize>(self, a: &Element<Self, H>) -> Element<Self, H>;

    /// Each of one to three elements, squared `count` times.
    #[inline(always)]
    fn square_each<P: Polynomial, const H: usize, const N: usize>(
        self,
        mut elements: [Element<Self, H>; N],
        count: usize,
    ) -> [Element<Self, H>; N] {
        for _ in 0..count {
            for a in &mut elements {
                *a = self.square::<P, H>(a);
            }
        }
        elements
    }

    /// a·b and c·d.
    #[inline(always)]
    fn mul_pair<P: Polynomial, const H: usize>(
        self,
        first: [&Element<Self, H>; 2],
        second: [&Element<Self, H>; 2],
    ) -> [Element<Self, H>; 2] {
        [self.mul::<P, H>(first), self.mul::<P, H>(second)]
    }

    /// a² and b².
    #[inline(always)]
    fn square_pair<P: Polynomial, const H: usize>(
        self,
        a: &Element<Self, H>,
        b: &Element<Self, H>,
    ) -> [Element<Self, H>; 2] {
        [self.square::<P, H>(a), self.square::<P, H>(b)]
    }

    /// a·b and a·c.
    #[inline(always)]
    fn mul_both<P: Polynomial, const H: usize>(
        self,
        a: &Element<Self, H>,
        [b, c]: [&Element<Self, H>; 2],
    ) -> [Element<Self, H>; 2] {
        self.mul_pair::<P, H>([a, b], [a, c])
    }
}

/// A kernel with one lane.
pub trait SerialKernel: Kernel<Mask = Choice> {
    /// The names that a backend reports for it.
    const NAMES: &'static [&'static str];

    /// The entry at a secret index, found by reading them all.
    #[inline(always)]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        arch::scan::baseline(table, index)
    }
}

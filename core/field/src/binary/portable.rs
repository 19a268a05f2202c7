//! The twin of every binary kernel: carry-less products made of integer ones.

use super::carryless::Carryless;
use super::kernel::{SerialKernel, Vectors};
use crate::field::{Choice, uint::mul_add};

/// Plain Rust, for any CPU whose integer multiplier takes constant time.
#[derive(Clone, Copy)]
pub struct Portable;

impl Vectors for Portable {
    type Vector = [u64; 2];
    type Mask = Choice;

    #[inline(always)]
    fn splat(self, words: [u64; 2]) -> [u64; 2] {
        words
    }

    #[inline(always)]
    fn spread(self, mask: Choice) -> [u64; 2] {
        [mask.mask(); 2]
    }

    #[inline(always)]
    fn is_zero(self, a: [u64; 2]) -> Choice {
        Choice::is_zero(a[0] | a[1])
    }

    #[inline(always)]
    fn xor(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline(always)]
    fn and(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] & b[0], a[1] & b[1]]
    }

    #[inline(always)]
    fn shl(self, a: [u64; 2], count: usize) -> [u64; 2] {
        [a[0] << count, a[1] << count]
    }

    #[inline(always)]
    fn shr(self, a: [u64; 2], count: usize) -> [u64; 2] {
        [a[0] >> count, a[1] >> count]
    }

    #[inline(always)]
    fn straddle(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[1], b[0]]
    }
}

impl Carryless for Portable {
    const CHEAP: bool = false;

    #[inline(always)]
    fn clmul(self, a: [u64; 2], i: usize, b: [u64; 2], j: usize) -> [u64; 2] {
        carryless_product(a[i], b[j])
    }

    #[inline(always)]
    fn zip(self, a: [u64; 2], b: [u64; 2], i: usize) -> [u64; 2] {
        [a[i], b[i]]
    }

    #[inline(always)]
    fn clsquare(self, a: [u64; 2], i: usize) -> [u64; 2] {
        interleave_zeros(a[i])
    }
}

impl SerialKernel for Portable {
    const NAMES: &'static [&'static str] = &["portable"];
}

/// The carry-less product, from 20 integer products of operands that keep every fourth bit.
///
/// A column of such a product sums at most 15 ones, so its carries die in the three bits above it.
/// The top four bits of `a`, which would make that 16, are multiplied apart.
#[inline(never)]
pub fn carryless_product(a: u64, b: u64) -> [u64; 2] {
    const FOURTH: u64 = 0x1111_1111_1111_1111;
    const TOP: u64 = 0xf << 60;
    let mut product = [0; 2];
    for column in 0..4 {
        let mut sum = [0; 2];
        for i in 0..4 {
            let (low, high) =
                mul_add(a & !TOP & FOURTH << i, b & FOURTH << ((column + 4 - i) % 4), 0, 0);
            sum = [sum[0] ^ low, sum[1] ^ high];
        }
        let (low, high) = mul_add(a & TOP, b & FOURTH << column, 0, 0);
        product[0] ^= low ^ (sum[0] & FOURTH << column);
        product[1] ^= high ^ (sum[1] & FOURTH << column);
    }
    product
}

/// The carry-less square: a zero after each bit.
#[inline(never)]
fn interleave_zeros(word: u64) -> [u64; 2] {
    [word & u64::from(u32::MAX), word >> 32].map(|mut half| {
        for width in [16, 8, 4, 2, 1] {
            half = (half | half << width) & (u64::MAX / ((1 << width) + 1));
        }
        half
    })
}

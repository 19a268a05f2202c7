//! The few operations on rows of 64-bit words that saturated fields are made of.

use super::saturated::{wide_product, wide_square};
use crate::field::uint::{add_carry, mul_add, sub_borrow};
use crate::field::{Choice, arch};
use bytemuck::Pod;

/// A way to run those operations. The defaults are plain Rust. Rows in one call are equally long,
/// and their length is a constant once the call is inlined.
pub trait Words: Copy + Send + Sync + 'static {
    /// The name that `backend()` reports.
    const NAME: &'static str;
    /// Whether most CPUs of the target run it, so that its speed counts for more than its size.
    const IS_USUAL: bool = true;

    /// a·b, as the low word and the high one.
    #[inline(always)]
    fn mul(self, a: u64, b: u64) -> (u64, u64) {
        mul_add(a, b, 0, 0)
    }

    /// product = a·b, where `product` is a word longer than `a`.
    #[inline(always)]
    fn mul_row(self, product: &mut [u64], a: &[u64], b: u64) {
        let mut highs = [0; 9];
        for i in 0..a.len() {
            (product[i], highs[i]) = self.mul(b, a[i]);
        }
        product[a.len()] = 0;
        self.add(&mut product[1..], &highs[..a.len()]);
    }

    /// sum += a·b, for rows of at most nine words. Returns the word carried out.
    #[inline(always)]
    fn mul_add(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        let mut carry = 0;
        for (sum, &a) in sum.iter_mut().zip(a) {
            (*sum, carry) = mul_add(a, b, *sum, carry);
        }
        carry
    }

    /// a·b for the field of 2^255 − 19, low half first.
    #[inline(always)]
    fn product_of_four(self, a: &[u64; 4], b: &[u64; 4]) -> [[u64; 4]; 2] {
        wide_product(self, a, b)
    }

    /// The same for a².
    #[inline(always)]
    fn square_of_four(self, a: &[u64; 4]) -> [[u64; 4]; 2] {
        wide_square(self, a)
    }

    /// low + k·high modulo 2^255 − 19, for a k below 2^32. The highest word is at most 2^63 + k.
    ///
    /// What passes bit 255 is folded before the high words of the three lower products are added, so
    /// that two chains of carries are enough.
    #[inline(always)]
    fn fold_25519(self, low: [u64; 4], k: u64, high: [u64; 4]) -> [u64; 4] {
        let (mut lows, mut highs) = ([0; 5], [0; 5]);
        for i in 0..4 {
            (lows[i], highs[i + 1]) = self.mul(k, high[i]);
        }
        let mut sum = [low[0], low[1], low[2], low[3], highs[4]];
        self.add(&mut sum, &lows);
        highs[0] = 19 * (sum[4] << 1 | sum[3] >> 63);
        let mut folded = [sum[0], sum[1], sum[2], sum[3] & u64::MAX >> 1];
        self.add(&mut folded, &highs[..4]);
        folded
    }

    /// a += b. Returns the carry.
    #[inline(always)]
    fn add(self, a: &mut [u64], b: &[u64]) -> u64 {
        let mut carry = 0;
        for (a, &b) in a.iter_mut().zip(b) {
            (*a, carry) = add_carry(*a, b, carry);
        }
        carry
    }

    /// a −= b. Returns the borrow.
    #[inline(always)]
    fn sub(self, a: &mut [u64], b: &[u64]) -> u64 {
        let mut borrow = 0;
        for (a, &b) in a.iter_mut().zip(b) {
            (*a, borrow) = sub_borrow(*a, b, borrow);
        }
        borrow
    }

    /// `yes` if `choice` is true, else `no`.
    #[inline(always)]
    fn select<const N: usize>(self, choice: Choice, yes: &[u64; N], no: &[u64; N]) -> [u64; N] {
        core::array::from_fn(|i| choice.select(yes[i], no[i]))
    }

    /// a + carry·2^(64N), which is below 2p, modulo p.
    #[inline(always)]
    fn reduce_once<const N: usize>(self, a: [u64; N], carry: u64, p: &[u64; N]) -> [u64; N] {
        let mut difference = a;
        let borrow = self.sub(&mut difference, p);
        self.select(Choice::from_bit(borrow - carry), &a, &difference)
    }

    /// The entry at a secret index, as [`arch::scan`] finds it.
    #[inline(always)]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        arch::scan::baseline(table, index)
    }
}

/// Word operations for any CPU.
#[derive(Clone, Copy)]
pub struct Portable;

impl Words for Portable {
    const NAME: &'static str = "portable";
    const IS_USUAL: bool = !cfg!(target_arch = "x86_64");
}

//! Prime fields in signed 29-bit limbs, for WebAssembly, whose products have only 64 bits.
//!
//! An element a is kept as some v ≡ a·R, where R = 2^(29N) ≥ 16p.
//!
//! | | v | limbs but the highest |
//! | --- | --- | --- |
//! | settled | in (−p, 2p) | in [0, 2^29) |
//! | loose | in (−4p, 4p) | in [−2^29, 2^29] |
//!
//! A column of a product holds N terms of at most 2^58 and N of at most 2^57 from the reduction,
//! which fit in 63 bits for N ≤ 21. The reduction multiplies by the signed digits of p, so a prime
//! of a special shape costs a few shifts with no code of its own.

use super::digits::{LIMB_BITS, limbs_for, signed_digits};
use super::{Prime, PrimeField, power_of_two};
use crate::field::unroll::unroll;
use crate::field::{Choice, Factors, Field, Secrecy, Serial, Uint, arch};
use core::marker::PhantomData;

const LOW: i64 = (1 << LIMB_BITS) - 1;

/// The field of the prime `P` in `N` limbs.
#[derive(Clone, Copy)]
pub struct Unsaturated<P, const N: usize>(PhantomData<P>);

const fn split<const N: usize>(value: &Uint) -> [i32; N] {
    let mut limbs = [0; N];
    let mut i = 0;
    while i < N {
        limbs[i] = value.window(i * LIMB_BITS, LIMB_BITS) as i32;
        i += 1;
    }
    limbs
}

/// The number with the limbs `limb(i)`, carried.
#[inline(always)]
fn carried<const N: usize>(limb: impl Fn(usize) -> i64) -> [i32; N] {
    let (mut limbs, mut carry) = ([0; N], 0);
    unroll!(for i in 0..N {
        carry = (carry >> LIMB_BITS) + limb(i);
        limbs[i] = if i + 1 < N { carry & LOW } else { carry } as i32;
    });
    limbs
}

/// The sum of a[i]·b[k − i] over each i below `end` for which both exist.
#[inline(always)]
fn diagonal<const N: usize>(a: &[i64; N], b: &[i64; N], k: usize, end: usize) -> i64 {
    let mut sum = 0;
    unroll!(for i in 0..N {
        if i < end && k.wrapping_sub(i) < N {
            sum += a[i] * b[k - i];
        }
    });
    sum
}

/// The limbs `limb(i)`, with no loop even where the compiler optimises for size.
#[inline(always)]
fn each<T: Copy + Default, const N: usize>(limb: impl Fn(usize) -> T) -> [T; N] {
    let mut limbs = [T::default(); N];
    unroll!(for i in 0..N {
        limbs[i] = limb(i);
    });
    limbs
}

#[inline(always)]
fn widened<const N: usize>(a: &[i32; N]) -> [i64; N] {
    each(|i| a[i].into())
}

impl<P: Prime, const N: usize> Unsaturated<P, N> {
    /// The field.
    pub const FIELD: Self = {
        assert!(N == limbs_for(P::BITS, LIMB_BITS));
        Self(PhantomData)
    };

    const DIGITS: [i64; N] = signed_digits(P::HEX, LIMB_BITS);
    const P: [i32; N] = split(&P::P);
    const ONE: [i32; N] = split(&power_of_two(LIMB_BITS * N, &P::P));
    const R_SQUARED: [i32; N] = split(&power_of_two(2 * LIMB_BITS * N, &P::P));

    /// v/p in units of 2^−32, to within a thousandth, from the two highest limbs.
    #[inline(always)]
    fn quotient(limb: impl Fn(usize) -> i64) -> i64 {
        let top = (limb(N - 1) << LIMB_BITS) + limb(N - 2);
        (top >> (P::BITS - 16 - LIMB_BITS * (N - 2))) * P::RECIPROCAL
    }

    fn is_loose(a: &[i32; N]) -> bool {
        Self::quotient(|i| a[i].into()).abs() < 4 << 32
            && a.iter().all(|limb| limb.abs() <= 1 << LIMB_BITS)
    }

    fn is_settled(a: &[i32; N]) -> bool {
        (-1 << 32..2 << 32).contains(&Self::quotient(|i| a[i].into()))
            && a[..N - 1].iter().all(|&limb| limb >> LIMB_BITS == 0)
    }

    /// Takes a multiple of p from a sum of two loose elements, to leave it in (−p/100, 1.01p).
    #[inline(always)]
    fn settle(limb: impl Fn(usize) -> i64) -> [i32; N] {
        let q = Self::quotient(&limb) >> 32;
        carried(
            #[inline(always)]
            |i| limb(i) - q * Self::DIGITS[i],
        )
    }

    /// Divides by R the product whose column k is `column(k)`: Montgomery's reduction, interleaved
    /// column by column. A product below 16p² in magnitude comes out settled.
    #[inline(always)]
    fn reduce(column: impl Fn(usize) -> i64) -> [i32; N] {
        let (mut m, mut limbs, mut sum) = ([0; N], [0; N], 0i64);
        unroll!(for k in 0..N {
            sum = column(k) + diagonal(&m, &Self::DIGITS, k, k) + (sum >> LIMB_BITS);
            m[k] = sum.wrapping_mul(P::NEG_INVERSE as i64 & LOW) & LOW;
            sum += m[k] * Self::DIGITS[0];
        });
        unroll!(for k in 0..N {
            sum = column(N + k) + diagonal(&m, &Self::DIGITS, N + k, N) + (sum >> LIMB_BITS);
            limbs[k] = if k + 1 < N { sum & LOW } else { sum } as i32;
        });
        limbs
    }
}

impl<P: Prime, const N: usize> Field for Unsaturated<P, N> {
    type Element = [i32; N];
    type Mask = Choice;

    #[inline(always)]
    fn zero(&self) -> [i32; N] {
        [0; N]
    }

    #[inline(always)]
    fn one(&self) -> [i32; N] {
        Self::ONE
    }

    #[inline(never)]
    fn add(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_loose(a) && Self::is_loose(b));
        Self::settle(|i| i64::from(a[i]) + i64::from(b[i]))
    }

    #[inline(never)]
    fn sub(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_loose(a) && Self::is_loose(b));
        Self::settle(|i| i64::from(a[i]) - i64::from(b[i]))
    }

    #[inline(never)]
    fn mul(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_loose(a) && Self::is_loose(b));
        let (a, b) = (widened(a), widened(b));
        Self::reduce(
            #[inline(always)]
            |k| diagonal(&a, &b, k, N),
        )
    }

    #[inline(never)]
    fn square(&self, a: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_loose(a));
        let a = widened(a);
        Self::reduce(
            #[inline(always)]
            |k| {
                let twice = diagonal(&a, &a, k, k.div_ceil(2));
                2 * twice + if k % 2 == 0 { a[k / 2] * a[k / 2] } else { 0 }
            },
        )
    }

    #[inline(always)]
    fn mul_pair(&self, [a, b]: Factors<Self>, [c, d]: Factors<Self>) -> [[i32; N]; 2] {
        match P::PAIRS {
            Some(pairs) => pairs.mul([a, b], [c, d]),
            None => [self.mul(a, b), self.mul(c, d)],
        }
    }

    #[inline(always)]
    fn square_pair(&self, a: &[i32; N], b: &[i32; N]) -> [[i32; N]; 2] {
        match P::PAIRS {
            Some(pairs) => pairs.square(a, b),
            None => [self.square(a), self.square(b)],
        }
    }

    fn invert(&self, a: &[i32; N]) -> [i32; N] {
        self.element(&P::invert(&self.integer(a), Secrecy::Secret))
    }

    fn invert_vartime(&self, a: &[i32; N]) -> [i32; N] {
        self.element(&P::invert(&self.integer(a), Secrecy::Public))
    }

    #[inline(never)]
    fn is_zero(&self, a: &[i32; N]) -> Choice {
        // What a subtraction leaves is 0 or p, if it is a multiple of p.
        let a = self.sub(a, &[0; N]);
        let is =
            |b: &[i32; N]| Choice::is_zero((0..N).fold(0, |any, i| any | (a[i] ^ b[i])) as u64);
        is(&[0; N]) | is(&Self::P)
    }

    #[inline(never)]
    fn select(&self, mask: Choice, yes: &[i32; N], no: &[i32; N]) -> [i32; N] {
        each(|i| no[i] ^ (mask.mask() as i32 & (yes[i] ^ no[i])))
    }
}

impl<P: Prime, const N: usize> PrimeField for Unsaturated<P, N> {
    #[inline(never)]
    fn half(&self, a: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_settled(a));
        let odd = Choice::from_bit(a[0] as u64 & 1).mask() as i64;
        let even = |i: usize| i64::from(a[i]) + (Self::DIGITS[i] & odd);
        carried(
            #[inline(always)]
            |i| (even(i) >> 1) + if i + 1 < N { (even(i + 1) & 1) << (LIMB_BITS - 1) } else { 0 },
        )
    }

    #[inline(always)]
    fn add_loose(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_settled(a) && Self::is_settled(b));
        // Each limb passes one to the next, whatever it holds, which centres it on zero.
        each(|i| a[i] + b[i] + i32::from(i > 0) - (i32::from(i + 1 < N) << LIMB_BITS))
    }

    #[inline(always)]
    fn sub_loose(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_settled(a) && Self::is_settled(b));
        each(|i| a[i] - b[i])
    }
}

impl<P: Prime, const N: usize> Serial for Unsaturated<P, N> {
    fn element(&self, value: &Uint) -> [i32; N] {
        self.mul(&split(value), &Self::R_SQUARED)
    }

    fn integer(&self, a: &[i32; N]) -> Uint {
        // (v + m·p)/R with 0 ≤ m < R lies in [0, p].
        let limbs = self.mul(a, const { &split(&Uint::ONE) });
        Uint::from_limbs(limbs.map(|limb| limb as u64), LIMB_BITS).reduce_once(&P::P)
    }

    #[inline(always)]
    fn scan<const T: usize>(&self, table: &[[[i32; N]; T]], index: u32) -> [[i32; N]; T] {
        arch::scan::simd128(table, index)
    }
}

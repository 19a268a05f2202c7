//! Prime fields in signed 29-bit limbs, for WebAssembly, whose products have only 64 bits.
//!
//! An element a is kept as some v ≡ a·R, where R = 2^(29N) ≥ 16p, or R = 1 if p has a [`Fold`].
//!
//! | | v | limbs but the highest |
//! | --- | --- | --- |
//! | settled | in (−p, 2p) | in (−2^8, 2^29 + 2^8) |
//! | loose | in (−4p, 4p) | in (−2^29 − 2^9, 2^29 + 2^9) |
//!
//! A column of a product holds N terms of about 2^58 and N of at most 2^57 from the reduction,
//! which fit in 63 bits for N ≤ 21. The reduction multiplies by the signed digits of p, so a prime
//! of a special shape costs a few shifts with no code of its own.

use super::digits::{Fold, LATER_BIAS, LIMB_BITS, limbs_for, longest, signed_digits};
use super::{Prime, PrimeField, power_of_two};
use crate::field::arch::quad::Quad;
use crate::field::unroll::unroll;
use crate::field::{Choice, Factors, Field, Serial, Uint, arch};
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

/// The element whose limbs from i on are `quad(i)`, for each i that is a multiple of four.
#[inline(always)]
fn by_quads<const N: usize>(mut quad: impl FnMut(usize) -> Quad) -> [i32; N] {
    let mut limbs = [0; N];
    unroll!(for i in 0..N {
        if i.is_multiple_of(4) {
            quad(i).store(&mut limbs[i..]);
        }
    });
    limbs
}

#[inline(always)]
fn quad<const N: usize>(a: &[i32; N], i: usize) -> Quad {
    Quad::load(&a[i.min(N)..])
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
    const HAS_SHORT_DIGITS: bool = longest(&Self::DIGITS) <= 1 << 26;
    const P: [i32; N] = split(&P::P);
    const FOLD: Option<Fold> = Fold::of(&Self::DIGITS);
    const R_BITS: usize = if Self::FOLD.is_some() { 0 } else { LIMB_BITS * N };
    const ONE: [i32; N] = split(&power_of_two(Self::R_BITS, &P::P));
    const R_SQUARED: [i32; N] = split(&power_of_two(2 * Self::R_BITS, &P::P));

    /// v/p in units of 2^−32, to within a thousandth, from the two highest limbs.
    #[inline(always)]
    fn quotient(limb: impl Fn(usize) -> i64) -> i64 {
        let top = (limb(N - 1) << LIMB_BITS) + limb(N - 2);
        (top >> (P::BITS - 16 - LIMB_BITS * (N - 2))) * P::RECIPROCAL
    }

    fn is_loose(a: &[i32; N]) -> bool {
        Self::quotient(|i| a[i].into()).abs() < 4 << 32
            && a.iter().all(|limb| limb.abs() < (1 << LIMB_BITS) + 512)
    }

    fn is_settled(a: &[i32; N]) -> bool {
        (-1 << 32..2 << 32).contains(&Self::quotient(|i| a[i].into()))
            && a[..N - 1].iter().all(|limb| (-255..(1 << LIMB_BITS) + 256).contains(limb))
    }

    /// The digits of p from i on.
    #[inline(always)]
    fn digits(i: usize, shift: usize) -> Quad {
        Quad::from_fn(i, |i| if i < N { (Self::DIGITS[i] >> shift) as i32 } else { 0 })
    }

    /// Takes a multiple q·p from a sum or difference of two loose elements, to leave it in
    /// (−p/100, 1.01p). All limbs pass their carries on at once.
    #[inline(always)]
    fn settle(a: &[i32; N], b: &[i32; N], subtracts: bool) -> [i32; N] {
        let limb = |i: usize| i64::from(if subtracts { a[i] - b[i] } else { a[i] + b[i] });
        let (q, mut below) = (Quad::splat((Self::quotient(limb) >> 32) as i32), Quad::splat(0));
        by_quads(
            #[inline(always)]
            |i| {
                let x = if subtracts { quad(a, i) - quad(b, i) } else { quad(a, i) + quad(b, i) };
                let rest = x - q * Self::digits(i, 0);
                // That may wrap where a digit is long. A sixteenth of it gives nearly the same carry.
                let carry = match Self::HAS_SHORT_DIGITS {
                    true => rest >> LIMB_BITS,
                    false => ((x >> 4) - q * Self::digits(i, 4)) >> (LIMB_BITS - 4),
                };
                Self::carry(i, [rest, carry], &mut below)
            },
        )
    }

    /// The limbs from i on, once each but the highest has passed this carry on. `below` has those of
    /// the limbs before.
    #[inline(always)]
    fn carry(i: usize, [limbs, carry]: [Quad; 2], below: &mut Quad) -> Quad {
        let carry = carry & Quad::from_fn(i, |i| -i32::from(i + 1 < N));
        limbs - (carry << LIMB_BITS) + carry.up(core::mem::replace(below, carry))
    }

    /// Divides by R the product whose column k is `column(k)`. A product of loose elements comes out
    /// settled, with every limb but the highest in [0, 2^29).
    #[inline(always)]
    fn reduce(column: impl Fn(usize) -> i64) -> [i32; N] {
        match Self::FOLD {
            Some(fold) => Self::fold(fold, column),
            None => Self::montgomery(column),
        }
    }

    /// Each high column folds onto the low ones, 32 bits at a time. The result is not negative, and
    /// its highest limb is at most 2^7 above that of p.
    #[inline(always)]
    fn fold(fold: Fold, column: impl Fn(usize) -> i64) -> [i32; N] {
        let mut t = [[0; N]; 2];
        let t = t.as_flattened_mut();
        unroll!(for k in 0..N {
            t[k] = fold.bias(k).wrapping_add_signed(column(k));
            t[N + k] = LATER_BIAS.wrapping_add_signed(column(N + k));
        });
        // The highest column goes first, since it may fold onto the lowest of the high ones.
        unroll!(for i in 0..N {
            if let Some(k) = (N - 2).checked_sub(i) {
                let ([low, high], [lower, upper]) =
                    (fold.weight(), [t[N + k] & 0xffff_ffff, t[N + k] >> 32]);
                t[k] += lower * low;
                t[k + 1] += upper * (low << (32 - LIMB_BITS)) + lower * high;
                t[k + 2] += upper * (high << (32 - LIMB_BITS));
            }
        });
        // The two highest limbs are carried first, so that one round of carries is enough.
        t[N - 1] += t[N - 2] >> LIMB_BITS;
        t[N - 2] &= LOW as u64;
        let excess = t[N - 1] >> fold.top_bits;
        t[0] += excess * fold.factor[0];
        t[1] += excess * fold.factor[1];
        t[N - 1] &= (1 << fold.top_bits) - 1;
        unroll!(for k in 0..N {
            if k + 1 < N {
                t[k + 1] += t[k] >> LIMB_BITS;
                t[k] &= LOW as u64;
            }
        });
        each(|k| t[k] as i32)
    }

    /// Montgomery's reduction, interleaved column by column.
    #[inline(always)]
    fn montgomery(column: impl Fn(usize) -> i64) -> [i32; N] {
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
        Self::settle(a, b, false)
    }

    #[inline(never)]
    fn sub(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_loose(a) && Self::is_loose(b));
        Self::settle(a, b, true)
    }

    #[inline(never)]
    fn mul(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_loose(a) && Self::is_loose(b));
        if let (Some(pairs), None) = (P::PAIRS, Self::FOLD) {
            // Half a pair is as quick as Montgomery's product below, which a module is shorter without.
            return pairs.mul([a, b], [a, b])[0];
        }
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
        self.element(&P::invert(&self.integer(a)))
    }

    fn invert_vartime(&self, a: &[i32; N]) -> [i32; N] {
        self.element(&P::invert_vartime(&self.integer(a)))
    }

    #[inline(never)]
    fn is_zero(&self, a: &[i32; N]) -> Choice {
        // What a subtraction leaves is 0 or p, if it is a multiple of p.
        let a = self.sub(a, &[0; N]);
        let (mut carry, mut differences) = (0, [0; 2]);
        for (i, (limb, p)) in a.iter().zip(&Self::P).enumerate() {
            carry = (carry >> LIMB_BITS) + limb;
            let limb = if i + 1 < N { carry & LOW as i32 } else { carry };
            differences = [differences[0] | limb, differences[1] | (limb ^ p)];
        }
        Choice::is_zero(differences[0] as u64) | Choice::is_zero(differences[1] as u64)
    }

    #[inline(never)]
    fn select(&self, mask: Choice, yes: &[i32; N], no: &[i32; N]) -> [i32; N] {
        let mask = Quad::splat(mask.mask() as i32);
        by_quads(
            #[inline(always)]
            |i| quad(no, i) + ((quad(yes, i) - quad(no, i)) & mask),
        )
    }
}

impl<P: Prime, const N: usize> PrimeField for Unsaturated<P, N> {
    #[inline(never)]
    fn half(&self, a: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_settled(a));
        let odd = Quad::splat(Choice::from_bit(a[0] as u64 & 1).mask() as i32);
        let even: [i32; N] = by_quads(
            #[inline(always)]
            |i| quad(a, i) + (Self::digits(i, 0) & odd),
        );
        let mut below = Quad::splat(0);
        by_quads(
            #[inline(always)]
            |i| {
                let bits = quad(&even, i).down(quad(&even, i + 4)) & Quad::splat(1);
                let half = (quad(&even, i) >> 1) + (bits << (LIMB_BITS - 1));
                Self::carry(i, [half, half >> LIMB_BITS], &mut below)
            },
        )
    }

    #[inline(always)]
    fn add_loose(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_settled(a) && Self::is_settled(b));
        // Each limb passes one to the next, whatever it holds, which centres it on zero.
        let passed = |i| i32::from(i > 0) - (i32::from(i + 1 < N) << LIMB_BITS);
        by_quads(
            #[inline(always)]
            |i| quad(a, i) + quad(b, i) + Quad::from_fn(i, passed),
        )
    }

    #[inline(always)]
    fn sub_loose(&self, a: &[i32; N], b: &[i32; N]) -> [i32; N] {
        debug_assert!(Self::is_settled(a) && Self::is_settled(b));
        by_quads(
            #[inline(always)]
            |i| quad(a, i) - quad(b, i),
        )
    }
}

impl<P: Prime, const N: usize> Serial for Unsaturated<P, N> {
    fn element(&self, value: &Uint) -> [i32; N] {
        self.mul(&split(value), &Self::R_SQUARED)
    }

    fn integer(&self, a: &[i32; N]) -> Uint {
        // (v + m·p)/R with 0 ≤ m < R lies in [0, p], and a fold's result in [0, 2p).
        let limbs = self.mul(a, const { &split(&Uint::ONE) });
        Uint::from_limbs(limbs.map(|limb| limb as u64), LIMB_BITS).reduce_once(&P::P)
    }

    #[inline(always)]
    fn scan<const T: usize>(&self, table: &[[[i32; N]; T]], index: u32) -> [[i32; N]; T] {
        arch::scan::simd128(table, index)
    }
}

/// The test of the SIMD128 kernels against their twin in Rust.
#[cfg(feature = "testing")]
pub mod twin {
    use super::*;
    use crate::testing::Seeded;

    /// The same prime with no SIMD kernels.
    #[derive(Clone, Copy)]
    struct Twin<P>(PhantomData<P>);

    impl<P: Prime> Prime for Twin<P> {
        const HEX: &'static str = P::HEX;
    }

    /// The kernels must give their twin's very limbs.
    pub fn compare<P: Prime, const N: usize>() {
        let (f, twin) = (Unsaturated::<P, N>::FIELD, Unsaturated::<Twin<P>, N>::FIELD);
        let (mut seeded, most) = (Seeded(P::P.0[0]), (1 << LIMB_BITS) + 511);
        let mut loose = || loop {
            let (bound, at_ends) =
                (4 * (P::P.window(LIMB_BITS * (N - 1), 31) as i64 + 1), seeded.word() % 2 == 0);
            let limbs = core::array::from_fn(|i| match seeded.word() as i64 {
                word if i + 1 == N => (word % bound) as i32,
                word if at_ends => (word.signum() * most) as i32,
                word => (word % most) as i32,
            });
            if Unsaturated::<P, N>::is_loose(&limbs) {
                return limbs;
            }
        };
        for _ in 0..2000 {
            let [a, b, c, d] = [loose(), loose(), loose(), loose()];
            assert_eq!(f.mul_pair([&a, &b], [&c, &d]), [twin.mul(&a, &b), twin.mul(&c, &d)]);
            assert_eq!(f.square_pair(&a, &b), [twin.square(&a), twin.square(&b)]);
            let (sum, difference) = (f.add(&a, &b), f.sub(&a, &b));
            assert!([sum, difference].iter().all(Unsaturated::<P, N>::is_settled));
            assert!(f.equal(&f.half(&f.add(&sum, &difference)), &a).declassify());
        }
    }
}

//! The field of 2^448 − 2^224 − 1 in eight limbs of 56 bits (Hamburg, "Ed448-Goldilocks, a new
//! elliptic curve").
//!
//! With φ = 2^224 the prime says that φ² = φ + 1, as of the golden ratio. So Karatsuba's method on
//! the halves of two elements gives their product already reduced.
//!
//! The limbs of a settled element are below 2^56 + 2^9, and those of a loose one below 3·2^56 + 2^9.

use super::{Prime, PrimeField, Small, Words};
use crate::field::unroll::unroll;
use crate::field::{Choice, Factors, Field, Serial, Uint};
use core::{array, marker::PhantomData};

const LIMB_BITS: usize = 56;
const LOW: u64 = (1 << LIMB_BITS) - 1;
/// The limbs below φ.
const HALF: usize = 4;

type Element = [u64; 2 * HALF];
type Half = [u64; HALF];

const P_LIMBS: Element = [LOW, LOW, LOW, LOW, LOW - 1, LOW, LOW, LOW];

/// The field of the prime `P`, which is 2^448 − 2^224 − 1. It takes only its scan from `W`.
#[derive(Clone, Copy)]
pub struct Golden<P, W> {
    words: W,
    prime: PhantomData<P>,
}

impl<P: Prime, W: Words> Golden<P, W> {
    /// The field, on these word operations.
    pub const fn new(words: W) -> Self {
        const { assert!(matches!(split(&P::P), P_LIMBS) && P::BITS == 2 * HALF * LIMB_BITS) };
        Self { words, prime: PhantomData }
    }
}

const fn split(value: &Uint) -> Element {
    let (mut limbs, mut i) = ([0; 2 * HALF], 0);
    while i < 2 * HALF {
        limbs[i] = value.window(i * LIMB_BITS, LIMB_BITS);
        i += 1;
    }
    limbs
}

fn are_below(operands: &[&Element], multiple: u64) -> bool {
    operands.iter().all(|a| a.iter().all(|&limb| limb < (multiple << LIMB_BITS) + (1 << 9)))
}

/// Each of `kept` takes what the limb below it passes on. What passes φ² comes back at 1 and at φ.
#[inline(always)]
fn carried(kept: Element, passed: Element) -> Element {
    let mut limbs: Element = array::from_fn(|i| kept[i] + passed[(i + 2 * HALF - 1) % (2 * HALF)]);
    limbs[HALF] += passed[2 * HALF - 1];
    limbs
}

#[inline(always)]
fn settle(a: Element) -> Element {
    carried(array::from_fn(|i| a[i] & LOW), array::from_fn(|i| a[i] >> LIMB_BITS))
}

/// a₀, a₁ and their sum, where a = a₀ + a₁·φ.
#[inline(always)]
fn halves(a: &Element) -> [Half; 3] {
    let (low, high): (Half, Half) = (array::from_fn(|i| a[i]), array::from_fn(|i| a[HALF + i]));
    [low, high, array::from_fn(|i| low[i] + high[i])]
}

/// The product L + H + (M − L)·φ, where L = a₀b₀, H = a₁b₁ and M = (a₀ + a₁)(b₀ + b₁) have the
/// columns `column(0, k)`, `column(1, k)` and `column(2, k)`.
///
/// The columns from φ on wrap by φ² = φ + 1. None then passes 18 products of two limbs, so a carry
/// fits a word, and so do the last two together, which have 8 and 12.
#[inline(always)]
fn join(column: impl Fn(usize, usize) -> u128) -> Element {
    let (mut limbs, mut carries) = ([0; 2 * HALF], [0u64; 2]);
    unroll!(for k in 0..HALF {
        let (l, wrapped_m) = (column(0, k), column(2, HALF + k));
        let sums = [
            l + column(1, k) + wrapped_m - column(0, HALF + k),
            wrapped_m + column(2, k) + column(1, HALF + k) - l,
        ];
        for half in 0..2 {
            let sum = sums[half] + u128::from(carries[half]);
            (limbs[half * HALF + k], carries[half]) = (sum as u64 & LOW, (sum >> LIMB_BITS) as u64);
        }
    });
    for (i, carry) in [(0, carries[1]), (HALF, carries[0] + carries[1])] {
        let sum = limbs[i] + carry;
        (limbs[i], limbs[i + 1]) = (sum & LOW, limbs[i + 1] + (sum >> LIMB_BITS));
    }
    limbs
}

/// The sum of `term(i, j)` over the limbs i and j of two halves that meet in column k.
#[inline(always)]
fn diagonal(k: usize, term: impl Fn(usize, usize) -> u128) -> u128 {
    let mut sum = 0;
    unroll!(for i in 0..HALF {
        if k.wrapping_sub(i) < HALF {
            sum += term(i, k - i);
        }
    });
    sum
}

#[inline(always)]
fn wide(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

/// 48 word products.
#[inline(never)]
fn product(a: &Element, b: &Element) -> Element {
    debug_assert!(are_below(&[a, b], 3));
    let (a, b) = (halves(a), halves(b));
    join(
        #[inline(always)]
        |part, k| diagonal(k, |i, j| wide(a[part][i], b[part][j])),
    )
}

/// 30 word products.
#[inline(never)]
fn squared(a: &Element) -> Element {
    debug_assert!(are_below(&[a], 3));
    let a = halves(a);
    let term = |a: &Half, i, j| if i > j { 0 } else { wide(a[i] << u32::from(i < j), a[j]) };
    join(
        #[inline(always)]
        |part, k| diagonal(k, |i, j| term(&a[part], i, j)),
    )
}

impl<P: Prime, W: Words> Field for Golden<P, W> {
    type Element = Element;
    type Mask = Choice;

    #[inline(always)]
    fn zero(&self) -> Element {
        [0; 2 * HALF]
    }

    #[inline(always)]
    fn one(&self) -> Element {
        const { split(&Uint::ONE) }
    }

    #[inline]
    fn add(&self, a: &Element, b: &Element) -> Element {
        debug_assert!(are_below(&[a, b], 3));
        settle(array::from_fn(|i| a[i] + b[i]))
    }

    #[inline]
    fn sub(&self, a: &Element, b: &Element) -> Element {
        debug_assert!(are_below(&[a, b], 3));
        settle(array::from_fn(|i| a[i] + 4 * P_LIMBS[i] - b[i]))
    }

    #[inline(always)]
    fn mul(&self, a: &Element, b: &Element) -> Element {
        product(a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Element) -> Element {
        squared(a)
    }

    fn invert(&self, a: &Element) -> Element {
        split(&P::invert(&self.integer(a)))
    }

    fn invert_vartime(&self, a: &Element) -> Element {
        split(&P::invert_vartime(&self.integer(a)))
    }

    fn is_zero(&self, a: &Element) -> Choice {
        self.integer(a).is_zero()
    }

    #[inline(always)]
    fn select(&self, mask: Choice, yes: &Element, no: &Element) -> Element {
        array::from_fn(|i| mask.select(yes[i], no[i]))
    }
}

impl<P: Prime, W: Words> PrimeField for Golden<P, W> {
    fn half(&self, a: &Element) -> Element {
        debug_assert!(are_below(&[a], 1));
        let odd = Choice::from_bit(a[0] & 1).mask();
        let even: Element = array::from_fn(|i| a[i] + (P_LIMBS[i] & odd));
        let from_above = |i: usize| even.get(i + 1).map_or(0, |limb| (limb & 1) << (LIMB_BITS - 1));
        settle(array::from_fn(|i| (even[i] >> 1) + from_above(i)))
    }

    #[inline(always)]
    fn add_loose(&self, a: &Element, b: &Element) -> Element {
        debug_assert!(are_below(&[a, b], 1));
        array::from_fn(|i| a[i] + b[i])
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Element, b: &Element) -> Element {
        debug_assert!(are_below(&[a, b], 1));
        array::from_fn(|i| a[i] + 2 * P_LIMBS[i] - b[i])
    }

    #[inline(always)]
    fn mul_and_add_multiple(
        &self,
        [a, b]: Factors<Self>,
        sum: &Element,
        k: &Small<Element>,
        c: &Element,
    ) -> [Element; 2] {
        debug_assert!(are_below(&[sum], 1) && are_below(&[c], 3));
        let row: [u128; 2 * HALF] = array::from_fn(|i| wide(c[i], k.word.into()));
        let kept = array::from_fn(|i| sum[i] + (row[i] as u64 & LOW));
        [product(a, b), carried(kept, array::from_fn(|i| (row[i] >> LIMB_BITS) as u64))]
    }
}

impl<P: Prime, W: Words> Serial for Golden<P, W> {
    fn element(&self, value: &Uint) -> Element {
        split(value)
    }

    fn integer(&self, a: &Element) -> Uint {
        // A settled element is below 2p.
        let mut limbs = settle(*a);
        for i in 0..2 * HALF - 1 {
            (limbs[i], limbs[i + 1]) = (limbs[i] & LOW, limbs[i + 1] + (limbs[i] >> LIMB_BITS));
        }
        Uint::from_limbs(limbs, LIMB_BITS).reduce_once(&P::P)
    }

    #[inline(always)]
    fn scan<const T: usize>(&self, table: &[[Element; T]], index: u32) -> [Element; T] {
        self.words.scan(table, index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::prime::Portable;
    use crate::testing::{Seeded, big};
    use num_bigint::BigUint;

    #[derive(Clone, Copy)]
    struct Goldilocks;

    impl Prime for Goldilocks {
        const HEX: &'static str = concat!(
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffe",
            "ffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
        );
    }

    /// Random operands never reach the bounds, so each limb here is at an end of what it may be.
    #[test]
    fn extreme_limbs_agree_with_big_integers() {
        let (f, p) = (Golden::<Goldilocks, _>::new(Portable), big(&Goldilocks::P));
        let value =
            |a: &Element| a.iter().rfold(BigUint::ZERO, |high, limb| (high << LIMB_BITS) + limb);
        let (mut seeded, k) = (Seeded(448), Small { word: u32::MAX, element: f.zero() });
        let mut extremes = |multiple: u64| {
            let most = (multiple << LIMB_BITS) + 511;
            let mut ends = vec![[most; 8], [0; 8], P_LIMBS, P_LIMBS.map(|limb| limb * multiple)];
            let end =
                |word: u64| [0, 1, LOW - 1, LOW, LOW + 1, most, most, most][word as usize % 8];
            ends.extend((0..40).map(|_| array::from_fn(|_| end(seeded.word()))));
            ends
        };
        let (loose, settled) = (extremes(3), extremes(1));
        for (i, j) in (0..loose.len()).flat_map(|i| (0..loose.len()).map(move |j| (i, j))) {
            let operands = [&loose[i], &loose[j], &settled[i], &settled[j]];
            let ([a, b, c, d], [w, x, y, z]) = (operands, operands.map(value));
            for (found, multiple, expected) in [
                (f.add(a, b), 1, &w + &x),
                (f.sub(a, b), 1, &w + 4u8 * &p - &x),
                (f.mul(a, b), 1, &w * &x),
                (f.square(a), 1, &w * &w),
                (f.half(c), 1, &y * ((&p + 1u8) >> 1)),
                (f.add_loose(c, d), 3, &y + &z),
                (f.sub_loose(c, d), 3, &y + 2u8 * &p - &z),
                (f.mul_and_add_multiple([a, b], c, &k, b)[1], 3, &y + k.word * &x),
            ] {
                assert!(are_below(&[&found], multiple), "{operands:x?}");
                assert_eq!(big(&f.integer(&found)), expected % &p, "{operands:x?}");
            }
        }
    }
}

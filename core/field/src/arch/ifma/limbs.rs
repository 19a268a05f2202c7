//! Arithmetic in 52-bit limbs, in any number of lanes. Vector i holds limb i of each element.
//!
//! An element a is kept as some v ≡ a·R, where R = 2^(52N) ≥ 16p, with every limb in [0, 2^52).
//! A settled v lies in [0, 2p), and a loose one in [0, 4p). Multiples of p are made from its digits,
//! and the zeros among those cost nothing.

use super::vector::{MulAdd52, Vector};
use crate::field::Uint;
use crate::field::prime::digits::signed_digits;
use crate::field::prime::{Prime, power_of_two};
use crate::field::unroll::unroll;
use core::marker::PhantomData;

/// The bits in a limb.
pub const LIMB_BITS: usize = 52;

/// The arithmetic modulo the prime `P` in `N` limbs.
pub(super) struct Limbs<P, const N: usize>(PhantomData<P>);

/// The number with these limbs.
pub(super) fn number<const N: usize>(limbs: [i64; N]) -> Uint {
    Uint::from_limbs(limbs.map(|limb| limb as u64), LIMB_BITS)
}

/// The limbs of a number.
pub(super) const fn split<const N: usize>(value: &Uint) -> [i64; N] {
    let mut limbs = [0; N];
    let mut i = 0;
    while i < N {
        limbs[i] = value.window(i * LIMB_BITS, LIMB_BITS) as i64;
        i += 1;
    }
    limbs
}

const fn zeros(digits: &[i64]) -> usize {
    match digits {
        [] => 0,
        [first, rest @ ..] => (*first == 0) as usize + zeros(rest),
    }
}

/// The limbs `limb(i)`. Unlike `array::from_fn`, it is sure to be inlined into vector code.
#[inline(always)]
pub(super) fn each<V: Vector, const N: usize>(limb: impl Fn(usize) -> V) -> [V; N] {
    let mut limbs = [V::splat(0); N];
    for i in 0..N {
        limbs[i] = limb(i);
    }
    limbs
}

/// [`each`], with the closure marked for inlining.
macro_rules! limbs {
    (|$i:ident| $limb:expr) => {
        $crate::field::arch::ifma::limbs::each::<_, N>(
            #[inline(always)]
            |$i| $limb,
        )
    };
}
pub(super) use limbs;

/// Carries the signed limbs of a number in [0, R).
#[inline(always)]
fn carried<V: Vector, const N: usize>(mut a: [V; N]) -> [V; N] {
    for i in 0..N - 1 {
        a[i + 1] = a[i + 1].add(a[i].shr(LIMB_BITS));
        a[i] = a[i].and(V::splat((1 << LIMB_BITS) - 1));
    }
    a
}

impl<P: Prime, const N: usize> Limbs<P, N> {
    /// The digits of p: the signed ones, unless no more of them are zero.
    const DIGITS: [i64; N] = {
        let signed = signed_digits(P::HEX, LIMB_BITS);
        if zeros(&signed) > zeros(&Self::P) || signed[0] == -1 { signed } else { Self::P }
    };
    pub const P: [i64; N] = split(&P::P);
    pub const ONE: [i64; N] = split(&power_of_two(LIMB_BITS * N, &P::P));
    pub const R_SQUARED: [i64; N] = split(&power_of_two(2 * LIMB_BITS * N, &P::P));

    /// Whether `a` is carried and below `multiple`·p.
    pub fn is_below(a: [i64; N], multiple: u64) -> bool {
        let bound = P::P.wrapping_mul(&Uint::from_word(multiple));
        a.iter().all(|limb| limb >> LIMB_BITS == 0) && number(a).is_below(&bound).declassify()
    }

    /// Settles a number in [LEAST·p, (LEAST + 8)·p), whose limbs are sums or differences of two.
    #[inline(always)]
    fn settle<V: Vector, const LEAST: i64>(a: [V; N]) -> [V; N] {
        // The highest limbs, less a margin for the carries that they lack, give the quotient by p
        // or, close to a multiple of p, one less.
        let (start, top_start) = (P::BITS - 16, LIMB_BITS * (N - 1));
        let top = match start.checked_sub(top_start) {
            Some(excess) => a[N - 1].shr(excess),
            None => {
                a[N - 1].shl(top_start - start).add(a[N - 2].shr(LIMB_BITS + start - top_start))
            }
        };
        let above_least = top.sub(V::splat(LEAST * P::TOP + 4)).at_least_zero();
        let quotient = above_least.mul_small(V::splat(P::RECIPROCAL)).shr(32).add(V::splat(LEAST));
        carried(limbs!(|i| match Self::DIGITS[i] {
            0 => a[i],
            digit => a[i].sub(quotient.times::<LEAST>(digit)),
        }))
    }

    #[inline(always)]
    pub fn add<V: Vector>(a: &[V; N], b: &[V; N]) -> [V; N] {
        Self::settle::<V, 0>(limbs!(|i| a[i].add(b[i])))
    }

    #[inline(always)]
    pub fn sub<V: Vector>(a: &[V; N], b: &[V; N]) -> [V; N] {
        Self::settle::<V, -4>(limbs!(|i| a[i].sub(b[i])))
    }

    #[inline(always)]
    pub fn add_loose<V: Vector>(a: &[V; N], b: &[V; N]) -> [V; N] {
        carried(limbs!(|i| a[i].add(b[i])))
    }

    #[inline(always)]
    pub fn sub_loose<V: Vector>(a: &[V; N], b: &[V; N]) -> [V; N] {
        carried(limbs!(|i| a[i].add(V::splat(2 * Self::DIGITS[i])).sub(b[i])))
    }

    /// a/2, where `odd` is all ones in the lanes where a is odd.
    #[inline(always)]
    pub fn half<V: Vector>(a: &[V; N], odd: V) -> [V; N] {
        let even = limbs!(|i| a[i].add(odd.and(V::splat(Self::DIGITS[i]))));
        let from_above =
            limbs!(|i| if i + 1 < N { even[i + 1].and(V::splat(1)) } else { V::splat(0) });
        carried(limbs!(|i| even[i].shr(1).add(from_above[i].shl(LIMB_BITS - 1))))
    }

    /// 2N² products of halves, and the reduction's.
    #[inline(always)]
    pub fn mul<V: MulAdd52>(a: &[V; N], b: &[V; N]) -> [V; N] {
        let mut wide = [[V::splat(0); N]; 2];
        let t = wide.as_flattened_mut();
        unroll!(for i in 0..N {
            for j in 0..N {
                t[i + j] = t[i + j].add_low(a[i], b[j]);
                t[i + j + 1] = t[i + j + 1].add_high(a[i], b[j]);
            }
        });
        Self::reduce(wide)
    }

    /// N(N + 1) products of halves, and the reduction's.
    #[inline(always)]
    pub fn square<V: MulAdd52>(a: &[V; N]) -> [V; N] {
        let mut wide = [[V::splat(0); N]; 2];
        let t = wide.as_flattened_mut();
        unroll!(for i in 0..N {
            for j in i + 1..N {
                t[i + j] = t[i + j].add_low(a[i], a[j]);
                t[i + j + 1] = t[i + j + 1].add_high(a[i], a[j]);
            }
            // No later row reaches these two columns.
            t[2 * i] = t[2 * i].shl(1).add_low(a[i], a[i]);
            t[2 * i + 1] = t[2 * i + 1].shl(1).add_high(a[i], a[i]);
        });
        Self::reduce(wide)
    }

    /// Divides by R a product whose columns are not yet carried: Montgomery's reduction. A product
    /// below 16p² comes out settled.
    #[inline(always)]
    fn reduce<V: MulAdd52>(mut wide: [[V; N]; 2]) -> [V; N] {
        // IFMA only adds, so what the negative digits take away is gathered apart.
        let mut taken = [[V::splat(0); N]; 2];
        let mut columns = [wide.as_flattened_mut(), taken.as_flattened_mut()];
        let friendly = Self::DIGITS[0] == -1;
        unroll!(for i in 0..N {
            let column = columns[0][i].sub(columns[1][i]);
            let m = if friendly {
                column
            } else {
                V::splat(0).add_low(column, V::splat(P::NEG_INVERSE as i64))
            };
            for j in 0..N {
                let t = &mut columns[usize::from(Self::DIGITS[j] < 0)];
                let digit = V::splat(Self::DIGITS[j].abs());
                if j > 0 && Self::DIGITS[j] != 0 {
                    t[i + j] = t[i + j].add_low(m, digit);
                }
                if Self::DIGITS[j].abs() > 1 {
                    t[i + j + 1] = t[i + j + 1].add_high(m, digit);
                }
            }
            // The lowest product is not needed: it rounds the column to a multiple of 2^52, down if
            // its digit is negative and up if not.
            let rounding = if Self::DIGITS[0] < 0 { 0 } else { (1 << LIMB_BITS) - 1 };
            columns[0][i + 1] =
                columns[0][i + 1].add(column.add(V::splat(rounding)).shr(LIMB_BITS));
        });
        carried(limbs!(|i| wide[1][i].sub(taken[1][i])))
    }
}

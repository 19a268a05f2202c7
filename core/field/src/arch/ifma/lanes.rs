//! Eight elements of a prime field, one in each lane.

use super::limbs::{LIMB_BITS, Limbs, limbs, number, split};
use super::vector::{Vector, vectorised};
use crate::field::arch::{Extension, Kernels, avx512::*};
use crate::field::prime::{Prime, PrimeField, digits::limbs_for, invert_lanes};
use crate::field::{Choice, Factors, Field, Lanes, Mask, Uint};
use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, Not};
use core::{array, marker::PhantomData};

type Eight<const N: usize> = [__m512i; N];

/// The field of the prime `P` in `N` limbs and eight lanes. A value proves that the CPU has IFMA.
#[derive(Clone, Copy)]
pub struct Eightfold<P, const N: usize>(PhantomData<P>);

/// A truth value for each of eight lanes.
#[derive(Clone, Copy)]
pub struct Octet(u8);

impl Mask for Octet {}

impl BitAnd for Octet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Octet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Octet {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

const fn vector(lanes: [i64; 8]) -> __m512i {
    // SAFETY: both types are 64 bytes of plain data.
    unsafe { core::mem::transmute(lanes) }
}

/// The limbs in one lane.
fn in_lane<const N: usize>(a: &Eight<N>, lane: usize) -> [i64; N] {
    // SAFETY: both types are 64 bytes of plain data.
    array::from_fn(|i| unsafe { core::mem::transmute::<__m512i, [i64; 8]>(a[i]) }[lane])
}

/// The same limbs in every lane.
const fn broadcast<const N: usize>(limbs: &[i64; N]) -> Eight<N> {
    let mut vectors = [vector([0; 8]); N];
    let mut i = 0;
    while i < N {
        vectors[i] = vector([limbs[i]; 8]);
        i += 1;
    }
    vectors
}

/// The truth table of `if a { b } else { c }`.
const CHOOSE: i32 = 0xca;

/// Runs vector code in a method of [`Eightfold`].
macro_rules! in_lanes {
    ($body:expr) => {
        vectorised(
            #[inline(always)]
            || {
                // SAFETY: the method has a value of the field, which proves the CPU's features.
                #[allow(unused_unsafe)]
                unsafe {
                    $body
                }
            },
        )
    };
}

impl<P: Prime, const N: usize> Eightfold<P, N> {
    const R_SQUARED: Eight<N> = broadcast(&Limbs::<P, N>::R_SQUARED);

    /// Whether the products of the point formulas are inlined, which pays where they are short.
    const INLINED: bool = N <= 5 && !cfg!(debug_assertions);

    /// The field, if `kernels` allow it.
    pub fn new(kernels: Kernels) -> Option<Self> {
        const { assert!(N == limbs_for(P::BITS, LIMB_BITS)) };
        kernels.has(Extension::Ifma).then_some(Self(PhantomData))
    }

    /// Whether every lane of every operand is carried and below `multiple`·p.
    fn are_below(operands: &[&Eight<N>], multiple: u64) -> bool {
        operands
            .iter()
            .all(|a| (0..8).all(|lane| Limbs::<P, N>::is_below(in_lane(a, lane), multiple)))
    }

    /// v/R, in [0, p].
    fn plain(&self, a: &Eight<N>) -> Eight<N> {
        self.mul(a, const { &broadcast(&split(&Uint::ONE)) })
    }
}

impl<P: Prime, const N: usize> Field for Eightfold<P, N> {
    type Element = Eight<N>;
    type Mask = Octet;

    #[inline(always)]
    fn zero(&self) -> Eight<N> {
        [vector([0; 8]); N]
    }

    #[inline(always)]
    fn one(&self) -> Eight<N> {
        const { broadcast(&Limbs::<P, N>::ONE) }
    }

    #[inline(always)]
    fn add(&self, a: &Eight<N>, b: &Eight<N>) -> Eight<N> {
        debug_assert!(Self::are_below(&[a, b], 4));
        in_lanes!(Limbs::<P, N>::add(a, b))
    }

    #[inline(always)]
    fn sub(&self, a: &Eight<N>, b: &Eight<N>) -> Eight<N> {
        debug_assert!(Self::are_below(&[a, b], 4));
        in_lanes!(Limbs::<P, N>::sub(a, b))
    }

    #[inline(never)]
    fn mul(&self, a: &Eight<N>, b: &Eight<N>) -> Eight<N> {
        debug_assert!(Self::are_below(&[a, b], 4));
        in_lanes!(Limbs::<P, N>::mul(a, b))
    }

    #[inline(never)]
    fn square(&self, a: &Eight<N>) -> Eight<N> {
        debug_assert!(Self::are_below(&[a], 4));
        in_lanes!(Limbs::<P, N>::square(a))
    }

    #[inline(always)]
    fn mul_pair(&self, [a, b]: Factors<Self>, [c, d]: Factors<Self>) -> [Eight<N>; 2] {
        if const { Self::INLINED } {
            [Limbs::<P, N>::mul(a, b), Limbs::<P, N>::mul(c, d)]
        } else {
            [self.mul(a, b), self.mul(c, d)]
        }
    }

    #[inline(always)]
    fn square_pair(&self, a: &Eight<N>, b: &Eight<N>) -> [Eight<N>; 2] {
        if const { Self::INLINED } {
            [Limbs::<P, N>::square(a), Limbs::<P, N>::square(b)]
        } else {
            [self.square(a), self.square(b)]
        }
    }

    fn invert(&self, a: &Eight<N>) -> Eight<N> {
        invert_lanes(self, a, P::invert)
    }

    fn invert_vartime(&self, a: &Eight<N>) -> Eight<N> {
        invert_lanes(self, a, P::invert_vartime)
    }

    #[inline(never)]
    fn is_zero(&self, a: &Eight<N>) -> Octet {
        in_lanes!({
            let a = Limbs::<P, N>::add(a, &self.zero());
            let (mut zero, mut p) = (u8::MAX, u8::MAX);
            for i in 0..N {
                zero &= _mm512_cmpeq_epi64_mask(a[i], Vector::splat(0));
                p &= _mm512_cmpeq_epi64_mask(a[i], Vector::splat(Limbs::<P, N>::P[i]));
            }
            Octet(zero | p)
        })
    }

    #[inline(always)]
    fn select(&self, mask: Octet, yes: &Eight<N>, no: &Eight<N>) -> Eight<N> {
        in_lanes!({
            let ones = spread(mask.0);
            limbs!(|i| _mm512_ternarylogic_epi64::<CHOOSE>(ones, yes[i], no[i]))
        })
    }

    #[inline(always)]
    fn enter<R>(&self, formula: impl FnOnce() -> R) -> R {
        vectorised(formula)
    }
}

impl<P: Prime, const N: usize> PrimeField for Eightfold<P, N> {
    #[inline(always)]
    fn half(&self, a: &Eight<N>) -> Eight<N> {
        debug_assert!(Self::are_below(&[a], 2));
        in_lanes!(Limbs::<P, N>::half(a, a[0].shl(63).shr(63)))
    }

    #[inline(always)]
    fn add_loose(&self, a: &Eight<N>, b: &Eight<N>) -> Eight<N> {
        debug_assert!(Self::are_below(&[a, b], 2));
        in_lanes!(Limbs::<P, N>::add_loose(a, b))
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Eight<N>, b: &Eight<N>) -> Eight<N> {
        debug_assert!(Self::are_below(&[a, b], 2));
        in_lanes!(Limbs::<P, N>::sub_loose(a, b))
    }
}

impl<P: Prime, const N: usize> Lanes for Eightfold<P, N> {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn mask(&self, lane: impl Fn(usize) -> Choice) -> Octet {
        Octet((0..8).fold(0, |bits, i| bits | lane(i).mask() as u8 & 1 << i))
    }

    fn pack(&self, lane: impl Fn(usize) -> Uint) -> Eight<N> {
        let numbers: [[i64; N]; 8] = array::from_fn(|i| split(&lane(i)));
        self.mul(
            &array::from_fn(|i| vector(array::from_fn(|lane| numbers[lane][i]))),
            &Self::R_SQUARED,
        )
    }

    fn unpack(&self, a: &Eight<N>, values: &mut Vec<Uint>) {
        let plain = self.plain(a);
        values.extend((0..8).map(|lane| number(in_lane(&plain, lane)).reduce_once(&P::P)));
    }

    fn reveal_vartime(&self, mask: Octet, truths: &mut Vec<bool>) {
        truths.extend((0..8).map(|lane| mask.0 >> lane & 1 == 1));
    }

    fn first(&self, a: &Eight<N>) -> Uint {
        number(in_lane(&self.plain(a), 0)).reduce_once(&P::P)
    }

    fn exchange(&self, a: &Eight<N>, distance: usize) -> Eight<N> {
        let partners = vector(array::from_fn(|lane| (lane ^ distance) as i64));
        in_lanes!(limbs!(|i| _mm512_permutexvar_epi64(partners, a[i])))
    }

    #[inline(always)]
    fn lookup<const K: usize>(
        &self,
        table: &[[Eight<N>; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Eight<N>; K] {
        let indices = vector(array::from_fn(|lane| index(lane).into()));
        in_lanes!({
            // Not zeros: the time would show how long they last.
            let mut found = table[0];
            for (j, entry) in table.iter().enumerate().skip(1) {
                let ones = spread(_mm512_cmpeq_epi64_mask(indices, Vector::splat(j as i64)));
                for (kept, &limb) in found.as_flattened_mut().iter_mut().zip(entry.as_flattened()) {
                    *kept = _mm512_ternarylogic_epi64::<CHOOSE>(ones, limb, *kept);
                }
            }
            found
        })
    }

    #[inline(always)]
    fn lookup_shared<const K: usize>(
        &self,
        table: &[[Eight<N>; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Eight<N>; K] {
        let indices = vector(array::from_fn(|lane| index(lane).into()));
        in_lanes!({
            let mut found = [self.zero(); K];
            for (j, block) in table.iter().enumerate() {
                // A permutation loads its whole source, whatever its mask and its indices.
                let here = _mm512_cmpeq_epi64_mask(
                    _mm512_srli_epi64::<3>(indices),
                    Vector::splat(j as i64),
                );
                for (kept, &limb) in found.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
                    *kept = _mm512_mask_permutexvar_epi64(*kept, here, indices, limb);
                }
            }
            found
        })
    }
}

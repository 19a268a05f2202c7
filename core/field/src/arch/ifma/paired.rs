//! One element of a prime field, whose paired products run in two lanes.
//!
//! Sums stay in general registers. A product in IFMA has a long latency, so this beats MULX only
//! where the prime is long.

use super::limbs::{LIMB_BITS, Limbs, limbs, number, split};
use super::vector::vectorised;
use crate::field::arch::{Extension, Kernels, scan};
use crate::field::prime::{Prime, PrimeField, digits::limbs_for};
use crate::field::{Choice, Factors, Field, Serial, Uint};
use core::arch::x86_64::__m128i;
use core::{array, marker::PhantomData};

/// The field of the prime `P` in `N` limbs. A value proves that the CPU has IFMA.
#[derive(Clone, Copy)]
pub struct Paired<P, const N: usize>(PhantomData<P>);

impl<P: Prime, const N: usize> Paired<P, N> {
    /// The field, if `kernels` allow it.
    pub fn new(kernels: Kernels) -> Option<Self> {
        const { assert!(N == limbs_for(P::BITS, LIMB_BITS)) };
        kernels.has(Extension::Ifma).then_some(Self(PhantomData))
    }

    /// Whether every operand is carried and below `multiple`·p.
    fn are_below(operands: &[&[i64; N]], multiple: u64) -> bool {
        operands.iter().all(|&&a| Limbs::<P, N>::is_below(a, multiple))
    }
}

#[inline(always)]
fn interleave<const N: usize>(a: &[i64; N], b: &[i64; N]) -> [__m128i; N] {
    limbs!(|i| bytemuck::cast([a[i], b[i]]))
}

#[inline(always)]
fn separate<const N: usize>(pair: [__m128i; N]) -> [[i64; N]; 2] {
    let pair: [[i64; 2]; N] = bytemuck::cast(pair);
    [limbs!(|i| pair[i][0]), limbs!(|i| pair[i][1])]
}

impl<P: Prime, const N: usize> Field for Paired<P, N> {
    type Element = [i64; N];
    type Mask = Choice;

    fn zero(&self) -> [i64; N] {
        [0; N]
    }

    fn one(&self) -> [i64; N] {
        Limbs::<P, N>::ONE
    }

    #[inline(never)]
    fn add(&self, a: &[i64; N], b: &[i64; N]) -> [i64; N] {
        debug_assert!(Self::are_below(&[a, b], 4));
        Limbs::<P, N>::add(a, b)
    }

    #[inline(never)]
    fn sub(&self, a: &[i64; N], b: &[i64; N]) -> [i64; N] {
        debug_assert!(Self::are_below(&[a, b], 4));
        Limbs::<P, N>::sub(a, b)
    }

    fn mul(&self, a: &[i64; N], b: &[i64; N]) -> [i64; N] {
        self.mul_pair([a, b], [a, b])[0]
    }

    fn square(&self, a: &[i64; N]) -> [i64; N] {
        self.square_pair(a, a)[0]
    }

    #[inline(never)]
    fn mul_pair(&self, [a, b]: Factors<Self>, [c, d]: Factors<Self>) -> [[i64; N]; 2] {
        debug_assert!(Self::are_below(&[a, b, c, d], 4));
        vectorised(
            #[inline(always)]
            || separate(Limbs::<P, N>::mul(&interleave(a, c), &interleave(b, d))),
        )
    }

    #[inline(never)]
    fn square_pair(&self, a: &[i64; N], b: &[i64; N]) -> [[i64; N]; 2] {
        debug_assert!(Self::are_below(&[a, b], 4));
        vectorised(
            #[inline(always)]
            || separate(Limbs::<P, N>::square(&interleave(a, b))),
        )
    }

    fn invert(&self, a: &[i64; N]) -> [i64; N] {
        self.element(&P::invert(&self.integer(a)))
    }

    fn invert_vartime(&self, a: &[i64; N]) -> [i64; N] {
        self.element(&P::invert_vartime(&self.integer(a)))
    }

    fn is_zero(&self, a: &[i64; N]) -> Choice {
        let a = self.add(a, &[0; N]);
        let is =
            |b: &[i64; N]| Choice::is_zero((0..N).fold(0, |any, i| any | (a[i] ^ b[i])) as u64);
        is(&[0; N]) | is(&Limbs::<P, N>::P)
    }

    #[inline(always)]
    fn select(&self, mask: Choice, yes: &[i64; N], no: &[i64; N]) -> [i64; N] {
        array::from_fn(|i| mask.select(yes[i] as u64, no[i] as u64) as i64)
    }
}

impl<P: Prime, const N: usize> PrimeField for Paired<P, N> {
    #[inline(never)]
    fn half(&self, a: &[i64; N]) -> [i64; N] {
        debug_assert!(Self::are_below(&[a], 2));
        Limbs::<P, N>::half(a, Choice::from_bit(a[0] as u64 & 1).mask() as i64)
    }

    #[inline]
    fn add_loose(&self, a: &[i64; N], b: &[i64; N]) -> [i64; N] {
        debug_assert!(Self::are_below(&[a, b], 2));
        Limbs::<P, N>::add_loose(a, b)
    }

    #[inline]
    fn sub_loose(&self, a: &[i64; N], b: &[i64; N]) -> [i64; N] {
        debug_assert!(Self::are_below(&[a, b], 2));
        Limbs::<P, N>::sub_loose(a, b)
    }
}

impl<P: Prime, const N: usize> Serial for Paired<P, N> {
    fn element(&self, value: &Uint) -> [i64; N] {
        self.mul(&split(value), &Limbs::<P, N>::R_SQUARED)
    }

    fn integer(&self, a: &[i64; N]) -> Uint {
        number(self.mul(a, const { &split(&Uint::ONE) })).reduce_once(&P::P)
    }

    fn scan<const T: usize>(&self, table: &[[[i64; N]; T]], index: u32) -> [[i64; N]; T] {
        // SAFETY: a CPU with AVX-512 has AVX2.
        unsafe { scan::avx2(table, index) }
    }
}

//! Four elements of a prime field, one in each lane.

use super::limbs::{Four, Limbs, constant, vectors};
use super::{WordMask, hidden};
use crate::field::arch::{Extension, Kernels};
use crate::field::prime::digits::LIMB_BITS;
use crate::field::prime::{Prime, PrimeField, invert_lanes, power_of_two};
use crate::field::{Choice, Field, Lanes, Uint};
use alloc::vec::Vec;
use bytemuck::{cast, cast_slice, cast_slice_mut};
use core::arch::x86_64::*;
use core::{array, marker::PhantomData};

/// The field of the prime `P` in `N` limbs, `H` vectors and four lanes. A value proves AVX2.
#[derive(Clone, Copy)]
pub struct Fourfold<P, const N: usize, const H: usize>(PhantomData<P>);

/// Runs vector code in a method of [`Fourfold`].
macro_rules! in_lanes {
    ($field:ident, $body:expr) => {
        $field.enter(
            #[inline(always)]
            // SAFETY: the field proves the CPU's features.
            || unsafe { $body },
        )
    };
}

const fn limb(value: &Uint, i: usize) -> i32 {
    value.window(i * LIMB_BITS, LIMB_BITS) as i32
}

impl<P: Prime, const N: usize, const H: usize> Fourfold<P, N, H> {
    /// Whether these lanes are quicker than MULX, which they are for a prime of a special shape.
    pub const PAYS: bool = Limbs::<P, N, H>::IS_SHAPED && P::BITS >= 224;

    const R: Uint = power_of_two(Limbs::<P, N, H>::R_BITS, &P::P);
    const R_SQUARED: Uint = power_of_two(2 * Limbs::<P, N, H>::R_BITS, &P::P);

    /// The field, if `kernels` allow it.
    pub fn new(kernels: Kernels) -> Option<Self> {
        (Self::PAYS && kernels.has(Extension::Avx2)).then_some(Self(PhantomData))
    }

    /// v/R, in [0, 2p) and fully carried.
    fn plain(&self, a: &Four<H>) -> Four<H> {
        self.mul(a, &constant!(|i| (i == 0) as i32))
    }

    /// The reduced number in one lane of a [`Self::plain`] element.
    fn number(plain: &Four<H>, lane: usize) -> Uint {
        let halves: &[[[u32; 2]; 4]] = cast_slice(plain);
        let limbs: [u64; N] = array::from_fn(|i| halves[i % H][lane][i / H].into());
        Uint::from_limbs(limbs, LIMB_BITS).reduce_once(&P::P)
    }

    /// Whether no limb of `operands` is more than a little above 2^29, nor below `least`.
    fn are_within(operands: &[&Four<H>], least: i32) -> bool {
        let is_within = |(i, limb): (usize, &i32)| {
            let is_highest = i / 8 == N - 1 - H && i % 2 == 1;
            is_highest || (least - 64..(1 << LIMB_BITS) + 64).contains(limb)
        };
        operands.iter().all(|a| cast_slice(&a[..]).iter().enumerate().all(is_within))
    }
}

const LOOSE: i32 = -1 << LIMB_BITS;

impl<P: Prime, const N: usize, const H: usize> Field for Fourfold<P, N, H> {
    type Element = Four<H>;
    type Mask = WordMask;

    #[inline(always)]
    fn zero(&self) -> Four<H> {
        constant!(|i| 0)
    }

    #[inline(always)]
    fn one(&self) -> Four<H> {
        constant!(|i| limb(&Self::R, i))
    }

    #[inline(always)]
    fn add(&self, a: &Four<H>, b: &Four<H>) -> Four<H> {
        debug_assert!(Self::are_within(&[a, b], LOOSE));
        in_lanes!(self, Limbs::<P, N, H>::settle(vectors!(|j| _mm256_add_epi32(a[j], b[j]))))
    }

    #[inline(always)]
    fn sub(&self, a: &Four<H>, b: &Four<H>) -> Four<H> {
        debug_assert!(Self::are_within(&[a, b], LOOSE));
        in_lanes!(self, Limbs::<P, N, H>::settle(vectors!(|j| _mm256_sub_epi32(a[j], b[j]))))
    }

    #[inline(always)]
    fn mul(&self, a: &Four<H>, b: &Four<H>) -> Four<H> {
        debug_assert!(Self::are_within(&[a, b], LOOSE));
        // SAFETY: `self` proves AVX2.
        unsafe { Limbs::<P, N, H>::mul(a, b) }
    }

    #[inline(always)]
    fn square(&self, a: &Four<H>) -> Four<H> {
        debug_assert!(Self::are_within(&[a], LOOSE));
        // SAFETY: `self` proves AVX2.
        unsafe { Limbs::<P, N, H>::square(a) }
    }

    fn invert(&self, a: &Four<H>) -> Four<H> {
        invert_lanes(self, a, P::invert)
    }

    fn invert_vartime(&self, a: &Four<H>) -> Four<H> {
        invert_lanes(self, a, P::invert_vartime)
    }

    #[inline(never)]
    fn is_zero(&self, a: &Four<H>) -> WordMask {
        let (a, p) = (self.plain(a), constant!(|i| limb(&P::P, i)));
        in_lanes!(self, {
            let [mut is_zero, mut is_p] = [_mm256_set1_epi8(-1); 2];
            for j in 0..H {
                let zero = _mm256_setzero_si256();
                is_zero = _mm256_and_si256(is_zero, _mm256_cmpeq_epi64(a[j], zero));
                is_p = _mm256_and_si256(is_p, _mm256_cmpeq_epi64(a[j], p[j]));
            }
            WordMask(_mm256_or_si256(is_zero, is_p))
        })
    }

    #[inline(always)]
    fn select(&self, mask: WordMask, yes: &Four<H>, no: &Four<H>) -> Four<H> {
        in_lanes!(self, {
            let mask = hidden(mask.0);
            vectors!(|j| _mm256_blendv_epi8(no[j], yes[j], mask))
        })
    }

    #[inline(always)]
    fn enter<R>(&self, formula: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn run<R>(formula: impl FnOnce() -> R) -> R {
            formula()
        }
        // SAFETY: `self` proves AVX2.
        unsafe { run(formula) }
    }
}

impl<P: Prime, const N: usize, const H: usize> PrimeField for Fourfold<P, N, H> {
    #[inline(always)]
    fn half(&self, a: &Four<H>) -> Four<H> {
        debug_assert!(Self::are_within(&[a], 0));
        in_lanes!(self, Limbs::<P, N, H>::half(a))
    }

    #[inline(always)]
    fn add_loose(&self, a: &Four<H>, b: &Four<H>) -> Four<H> {
        debug_assert!(Self::are_within(&[a, b], 0));
        // Each limb passes one to the next, whatever it holds, which centres it on zero.
        let passed = constant!(|i| (i > 0) as i32 - (((i + 1 < N) as i32) << LIMB_BITS));
        in_lanes!(self, vectors!(|j| _mm256_add_epi32(_mm256_add_epi32(a[j], b[j]), passed[j])))
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Four<H>, b: &Four<H>) -> Four<H> {
        debug_assert!(Self::are_within(&[a, b], 0));
        in_lanes!(self, vectors!(|j| _mm256_sub_epi32(a[j], b[j])))
    }
}

impl<P: Prime, const N: usize, const H: usize> Lanes for Fourfold<P, N, H> {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn mask(&self, lane: impl Fn(usize) -> Choice) -> WordMask {
        WordMask::from_fn(lane)
    }

    fn pack(&self, lane: impl Fn(usize) -> Uint) -> Four<H> {
        let mut packed = self.zero();
        let halves: &mut [[[i32; 2]; 4]] = cast_slice_mut(&mut packed);
        for (lane, value) in (0..4).map(lane).enumerate() {
            for i in 0..N {
                halves[i % H][lane][i / H] = limb(&value, i);
            }
        }
        self.mul(&packed, &constant!(|i| limb(&Self::R_SQUARED, i)))
    }

    fn unpack(&self, a: &Four<H>, values: &mut Vec<Uint>) {
        let plain = self.plain(a);
        values.extend((0..4).map(|lane| Self::number(&plain, lane)));
    }

    fn first(&self, a: &Four<H>) -> Uint {
        Self::number(&self.plain(a), 0)
    }

    fn exchange(&self, a: &Four<H>, distance: usize) -> Four<H> {
        let partners = cast(array::from_fn::<_, 8, _>(|half| (half ^ (2 * distance)) as u32));
        in_lanes!(self, vectors!(|j| _mm256_permutevar8x32_epi32(a[j], partners)))
    }

    #[inline(always)]
    fn lookup<const K: usize>(
        &self,
        table: &[[Four<H>; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Four<H>; K] {
        in_lanes!(self, super::lookup(table, super::per_word(index)))
    }

    #[inline(always)]
    fn lookup_shared<const K: usize>(
        &self,
        table: &[[Four<H>; K]],
        index: impl Fn(usize) -> u32,
    ) -> [Four<H>; K] {
        let indices = super::per_word(index);
        in_lanes!(self, {
            // Which of two entries each lane wants, as the places of its eight bytes.
            let second = _mm256_slli_epi64::<63>(indices);
            let bytes = _mm256_cmpgt_epi64(_mm256_setzero_si256(), second);
            let bytes = _mm256_and_si256(bytes, _mm256_set1_epi8(8));
            let bytes = _mm256_or_si256(bytes, _mm256_set1_epi64x(0x0706_0504_0302_0100));
            // A shuffle gives zero where its place is negative.
            super::scan_halves(table, _mm256_srli_epi64::<1>(indices), |pair, is_here| {
                let elsewhere = _mm256_andnot_si256(is_here, _mm256_set1_epi8(-1));
                _mm256_shuffle_epi8(pair, _mm256_or_si256(bytes, elsewhere))
            })
        })
    }
}

//! Four independent operations in the 128-bit lanes of AVX-512.

use crate::field::arch::{Extension, Kernels, avx512::*};
use crate::field::binary::{Binary, Polynomial, kernel::Vectors};
use crate::field::{Choice, Field, Lanes, Mask, Uint};
use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, Not};

/// Four lanes of VPCLMULQDQ.
#[derive(Clone, Copy)]
pub struct Quad(());

impl Quad {
    /// The kernel, if it may run.
    pub fn new(kernels: Kernels) -> Option<Self> {
        (kernels.has(Extension::Pclmul) && kernels.has(Extension::Vpclmul)).then_some(Self(()))
    }

    /// Both words of lane i are `word(i)`.
    #[inline(always)]
    fn per_lane(self, word: impl Fn(usize) -> u32) -> __m512i {
        bytemuck::cast(core::array::from_fn::<_, 4, _>(|i| [u64::from(word(i)); 2]))
    }

    /// Lane i of `table[rows[i]]`, after `arrange` has moved that row's lanes.
    #[inline(always)]
    fn scan<const H: usize, const K: usize>(
        self,
        table: &[[[__m512i; H]; K]],
        mut rows: __m512i,
        arrange: impl Fn(__m512i) -> __m512i,
    ) -> [[__m512i; H]; K] {
        let mut found = [[self.zero(); H]; K];
        for row in table {
            // SAFETY: `self` proves AVX-512.
            let mask = unsafe {
                let mask = spread(_mm512_testn_epi64_mask(rows, rows));
                rows = _mm512_sub_epi64(rows, self.splat([1, 1]));
                mask
            };
            for (found, &vector) in found.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                *found = self.xor(*found, self.and(mask, arrange(vector)));
            }
        }
        found
    }
}

/// A truth value for each lane, in two equal bits: one for each of its words.
#[derive(Clone, Copy)]
pub struct LaneMask(pub(super) u8);

impl LaneMask {
    /// True in the lanes for both of whose words `words` has a one.
    #[inline(always)]
    pub(super) fn of_words(words: u8) -> Self {
        let both = words & words >> 1 & 0x55;
        Self(both | both << 1)
    }
}

impl Mask for LaneMask {}

impl BitAnd for LaneMask {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneMask {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for LaneMask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<P: Polynomial, const H: usize> Lanes for Binary<P, Quad, H> {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn mask(&self, lane: impl Fn(usize) -> Choice) -> LaneMask {
        LaneMask((0..4).fold(0, |mask, i| mask | (lane(i).mask() as u8 & 3 << (2 * i))))
    }

    fn pack(&self, lane: impl Fn(usize) -> Uint) -> [__m512i; H] {
        super::pack(lane)
    }

    fn unpack(&self, a: &[__m512i; H], values: &mut Vec<Uint>) {
        super::unpack(&self.canonical(a), values);
    }

    #[inline(always)]
    fn lookup<const K: usize>(
        &self,
        table: &[[[__m512i; H]; K]],
        index: impl Fn(usize) -> u32,
    ) -> [[__m512i; H]; K] {
        let rows = self.kernel.per_lane(index);
        self.enter(
            #[inline(always)]
            || self.kernel.scan(table, rows, |vector| vector),
        )
    }

    #[inline(always)]
    fn lookup_shared<const K: usize>(
        &self,
        table: &[[[__m512i; H]; K]],
        index: impl Fn(usize) -> u32,
    ) -> [[__m512i; H]; K] {
        let k = self.kernel;
        let indices = k.per_lane(index);
        self.enter(
            #[inline(always)]
            || {
                // A permutation reads the three low bits: the source lane, then the word within it.
                let words = k.xor(k.shl(indices, 1), k.splat([0, 1]));
                k.scan(
                    table,
                    k.shr(indices, 2),
                    #[inline(always)]
                    // SAFETY: `k` proves AVX-512.
                    |vector| unsafe { _mm512_permutexvar_epi64(words, vector) },
                )
            },
        )
    }
}

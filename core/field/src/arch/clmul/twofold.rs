//! Two independent operations in the 128-bit lanes of AVX2.

use crate::field::arch::avx2::{self, WordMask};
use crate::field::arch::{Extension, Kernels};
use crate::field::binary::{Binary, Polynomial, kernel::Vectors};
use crate::field::{Choice, Field, Lanes, Uint};
use alloc::vec::Vec;
use core::arch::x86_64::__m256i;

/// Two lanes of VPCLMULQDQ, with no AVX-512.
#[derive(Clone, Copy)]
pub struct Twofold(());

impl Twofold {
    /// The kernel, if it may run.
    pub fn new(kernels: Kernels) -> Option<Self> {
        kernels.has(Extension::Avx2Vpclmul).then_some(Self(()))
    }
}

impl<P: Polynomial, const H: usize> Lanes for Binary<P, Twofold, H> {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn mask(&self, lane: impl Fn(usize) -> Choice) -> WordMask {
        WordMask::from_fn(|word| lane(word / 2))
    }

    fn pack(&self, lane: impl Fn(usize) -> Uint) -> [__m256i; H] {
        super::pack(lane)
    }

    fn unpack(&self, a: &[__m256i; H], values: &mut Vec<Uint>) {
        super::unpack(&self.canonical(a), values);
    }

    #[inline(always)]
    fn lookup<const K: usize>(
        &self,
        table: &[[[__m256i; H]; K]],
        index: impl Fn(usize) -> u32,
    ) -> [[__m256i; H]; K] {
        // SAFETY: the kernel proves AVX2.
        unsafe { avx2::lookup(table, avx2::per_word(|word| index(word / 2))) }
    }

    #[inline(always)]
    fn lookup_shared<const K: usize>(
        &self,
        table: &[[[__m256i; H]; K]],
        index: impl Fn(usize) -> u32,
    ) -> [[__m256i; H]; K] {
        let indices = avx2::per_word(|word| index(word / 2));
        self.enter(
            #[inline(always)]
            // SAFETY: the kernel proves AVX2.
            || unsafe { avx2::scan_halves(table, indices, |a, mask| self.kernel.and(a, mask)) },
        )
    }
}

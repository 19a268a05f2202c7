//! The binary fields' kernel on AArch64.

use super::{Extension, Kernels, proven::proven};
use crate::field::Choice;
use crate::field::binary::carryless::Carryless;
use crate::field::binary::kernel::{SerialKernel, Vectors};
use core::arch::aarch64::*;

/// PMULL, with NEON.
#[derive(Clone, Copy)]
pub struct Pmull(());

impl Pmull {
    /// The kernel, if it may run.
    pub fn new(kernels: Kernels) -> Option<Self> {
        kernels.has(Extension::Pmull).then_some(Self(()))
    }
}

impl Vectors for Pmull {
    type Vector = uint64x2_t;
    type Mask = Choice;

    #[inline(always)]
    fn enter<R>(self, formula: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(enable = "neon,aes")]
        fn run<R>(formula: impl FnOnce() -> R) -> R {
            formula()
        }
        // SAFETY: `self` proves these features.
        unsafe { run(formula) }
    }

    #[inline(always)]
    fn splat(self, words: [u64; 2]) -> uint64x2_t {
        bytemuck::cast(words)
    }

    proven! {
        fn spread(self, mask: Choice) -> uint64x2_t { vdupq_n_u64(mask.mask()) }
        fn is_zero(self, a: uint64x2_t) -> Choice {
            Choice::is_zero(vgetq_lane_u64::<0>(a) | vgetq_lane_u64::<1>(a))
        }
        fn xor(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t { veorq_u64(a, b) }
        fn and(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t { vandq_u64(a, b) }
        fn shl(self, a: uint64x2_t, count: usize) -> uint64x2_t {
            vshlq_u64(a, vdupq_n_s64(count as i64))
        }
        fn shr(self, a: uint64x2_t, count: usize) -> uint64x2_t {
            vshlq_u64(a, vdupq_n_s64(-(count as i64)))
        }
        fn straddle(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t { vextq_u64::<1>(a, b) }
    }
}

#[inline]
#[target_feature(enable = "neon,aes")]
fn pmull(a: u64, b: u64) -> uint64x2_t {
    vreinterpretq_u64_p128(vmull_p64(a, b))
}

impl Carryless for Pmull {
    proven! {
        fn clmul(self, a: uint64x2_t, i: usize, b: uint64x2_t, j: usize) -> uint64x2_t {
            let [a, b]: [[u64; 2]; 2] = [bytemuck::cast(a), bytemuck::cast(b)];
            pmull(a[i], b[j])
        }
        fn zip(self, a: uint64x2_t, b: uint64x2_t, i: usize) -> uint64x2_t {
            if i == 0 { vzip1q_u64(a, b) } else { vzip2q_u64(a, b) }
        }
    }
}

impl SerialKernel for Pmull {
    const NAMES: &'static [&'static str] = &["pmull"];
}

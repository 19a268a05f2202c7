//! The operations on 64-bit lanes that 52-bit limbs need, for one lane, two or eight.
//!
//! These are safe to call only because nothing outside `ifma` can name the traits, and inside it
//! only the methods of a field do, whose value proves the CPU's features.

use crate::field::arch::{avx512::*, opaque};

/// Signed 64-bit lanes.
pub(super) trait Vector: Copy {
    fn splat(word: i64) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn shl(self, count: usize) -> Self;
    /// Shifts right, keeping the sign.
    fn shr(self, count: usize) -> Self;
    /// Zero in place of a negative lane.
    fn at_least_zero(self) -> Self;
    /// The product of lanes that fit in 32 signed bits.
    fn mul_small(self, other: Self) -> Self;
    /// The product of a constant and lanes in [LEAST, LEAST + 8).
    fn times<const LEAST: i64>(self, constant: i64) -> Self;
}

/// Lanes with IFMA's products, which read the low 52 bits of each factor.
pub(super) trait MulAdd52: Vector {
    /// self + the low 52 bits of a·b.
    fn add_low(self, a: Self, b: Self) -> Self;
    /// self + the high 52 bits of a·b.
    fn add_high(self, a: Self, b: Self) -> Self;
}

/// Runs `code` compiled for the features of [`Extension::Ifma`](crate::field::arch::Extension::Ifma).
#[inline(always)]
pub(super) fn vectorised<R>(code: impl FnOnce() -> R) -> R {
    #[inline]
    #[cfg_attr(feature = "avx512-twin", target_feature(enable = "avx2"))]
    #[cfg_attr(
        not(feature = "avx512-twin"),
        target_feature(enable = "avx512f,avx512vl,avx512dq,avx512ifma")
    )]
    fn run<R>(code: impl FnOnce() -> R) -> R {
        code()
    }
    // SAFETY: see the head of this file.
    unsafe { run(code) }
}

/// Implements methods, each by one expression in intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $least:ident>)? ($($parameters:tt)*) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name $(<const $least: i64>)? ($($parameters)*) -> Self {
            // SAFETY: see the head of this file.
            #[allow(unused_unsafe)]
            unsafe { $body }
        }
    )*};
}

impl Vector for i64 {
    intrinsics! {
        fn splat(word: i64) = word;
        fn add(self, other: Self) = self + other;
        fn sub(self, other: Self) = self - other;
        fn and(self, other: Self) = self & other;
        fn shl(self, count: usize) = self << count;
        fn shr(self, count: usize) = self >> count;
        fn at_least_zero(self) = self & !opaque((self >> 63) as u64) as i64;
        fn mul_small(self, other: Self) = self * other;
        fn times<const LEAST>(self, constant: i64) = self * constant;
    }
}

impl Vector for __m128i {
    intrinsics! {
        fn splat(word: i64) = _mm_set1_epi64x(word);
        fn add(self, other: Self) = _mm_add_epi64(self, other);
        fn sub(self, other: Self) = _mm_sub_epi64(self, other);
        fn and(self, other: Self) = _mm_and_si128(self, other);
        fn shl(self, count: usize) = _mm_sllv_epi64(self, Self::splat(count as i64));
        fn shr(self, count: usize) = _mm_srav_epi64(self, Self::splat(count as i64));
        fn at_least_zero(self) = _mm_max_epi64(self, Self::splat(0));
        fn mul_small(self, other: Self) = _mm_mul_epi32(self, other);
        fn times<const LEAST>(self, constant: i64) = _mm_mullo_epi64(self, Self::splat(constant));
    }
}

impl MulAdd52 for __m128i {
    intrinsics! {
        fn add_low(self, a: Self, b: Self) = _mm_madd52lo_epu64(self, a, b);
        fn add_high(self, a: Self, b: Self) = _mm_madd52hi_epu64(self, a, b);
    }
}

impl Vector for __m512i {
    intrinsics! {
        fn splat(word: i64) = _mm512_set1_epi64(word);
        fn add(self, other: Self) = _mm512_add_epi64(self, other);
        fn sub(self, other: Self) = _mm512_sub_epi64(self, other);
        fn and(self, other: Self) = _mm512_and_si512(self, other);
        fn shl(self, count: usize) = _mm512_sllv_epi64(self, Self::splat(count as i64));
        fn shr(self, count: usize) = _mm512_srav_epi64(self, Self::splat(count as i64));
        fn at_least_zero(self) = _mm512_max_epi64(self, Self::splat(0));
        fn mul_small(self, other: Self) = _mm512_mul_epi32(self, other);
        // A permutation by the three low bits picks the product from a register.
        fn times<const LEAST>(self, constant: i64) = {
            let products: [i64; 8] = core::array::from_fn(|i| ((i as i64 - LEAST).rem_euclid(8) + LEAST) * constant);
            _mm512_permutexvar_epi64(self, core::mem::transmute::<[i64; 8], Self>(products))
        };
    }
}

impl MulAdd52 for __m512i {
    intrinsics! {
        fn add_low(self, a: Self, b: Self) = _mm512_madd52lo_epu64(self, a, b);
        fn add_high(self, a: Self, b: Self) = _mm512_madd52hi_epu64(self, a, b);
    }
}

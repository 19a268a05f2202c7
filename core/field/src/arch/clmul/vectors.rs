//! The same few instructions on registers of 128, 256 and 512 bits.

use super::quad::LaneMask;
use super::{Paired, Pclmul, Quad, Twofold};
use crate::field::arch::avx2::{WordMask, hidden};
use crate::field::arch::avx512::*;
use crate::field::binary::{carryless::Carryless, kernel::Vectors};
use crate::field::{Choice, arch::proven::proven};

/// Two lanes of VPCLMULQDQ, in which [`Paired`] computes. Only a [`Quad`] makes one.
#[derive(Clone, Copy)]
pub(super) struct Duo(());

impl Duo {
    pub(super) fn new(_proof: Quad) -> Self {
        Self(())
    }
}

macro_rules! vectors {
    (
        $kernel:ty, $features:literal, $vector:ty, $mask:ty,
        [$xor:ident, $and:ident, $shl:ident, $shr:ident, $alignr:ident], $($rest:tt)*
    ) => {
        impl Vectors for $kernel {
            type Vector = $vector;
            type Mask = $mask;

            #[inline(always)]
            fn enter<R>(self, formula: impl FnOnce() -> R) -> R {
                #[inline]
                #[cfg_attr(feature = "avx512-twin", target_feature(enable = "pclmulqdq,avx2"))]
                #[cfg_attr(not(feature = "avx512-twin"), target_feature(enable = $features))]
                fn run<R>(formula: impl FnOnce() -> R) -> R {
                    formula()
                }
                // SAFETY: `self` proves these features.
                unsafe { run(formula) }
            }

            #[inline(always)]
            fn splat(self, words: [u64; 2]) -> $vector {
                bytemuck::cast([words; size_of::<$vector>() / 16])
            }

            proven! {
                fn xor(self, a: $vector, b: $vector) -> $vector { $xor(a, b) }
                fn and(self, a: $vector, b: $vector) -> $vector { $and(a, b) }
                fn shl(self, a: $vector, count: usize) -> $vector {
                    $shl(a, _mm_cvtsi32_si128(count as i32))
                }
                fn shr(self, a: $vector, count: usize) -> $vector {
                    $shr(a, _mm_cvtsi32_si128(count as i32))
                }
                fn straddle(self, a: $vector, b: $vector) -> $vector { $alignr::<8>(b, a) }
                $($rest)*
            }
        }
    };
}

macro_rules! one_lane {
    ($kernel:ty, $features:literal) => {
        vectors! {
            $kernel, $features, __m128i, Choice,
            [_mm_xor_si128, _mm_and_si128, _mm_sll_epi64, _mm_srl_epi64, _mm_alignr_epi8],
            fn spread(self, mask: Choice) -> __m128i { _mm_set1_epi64x(mask.mask() as i64) }
            fn is_zero(self, a: __m128i) -> Choice {
                Choice::is_zero(_mm_cvtsi128_si64(_mm_or_si128(a, _mm_unpackhi_epi64(a, a))) as u64)
            }
        }
    };
}

macro_rules! with_avx512 {
    ($features:literal) => {
        one_lane!(Paired, $features);
        vectors! {
            Duo, $features, __m256i, LaneMask,
            [_mm256_xor_si256, _mm256_and_si256, _mm256_sll_epi64, _mm256_srl_epi64,
                _mm256_alignr_epi8],
            fn spread(self, mask: LaneMask) -> __m256i { _mm512_castsi512_si256(spread(mask.0)) }
            fn is_zero(self, a: __m256i) -> LaneMask {
                LaneMask::of_words(_mm256_testn_epi64_mask(a, a))
            }
        }
        vectors! {
            Quad, $features, __m512i, LaneMask,
            [_mm512_xor_si512, _mm512_and_si512, _mm512_sll_epi64, _mm512_srl_epi64,
                _mm512_alignr_epi8],
            fn spread(self, mask: LaneMask) -> __m512i { spread(mask.0) }
            fn is_zero(self, a: __m512i) -> LaneMask {
                LaneMask::of_words(_mm512_testn_epi64_mask(a, a))
            }
        }
    };
}

one_lane!(Pclmul, "pclmulqdq,avx2");
vectors! {
    Twofold, "pclmulqdq,vpclmulqdq,avx2", __m256i, WordMask,
    [_mm256_xor_si256, _mm256_and_si256, _mm256_sll_epi64, _mm256_srl_epi64, _mm256_alignr_epi8],
    fn spread(self, mask: WordMask) -> __m256i { hidden(mask.0) }
    fn is_zero(self, a: __m256i) -> WordMask {
        WordMask(_mm256_cmpeq_epi64(_mm256_or_si256(a, self.straddle(a, a)), self.zero()))
    }
}
with_avx512!("pclmulqdq,vpclmulqdq,avx512f,avx512vl,avx512dq,avx512bw");

macro_rules! carryless {
    ($kernel:ty, $vector:ty, $clmul:ident, $lows:ident, $highs:ident) => {
        impl Carryless for $kernel {
            proven! {
                fn clmul(self, a: $vector, i: usize, b: $vector, j: usize) -> $vector {
                    match (i, j) {
                        (0, 0) => $clmul::<0x00>(a, b),
                        (_, 0) => $clmul::<0x01>(a, b),
                        (0, _) => $clmul::<0x10>(a, b),
                        (_, _) => $clmul::<0x11>(a, b),
                    }
                }
                fn zip(self, a: $vector, b: $vector, i: usize) -> $vector {
                    if i == 0 { $lows(a, b) } else { $highs(a, b) }
                }
            }
        }
    };
}

carryless! { Pclmul, __m128i, _mm_clmulepi64_si128, _mm_unpacklo_epi64, _mm_unpackhi_epi64 }
carryless! { Duo, __m256i, _mm256_clmulepi64_epi128, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64 }
carryless! {
    Twofold, __m256i, _mm256_clmulepi64_epi128, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64
}
carryless! { Quad, __m512i, _mm512_clmulepi64_epi128, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64 }

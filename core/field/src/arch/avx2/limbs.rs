//! The signed 29-bit limbs of [`Unsaturated`](crate::field::prime::Unsaturated), with its bounds, in
//! four lanes of 64 bits.
//!
//! Vector j holds limb j in the low half of each lane and limb j + H in the high half. So a sum takes
//! half as many instructions as it has limbs, and a carry moves to the next vector with no shuffle.

use crate::field::prime::Prime;
use crate::field::prime::digits::{Fold, LATER_BIAS, LIMB_BITS, longest, signed_digits};
use crate::field::unroll::unroll;
use core::arch::x86_64::*;
use core::marker::PhantomData;

const SHIFT: i32 = LIMB_BITS as i32;
const LOW: i32 = (1 << LIMB_BITS) - 1;

/// Four elements.
pub type Four<const H: usize> = [__m256i; H];

/// The arithmetic modulo the prime `P` in `N` limbs, which fill `H` vectors.
pub(super) struct Limbs<P, const N: usize, const H: usize>(PhantomData<P>);

/// The element with the limbs `$limb`, for each `$i` below N, in every lane.
macro_rules! constant {
    (|$i:ident| $limb:expr) => {
        const {
            let (mut halves, mut $i) = ([[[0i32; 2]; 4]; H], 0);
            while $i < 4 * N {
                let lane = $i / N;
                {
                    let $i = $i % N;
                    halves[$i % H][lane][$i / H] = $limb;
                }
                $i += 1;
            }
            // SAFETY: both types are 32·H bytes of plain data.
            unsafe { (&raw const halves).cast::<Four<H>>().read_unaligned() }
        }
    };
}
pub(super) use constant;

/// The vectors `$vector`, for each `$j` below H.
macro_rules! vectors {
    (|$j:ident| $vector:expr) => {{
        let mut vectors = [_mm256_setzero_si256(); H];
        for $j in 0..H {
            vectors[$j] = $vector;
        }
        vectors
    }};
}
pub(super) use vectors;

/// The same word in every lane.
#[inline]
#[target_feature(enable = "avx2")]
fn splat(word: u64) -> __m256i {
    _mm256_set1_epi64x(word as i64)
}

/// A column's sum, after which the compiler must read `limbs` from memory again. Otherwise it keeps
/// both factors in registers, of which there are too few, and spills them all the time.
#[inline]
#[target_feature(enable = "avx2")]
fn rereading<const N: usize>(limbs: &[__m256i; N], mut sum: __m256i) -> __m256i {
    // SAFETY: the block holds no instruction.
    unsafe {
        core::arch::asm!("/* {0} {1} */", inout(ymm_reg) sum, in(reg) limbs.as_ptr(), options(nostack));
    }
    sum
}

/// Moves what the unsigned column k holds beyond a limb to the next.
#[inline]
#[target_feature(enable = "avx2")]
fn carry(t: &mut [__m256i], k: usize) {
    t[k + 1] = _mm256_add_epi64(t[k + 1], _mm256_srli_epi64::<SHIFT>(t[k]));
    t[k] = _mm256_and_si256(t[k], splat(LOW as u64));
}

/// Adds the product of an unsigned `$value` and two short `$digits` to the columns of `$t` from `$k` on.
/// As a function it would not be inlined.
macro_rules! add_folded {
    ($t:ident[$k:expr], $value:expr, $digits:expr) => {{
        let (value, [low, high]) = ($value, $digits);
        let upper = _mm256_shuffle_epi32::<0b11_11_01_01>(value);
        let mut add = |j: usize, half: __m256i, factor: u64| {
            $t[$k + j] = _mm256_add_epi64($t[$k + j], _mm256_mul_epu32(half, splat(factor)));
        };
        add(0, value, low);
        add(1, upper, low << (32 - LIMB_BITS));
        add(1, value, high);
        add(2, upper, high << (32 - LIMB_BITS));
    }};
}

impl<P: Prime, const N: usize, const H: usize> Limbs<P, N, H> {
    const DIGITS: [i64; N] = signed_digits(P::HEX, LIMB_BITS);

    const FOLD: Option<Fold> = Fold::of(&Self::DIGITS);

    /// R is 2 to this power.
    pub const R_BITS: usize = if Self::FOLD.is_some() { 0 } else { LIMB_BITS * N };

    /// Whether p is so near a power of two, and its digits so small, that [`Self::settle`] holds.
    pub const IS_SHAPED: bool =
        P::TOP >= 0xfff0 && P::BITS >= LIMB_BITS * (N - 1) + 7 && longest(&Self::DIGITS) <= 1 << 26;

    /// Every limb but the highest passes its excess on, all at once.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn carried(a: Four<H>) -> Four<H> {
        let passes = constant!(|i| -((i + 1 < N) as i32));
        let kept = constant!(|i| if i + 1 < N { LOW } else { -1 });
        let excess = vectors!(|j| _mm256_and_si256(_mm256_srai_epi32::<SHIFT>(a[j]), passes[j]));
        vectors!(|j| {
            let below = if j == 0 { _mm256_slli_epi64::<32>(excess[H - 1]) } else { excess[j - 1] };
            _mm256_add_epi32(_mm256_and_si256(a[j], kept[j]), below)
        })
    }

    /// Takes from a sum of two loose elements the multiple of p that its highest limb shows.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn settle(a: Four<H>) -> Four<H> {
        let top = _mm256_shuffle_epi32::<0b11_11_01_01>(a[N - 1 - H]);
        let q = _mm256_sra_epi32(top, _mm_cvtsi32_si128((P::BITS - LIMB_BITS * (N - 1)) as i32));
        let p = constant!(|i| Self::DIGITS[i] as i32);
        Self::carried(vectors!(|j| _mm256_sub_epi32(a[j], _mm256_mullo_epi32(q, p[j]))))
    }

    /// a/2.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn half(a: &Four<H>) -> Four<H> {
        let odd = _mm256_srai_epi32::<31>(_mm256_slli_epi32::<31>(a[0]));
        let odd = super::hidden(_mm256_shuffle_epi32::<0b10_10_00_00>(odd));
        let p = constant!(|i| Self::DIGITS[i] as i32);
        let even = vectors!(|j| _mm256_add_epi32(a[j], _mm256_and_si256(odd, p[j])));
        Self::carried(vectors!(|j| {
            let above = if j + 1 < H { even[j + 1] } else { _mm256_srli_epi64::<32>(even[0]) };
            let bit = _mm256_srli_epi32::<{ 32 - SHIFT }>(_mm256_slli_epi32::<31>(above));
            _mm256_add_epi32(_mm256_srai_epi32::<1>(even[j]), bit)
        }))
    }

    /// Each limb in the low halves of a vector of its own, which is all that a product reads.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn apart(a: &Four<H>) -> [__m256i; N] {
        let mut limbs = [_mm256_setzero_si256(); N];
        unroll!(for i in 0..N {
            let high = _mm256_shuffle_epi32::<0b11_11_01_01>(a[i % H]);
            limbs[i] = if i < H { a[i] } else { super::hidden(high) };
        });
        limbs
    }

    /// sum + m·digit for an m in [0, 2^29), by a shift if the digit is a power of two.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn add_multiple(sum: __m256i, m: __m256i, digit: i64) -> __m256i {
        let shifted = _mm256_sll_epi64(m, _mm_cvtsi32_si128(digit.trailing_zeros() as i32));
        match (digit.signum(), digit.unsigned_abs().is_power_of_two()) {
            (0, _) => sum,
            (1, true) => _mm256_add_epi64(sum, shifted),
            (_, true) => _mm256_sub_epi64(sum, shifted),
            _ => _mm256_add_epi64(sum, _mm256_mul_epi32(m, _mm256_set1_epi64x(digit))),
        }
    }

    /// a·b/R.
    #[inline(never)]
    #[target_feature(enable = "avx2")]
    pub fn mul(a: &Four<H>, b: &Four<H>) -> Four<H> {
        match Self::FOLD {
            Some(fold) => Self::folded::<false>(fold, a, b),
            None => Self::montgomery::<false>(a, b),
        }
    }

    /// a²/R.
    #[inline(never)]
    #[target_feature(enable = "avx2")]
    pub fn square(a: &Four<H>) -> Four<H> {
        let twice = &vectors!(|j| _mm256_add_epi32(a[j], a[j]));
        match Self::FOLD {
            Some(fold) => Self::folded::<true>(fold, a, twice),
            None => Self::montgomery::<true>(a, twice),
        }
    }

    /// sum + a[i]·b[j], if a column has that term. For a square, b is a doubled.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn add_term<const SQUARE: bool>(
        sum: __m256i,
        [a, b]: [&[__m256i; N]; 2],
        [i, j]: [usize; 2],
    ) -> __m256i {
        if j >= N || SQUARE && i > j {
            return sum;
        }
        _mm256_add_epi64(sum, _mm256_mul_epi32(a[i], if SQUARE && i == j { a[j] } else { b[j] }))
    }

    /// The product, folded as in [`Unsaturated`](crate::field::prime::Unsaturated).
    #[inline]
    #[target_feature(enable = "avx2")]
    fn folded<const SQUARE: bool>(fold: Fold, a: &Four<H>, b: &Four<H>) -> Four<H> {
        let (a, b) = (Self::apart(a), Self::apart(b));
        let bias = super::hidden(splat(LATER_BIAS));
        let mut t = [[bias; N]; 2];
        let t = t.as_flattened_mut();
        for k in 0..3 {
            t[k] = if fold.surplus(k) == 0 { bias } else { splat(fold.bias(k)) };
        }
        macro_rules! complete {
            ($k:expr) => {{
                unroll!(for i in 0..N {
                    let terms = [i, usize::wrapping_sub($k, i)];
                    t[$k] = Self::add_term::<SQUARE>(t[$k], [&a, &b], terms);
                });
                t[$k] = rereading(&a, t[$k]);
                t[$k]
            }};
        }
        // The two highest limbs come first, so that the carries can follow the other columns closely.
        const TOUCH_THE_TOP: usize = 3;
        unroll!(for i in 0..TOUCH_THE_TOP {
            add_folded!(t[N - 2 - i], complete!(2 * N - 2 - i), fold.weight());
        });
        complete!(N - 2);
        carry(t, N - 2);
        let top = complete!(N - 1);
        t[N - 1] = _mm256_and_si256(top, splat((1 << fold.top_bits) - 1));
        let excess = _mm256_srl_epi64(top, _mm_cvtsi32_si128(fold.top_bits as i32));
        add_folded!(t[0], excess, fold.factor);
        unroll!(for k in 0..N {
            if k + 1 + TOUCH_THE_TOP < N {
                add_folded!(t[k], complete!(N + k), fold.weight());
            }
            if k + 2 < N {
                complete!(k);
            }
            if k + 1 < N {
                carry(t, k);
            }
        });
        t[N] = splat(0);
        vectors!(|j| _mm256_or_si256(t[j], _mm256_slli_epi64::<32>(t[H + j])))
    }

    /// Montgomery's product, column by column and fully carried.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn montgomery<const SQUARE: bool>(a: &Four<H>, b: &Four<H>) -> Four<H> {
        let (a, b) = (Self::apart(a), Self::apart(b));
        let low = _mm256_set1_epi64x(LOW.into());
        // AVX2 has no arithmetic shift of 64 bits. So 2^63 is added to each column to make it
        // unsigned, and what the shift leaves of that is taken from the next.
        let mut carry = _mm256_set1_epi64x(1 << (63 - SHIFT));
        let bias = super::hidden(_mm256_set1_epi64x(LATER_BIAS as i64));
        let (mut m, mut limbs) = ([_mm256_setzero_si256(); N], [[_mm256_setzero_si256(); H]; 2]);
        macro_rules! column {
            ($k:expr) => {{
                let mut sum = bias;
                unroll!(for i in 0..N {
                    let j = usize::wrapping_sub($k, i);
                    sum = Self::add_term::<SQUARE>(sum, [&a, &b], [i, j]);
                    if (1..N).contains(&j) {
                        sum = Self::add_multiple(sum, m[i], Self::DIGITS[j]);
                    }
                });
                _mm256_add_epi64(rereading(&a, sum), carry)
            }};
        }
        unroll!(for k in 0..N {
            let mut sum = column!(k);
            if Self::DIGITS[0] == -1 {
                // The shift below drops just what this digit would take.
                m[k] = _mm256_and_si256(sum, low);
            } else {
                let inverse = _mm256_set1_epi64x(P::NEG_INVERSE as i64);
                m[k] = _mm256_and_si256(_mm256_mul_epi32(sum, inverse), low);
                sum = Self::add_multiple(sum, m[k], Self::DIGITS[0]);
            }
            carry = _mm256_srli_epi64::<SHIFT>(sum);
        });
        unroll!(for k in 0..N {
            let sum = column!(N + k);
            limbs[k / H][k % H] = _mm256_and_si256(sum, low);
            if k + 1 < N {
                carry = _mm256_srli_epi64::<SHIFT>(sum);
            }
        });
        limbs[1][N - 1 - H] = carry;
        vectors!(|j| _mm256_or_si256(limbs[0][j], _mm256_slli_epi64::<32>(limbs[1][j])))
    }
}

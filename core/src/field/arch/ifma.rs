//! Prime fields in eight lanes of AVX-512 IFMA, whose products read 52 unsigned bits.
//!
//! Vector i holds limb i of eight elements. An element a is kept as some v ≡ a·R, where
//! R = 2^(52N) ≥ 16p, with every limb in [0, 2^52). A settled v lies in [0, 2p), and a loose one
//! in [0, 4p). The reduction multiplies by the signed digits of p, and skips the zeros among them.

use super::{Kernel, Kernels};
use crate::field::prime::digits::{limbs_for, signed_digits};
use crate::field::prime::{Prime, PrimeField, power_of_two};
use crate::field::unroll::unroll;
use crate::field::{Choice, Field, Lanes, Mask, Secrecy, Uint};
use alloc::vec::Vec;
use core::arch::{asm, x86_64::*};
use core::ops::{BitAnd, BitOr, Not};
use core::{array, marker::PhantomData};

/// The bits in a limb.
pub const LIMB_BITS: usize = 52;
const LOW: i64 = (1 << LIMB_BITS) - 1;

type Limbs<const N: usize> = [__m512i; N];

/// Eight elements of the field of the prime `P`, in `N` limbs. A value proves that the CPU has IFMA.
#[derive(Clone, Copy)]
pub struct Ifma<P, const N: usize>(PhantomData<P>);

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

const fn vector(lanes: [u64; 8]) -> __m512i {
    // SAFETY: both types are 64 bytes of plain data.
    unsafe { core::mem::transmute(lanes) }
}

const fn lanes(vector: __m512i) -> [u64; 8] {
    // SAFETY: both types are 64 bytes of plain data.
    unsafe { core::mem::transmute(vector) }
}

#[inline(always)]
const fn splat(word: i64) -> __m512i {
    vector([word as u64; 8])
}

/// `value` in every lane.
const fn broadcast<const N: usize>(value: &Uint) -> Limbs<N> {
    let mut limbs = [splat(0); N];
    let mut i = 0;
    while i < N {
        limbs[i] = splat(value.window(i * LIMB_BITS, LIMB_BITS) as i64);
        i += 1;
    }
    limbs
}

/// The number in one lane.
fn number<const N: usize>(a: &Limbs<N>, lane: usize) -> Uint {
    Uint::from_limbs(a.iter().map(|&limb| lanes(limb)[lane]), LIMB_BITS)
}

/// All ones in the lanes of `mask`, hidden so that no load is masked by a secret.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
fn spread(mask: u8) -> __m512i {
    let mut ones = _mm512_movm_epi64(mask);
    // SAFETY: the block holds no instruction.
    unsafe { asm!("/* {0} */", inout(zmm_reg) ones, options(pure, nomem, nostack)) };
    ones
}

/// The truth table of `if a { b } else { c }`.
const CHOOSE: i32 = 0xca;

/// Carries the signed limbs of a number in [0, R).
#[inline]
#[target_feature(enable = "avx512f")]
fn carried<const N: usize>(mut a: Limbs<N>) -> Limbs<N> {
    for i in 0..N - 1 {
        a[i + 1] = _mm512_add_epi64(a[i + 1], _mm512_srai_epi64::<52>(a[i]));
        a[i] = _mm512_and_si512(a[i], splat(LOW));
    }
    a
}

/// Applies `$operation` to the limbs of `$a` and `$b` in turn.
macro_rules! limbwise {
    ($operation:ident, $a:expr, $b:expr) => {{
        let mut limbs = *$a;
        for i in 0..N {
            limbs[i] = $operation(limbs[i], $b[i]);
        }
        limbs
    }};
}

/// Divides by R the product in `$wide`, whose columns are not yet carried: Montgomery's reduction.
/// A product below 16p² comes out settled. A macro, because it must be inlined.
macro_rules! reduce {
    ($wide:ident) => {{
        // IFMA only adds, so what the negative digits take away is gathered apart.
        let mut taken = [[splat(0); N]; 2];
        let mut columns = [$wide.as_flattened_mut(), taken.as_flattened_mut()];
        let friendly = Self::DIGITS[0] == -1;
        unroll!(for i in 0..N {
            let column = _mm512_sub_epi64(columns[0][i], columns[1][i]);
            let neg_inverse = splat(P::NEG_INVERSE as i64);
            let m = if friendly {
                column
            } else {
                _mm512_madd52lo_epu64(splat(0), column, neg_inverse)
            };
            // A lowest digit of −1 would take just the bits that the carry below drops.
            for j in usize::from(friendly)..N {
                if Self::DIGITS[j] != 0 {
                    let t = &mut columns[usize::from(Self::DIGITS[j] < 0)];
                    let digit = splat(Self::DIGITS[j].abs());
                    t[i + j] = _mm512_madd52lo_epu64(t[i + j], m, digit);
                    t[i + j + 1] = _mm512_madd52hi_epu64(t[i + j + 1], m, digit);
                }
            }
            let carry = _mm512_srai_epi64::<52>(_mm512_sub_epi64(columns[0][i], columns[1][i]));
            columns[0][i + 1] = _mm512_add_epi64(columns[0][i + 1], carry);
        });
        carried(limbwise!(_mm512_sub_epi64, &$wide[1], taken[1]))
    }};
}

impl<P: Prime, const N: usize> Ifma<P, N> {
    const DIGITS: [i64; N] = signed_digits(P::HEX, LIMB_BITS);
    const P: Limbs<N> = broadcast(&P::P);
    const TWICE_P: Limbs<N> = broadcast(&P::P.wrapping_add(&P::P));
    const ONE: Limbs<N> = broadcast(&power_of_two(LIMB_BITS * N, &P::P));
    const R_SQUARED: Limbs<N> = broadcast(&power_of_two(2 * LIMB_BITS * N, &P::P));

    /// The field, if `kernels` allow it.
    pub fn new(kernels: Kernels) -> Option<Self> {
        const { assert!(N == limbs_for(P::BITS, LIMB_BITS)) };
        kernels.has(Kernel::Ifma).then_some(Self(PhantomData))
    }

    /// Whether every lane is carried and below `multiple`·p.
    fn is_below(a: &Limbs<N>, multiple: u64) -> bool {
        let bound = P::P.wrapping_mul(&Uint::from_word(multiple));
        a.iter()
            .flat_map(|&limb| lanes(limb))
            .all(|limb| limb >> LIMB_BITS == 0)
            && (0..8).all(|lane| number(a, lane).is_below(&bound).declassify())
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vl,avx512dq,avx512ifma")]
    fn with_features<R>(formula: impl FnOnce() -> R) -> R {
        formula()
    }

    /// Settles a number in [−LIFT·p, (8 − LIFT)·p), whose limbs are sums or differences of two.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn settle<const LIFT: i64>(mut a: Limbs<N>) -> Limbs<N> {
        // The highest limbs give the quotient by p or, close to a multiple of p, one less.
        let shift = (P::BITS - 16) as i64 - (LIMB_BITS * (N - 1)) as i64;
        let top = if shift >= 0 {
            _mm512_srav_epi64(a[N - 1], splat(shift))
        } else {
            let below = _mm512_srav_epi64(a[N - 2], splat(LIMB_BITS as i64 + shift));
            _mm512_add_epi64(_mm512_sllv_epi64(a[N - 1], splat(-shift)), below)
        };
        let top = _mm512_max_epi64(_mm512_add_epi64(top, splat(LIFT * P::TOP - 4)), splat(0));
        let quotient = _mm512_srli_epi64::<32>(_mm512_mul_epu32(top, splat(P::RECIPROCAL)));
        for i in 0..N {
            let digit = Self::DIGITS[i];
            if digit != 0 {
                let multiples = vector(array::from_fn(|q| ((q as i64 - LIFT) * digit) as u64));
                a[i] = _mm512_sub_epi64(a[i], _mm512_permutexvar_epi64(quotient, multiples));
            }
        }
        carried(a)
    }

    /// 2N² products of halves, and the reduction's.
    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512ifma")]
    fn product(a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        let mut wide = [[splat(0); N]; 2];
        let t = wide.as_flattened_mut();
        unroll!(for i in 0..N {
            for j in 0..N {
                t[i + j] = _mm512_madd52lo_epu64(t[i + j], a[i], b[j]);
                t[i + j + 1] = _mm512_madd52hi_epu64(t[i + j + 1], a[i], b[j]);
            }
        });
        reduce!(wide)
    }

    /// N(N + 1) products of halves, and the reduction's.
    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512ifma")]
    fn squared(a: &Limbs<N>) -> Limbs<N> {
        let mut wide = [[splat(0); N]; 2];
        let t = wide.as_flattened_mut();
        unroll!(for i in 0..N {
            for j in i + 1..N {
                t[i + j] = _mm512_madd52lo_epu64(t[i + j], a[i], a[j]);
                t[i + j + 1] = _mm512_madd52hi_epu64(t[i + j + 1], a[i], a[j]);
            }
            // No later row reaches these two columns.
            let [even, odd] = [t[2 * i], t[2 * i + 1]];
            t[2 * i] = _mm512_madd52lo_epu64(_mm512_add_epi64(even, even), a[i], a[i]);
            t[2 * i + 1] = _mm512_madd52hi_epu64(_mm512_add_epi64(odd, odd), a[i], a[i]);
        });
        reduce!(wide)
    }

    /// Inverts the product of the eight lanes, and takes it apart again: one inversion and six
    /// products for all.
    fn invert_lanes(&self, a: &Limbs<N>, secrecy: Secrecy) -> Limbs<N> {
        let zero = self.is_zero(a);
        let mut product = self.select(zero, &Self::ONE, a);
        let partners = [1, 2, 4].map(|distance| {
            let partner =
                product.map(|limb| vector(array::from_fn(|lane| lanes(limb)[lane ^ distance])));
            product = self.mul(&product, &partner);
            partner
        });
        let total = number(&self.plain(&product), 0).reduce_once(&P::P);
        let inverse = self.mul(&broadcast(&P::invert(&total, secrecy)), &Self::R_SQUARED);
        let inverse = partners
            .iter()
            .fold(inverse, |inverse, partner| self.mul(&inverse, partner));
        self.select(zero, &self.zero(), &inverse)
    }

    /// v/R, in [0, p].
    fn plain(&self, a: &Limbs<N>) -> Limbs<N> {
        self.mul(a, const { &broadcast(&Uint::ONE) })
    }
}

/// Runs vector code in a method of [`Ifma`].
macro_rules! vectorised {
    ($self:ident, $body:expr) => {
        $self.enter(
            #[inline(always)]
            // SAFETY: a value of the field proves the CPU's features.
            || unsafe { $body },
        )
    };
}

impl<P: Prime, const N: usize> Field for Ifma<P, N> {
    type Element = Limbs<N>;
    type Mask = Octet;

    #[inline(always)]
    fn zero(&self) -> Limbs<N> {
        [splat(0); N]
    }

    #[inline(always)]
    fn one(&self) -> Limbs<N> {
        Self::ONE
    }

    #[inline(always)]
    fn add(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        debug_assert!(Self::is_below(a, 4) && Self::is_below(b, 4));
        vectorised!(self, Self::settle::<0>(limbwise!(_mm512_add_epi64, a, b)))
    }

    #[inline(always)]
    fn sub(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        debug_assert!(Self::is_below(a, 4) && Self::is_below(b, 4));
        vectorised!(self, Self::settle::<4>(limbwise!(_mm512_sub_epi64, a, b)))
    }

    #[inline(always)]
    fn mul(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        debug_assert!(Self::is_below(a, 4) && Self::is_below(b, 4));
        vectorised!(self, Self::product(a, b))
    }

    #[inline(always)]
    fn square(&self, a: &Limbs<N>) -> Limbs<N> {
        debug_assert!(Self::is_below(a, 4));
        vectorised!(self, Self::squared(a))
    }

    fn invert(&self, a: &Limbs<N>) -> Limbs<N> {
        self.invert_lanes(a, Secrecy::Secret)
    }

    fn invert_vartime(&self, a: &Limbs<N>) -> Limbs<N> {
        self.invert_lanes(a, Secrecy::Public)
    }

    #[inline(never)]
    fn is_zero(&self, a: &Limbs<N>) -> Octet {
        vectorised!(self, {
            let a = Self::settle::<0>(*a);
            let (mut zero, mut p) = (u8::MAX, u8::MAX);
            for i in 0..N {
                zero &= _mm512_cmpeq_epi64_mask(a[i], splat(0));
                p &= _mm512_cmpeq_epi64_mask(a[i], Self::P[i]);
            }
            Octet(zero | p)
        })
    }

    #[inline(always)]
    fn select(&self, mask: Octet, yes: &Limbs<N>, no: &Limbs<N>) -> Limbs<N> {
        vectorised!(self, {
            let (ones, mut chosen) = (spread(mask.0), *no);
            for i in 0..N {
                chosen[i] = _mm512_ternarylogic_epi64::<CHOOSE>(ones, yes[i], no[i]);
            }
            chosen
        })
    }

    #[inline(always)]
    fn enter<R>(&self, formula: impl FnOnce() -> R) -> R {
        // SAFETY: a value of the field proves the CPU's features.
        unsafe { Self::with_features(formula) }
    }
}

impl<P: Prime, const N: usize> PrimeField for Ifma<P, N> {
    #[inline(always)]
    fn half(&self, a: &Limbs<N>) -> Limbs<N> {
        debug_assert!(Self::is_below(a, 2));
        vectorised!(self, {
            let odd = spread(_mm512_test_epi64_mask(a[0], splat(1)));
            let mut t = *a;
            for i in 0..N {
                t[i] = _mm512_add_epi64(t[i], _mm512_and_si512(odd, splat(Self::DIGITS[i])));
            }
            for i in 0..N {
                let above = if i + 1 < N {
                    _mm512_and_si512(t[i + 1], splat(1))
                } else {
                    splat(0)
                };
                t[i] =
                    _mm512_add_epi64(_mm512_srai_epi64::<1>(t[i]), _mm512_slli_epi64::<51>(above));
            }
            carried(t)
        })
    }

    #[inline(always)]
    fn add_loose(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        debug_assert!(Self::is_below(a, 2) && Self::is_below(b, 2));
        vectorised!(self, carried(limbwise!(_mm512_add_epi64, a, b)))
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        debug_assert!(Self::is_below(a, 2) && Self::is_below(b, 2));
        vectorised!(self, {
            let lifted = limbwise!(_mm512_add_epi64, a, Self::TWICE_P);
            carried(limbwise!(_mm512_sub_epi64, &lifted, b))
        })
    }
}

impl<P: Prime, const N: usize> Lanes for Ifma<P, N> {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn mask(&self, lane: impl Fn(usize) -> Choice) -> Octet {
        Octet((0..8).fold(0, |bits, i| bits | lane(i).mask() as u8 & 1 << i))
    }

    fn pack(&self, lane: impl Fn(usize) -> Uint) -> Limbs<N> {
        let numbers: [[u64; N]; 8] = array::from_fn(|i| lane(i).limbs(LIMB_BITS));
        self.mul(
            &array::from_fn(|i| vector(numbers.map(|limbs| limbs[i]))),
            &Self::R_SQUARED,
        )
    }

    fn unpack(&self, a: &Limbs<N>, values: &mut Vec<Uint>) {
        let plain = self.plain(a);
        values.extend((0..8).map(|lane| number(&plain, lane).reduce_once(&P::P)));
    }

    #[inline(always)]
    fn lookup(&self, table: &[[Limbs<N>; 2]], index: impl Fn(usize) -> u32) -> [Limbs<N>; 2] {
        let indices = vector(array::from_fn(|lane| index(lane).into()));
        vectorised!(self, {
            let mut found = [self.zero(); 2];
            for (j, entry) in table.iter().enumerate() {
                let ones = spread(_mm512_cmpeq_epi64_mask(indices, splat(j as i64)));
                for (kept, &limb) in found
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(entry.as_flattened())
                {
                    *kept = _mm512_ternarylogic_epi64::<CHOOSE>(ones, limb, *kept);
                }
            }
            found
        })
    }

    #[inline(always)]
    fn lookup_shared(
        &self,
        table: &[[Limbs<N>; 2]],
        index: impl Fn(usize) -> u32,
    ) -> [Limbs<N>; 2] {
        let indices = vector(array::from_fn(|lane| index(lane).into()));
        vectorised!(self, {
            let mut found = [self.zero(); 2];
            for (j, block) in table.iter().enumerate() {
                // A permutation loads its whole source, whatever its mask and its indices.
                let here =
                    _mm512_cmpeq_epi64_mask(_mm512_srli_epi64::<3>(indices), splat(j as i64));
                for (kept, &limb) in found
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(block.as_flattened())
                {
                    *kept = _mm512_mask_permutexvar_epi64(*kept, here, indices, limb);
                }
            }
            found
        })
    }
}

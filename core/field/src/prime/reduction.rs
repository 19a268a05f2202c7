//! Ways to reduce a double-length product, from the general one to those for a single prime.

use super::{Prime, Words};
use crate::field::unroll::unroll;

/// A reduction for primes of `N` words. A field that uses it keeps a as a·R modulo p.
pub trait Reduction<const N: usize>: Copy + Send + Sync + 'static {
    /// log₂ R.
    const SHIFT: usize;

    /// (low + high·2^(64N))/R modulo p, for a product of two reduced numbers. The result is below
    /// 2p, and comes as N words and a carry.
    fn reduce<P: Prime>(w: impl Words, low: [u64; N], high: [u64; N]) -> ([u64; N], u64);
}

/// One round of Montgomery's reduction. N of them make a [`Reduction`] with R = 2^(64N).
pub trait Round<const N: usize>: Copy + Send + Sync + 'static {
    /// (t + m·p)/2^64, for the word m that makes the division exact.
    fn round<P: Prime>(w: impl Words, t: [u64; N]) -> [u64; N];
}

/// Montgomery's word-by-word reduction, with rounds of the kind `R`.
#[derive(Clone, Copy)]
pub struct Montgomery<R>(R);

impl<R: Round<N>, const N: usize> Reduction<N> for Montgomery<R> {
    const SHIFT: usize = 64 * N;

    #[inline(always)]
    fn reduce<P: Prime>(w: impl Words, mut low: [u64; N], high: [u64; N]) -> ([u64; N], u64) {
        // The rounds leave at most p, and `high` is below p.
        unroll!(for _round in 0..N {
            low = R::round::<P>(w, low);
        });
        let carry = w.add(&mut low, &high);
        (low, carry)
    }
}

/// Drops the lowest word, and puts `top` above the others.
#[inline(always)]
fn shift_in<const N: usize>(t: [u64; N], top: u64) -> [u64; N] {
    core::array::from_fn(|i| if i + 1 < N { t[i + 1] } else { top })
}

/// For any prime: N + 1 word products (Gueron and Krasnov, "Fast Prime Field Elliptic Curve
/// Cryptography with 256 Bit Primes", Algorithm 1).
#[derive(Clone, Copy)]
pub struct General;

impl<const N: usize> Round<N> for General {
    #[inline(always)]
    fn round<P: Prime>(w: impl Words, mut t: [u64; N]) -> [u64; N] {
        let m = t[0].wrapping_mul(P::NEG_INVERSE);
        let top = w.mul_add(&mut t, const { &P::P.low_words::<N>() }, m);
        shift_in(t, top)
    }
}

/// For a "Montgomery friendly" prime, p ≡ −1 modulo 2^64 (their Algorithm 2). Then m is the lowest
/// word, and the round adds m·(p + 1)/2^64 to the others: N − 1 word products.
#[derive(Clone, Copy)]
pub struct Friendly;

impl<const N: usize> Round<N> for Friendly {
    #[inline(always)]
    fn round<P: Prime>(w: impl Words, mut t: [u64; N]) -> [u64; N] {
        const { assert!(P::NEG_INVERSE == 1) };
        let above = const { &P::P.wrapping_add(&crate::field::Uint::ONE).low_words::<N>() };
        let m = t[0];
        let top = w.mul_add(&mut t[1..], &above[1..], m);
        shift_in(t, top)
    }
}

/// For P-256, where (p + 1)/2^64 = 2^32 + p₃·2^128: two shifts and one word product.
#[derive(Clone, Copy)]
pub struct P256;

impl Round<4> for P256 {
    #[inline(always)]
    fn round<P: Prime>(w: impl Words, [m, t1, t2, t3]: [u64; 4]) -> [u64; 4] {
        let (low, high) = w.mul(m, P::P.0[3]);
        let mut t = [m << 32, m >> 32, low, high];
        w.add(&mut t, &[t1, t2, t3, 0]);
        t
    }
}

/// For P-384, where p = 2^384 − c and c = 2^128 + c₁·2^64 + c₀: two word products.
#[derive(Clone, Copy)]
pub struct P384;

impl Round<6> for P384 {
    #[inline(always)]
    fn round<P: Prime>(w: impl Words, t: [u64; 6]) -> [u64; 6] {
        let m = t[0].wrapping_mul(P::NEG_INVERSE);
        // The lowest word of m·c is that of t, so it drops out with no borrow.
        let (_, high0) = w.mul(m, P::P.0[0].wrapping_neg());
        let (low1, high1) = w.mul(m, !P::P.0[1]);
        let mut mc = [high0, high1];
        let carry = w.add(&mut mc, &[low1, m]);
        let mut t = shift_in(t, m);
        w.sub(&mut t, &[mc[0], mc[1], carry, 0, 0, 0]);
        t
    }
}

/// For p = 2^(64N) − c with c of one word, as secp256k1's: the high half is worth c times as much
/// in the low one. N + 1 word products in all, and R = 1.
#[derive(Clone, Copy)]
pub struct Crandall;

impl<const N: usize> Reduction<N> for Crandall {
    const SHIFT: usize = 0;

    #[inline(always)]
    fn reduce<P: Prime>(w: impl Words, mut low: [u64; N], high: [u64; N]) -> ([u64; N], u64) {
        let c = P::P.0[0].wrapping_neg();
        let top = w.mul_add(&mut low, &high, c);
        let mut folded = [0; N];
        (folded[0], folded[1]) = w.mul(top, c);
        let carry = w.add(&mut low, &folded);
        (low, carry)
    }
}

/// For p = 2^k − 1, as P-521's: the bits from k on are added to those below. No product, and R = 1.
#[derive(Clone, Copy)]
pub struct Mersenne;

impl<const N: usize> Reduction<N> for Mersenne {
    const SHIFT: usize = 0;

    #[inline(always)]
    fn reduce<P: Prime>(w: impl Words, mut low: [u64; N], high: [u64; N]) -> ([u64; N], u64) {
        let spare = 64 * N - P::BITS;
        let below = |i: usize| if i == 0 { low[N - 1] } else { high[i - 1] };
        let above: [u64; N] = core::array::from_fn(|i| high[i] << spare | below(i) >> (64 - spare));
        low[N - 1] &= u64::MAX >> spare;
        w.add(&mut low, &above);
        (low, 0)
    }
}

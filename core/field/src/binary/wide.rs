//! Polynomials of twice an element's length, and their reduction by shifts.

use super::Polynomial;
use super::kernel::{Element, Vectors};

/// The most vectors that an element takes.
pub const MAX_VECTORS: usize = 5;

/// A sum of 128-bit parts, of which part j starts at word j and so overlaps its neighbours.
///
/// Every index is known once the loops are unrolled, so the parts live in registers and those that
/// stay zero cost nothing.
pub struct Wide<K: Vectors> {
    kernel: K,
    parts: [K::Vector; 4 * MAX_VECTORS],
}

impl<K: Vectors> Wide<K> {
    /// Zero.
    #[inline(always)]
    pub fn new(kernel: K) -> Self {
        let parts = [kernel.zero(); 4 * MAX_VECTORS];
        Self { kernel, parts }
    }

    /// Adds `part` from `word` on.
    #[inline(always)]
    pub fn add(&mut self, word: usize, part: K::Vector) {
        self.parts[word] = self.kernel.xor(self.parts[word], part);
    }

    /// Adds `part` from `bit` on.
    #[inline(always)]
    fn add_shifted(&mut self, bit: usize, part: K::Vector) {
        self.add(bit / 64, self.kernel.shl(part, bit % 64));
        if !bit.is_multiple_of(64) {
            self.add(bit / 64 + 1, self.kernel.shr(part, 64 - bit % 64));
        }
    }

    /// The words `word` and `word + 1` of the sum.
    #[inline(always)]
    pub fn vector(&self, word: usize) -> K::Vector {
        let k = self.kernel;
        let below = if word == 0 { k.zero() } else { self.parts[word - 1] };
        k.xor(self.parts[word], k.straddle(below, self.parts[word + 1]))
    }

    /// The words that an element has room for.
    #[inline(always)]
    pub fn low<P: Polynomial, const H: usize>(&self) -> Element<K, H> {
        let k = self.kernel;
        let mut low = [k.zero(); H];
        for i in 0..H {
            low[i] = self.vector(2 * i);
        }
        if P::WORDS % 2 == 1 {
            low[H - 1] = k.and(low[H - 1], k.splat([u64::MAX, 0]));
        }
        low
    }

    /// An element equal to the sum. With w = [`Polynomial::WORDS`], x^(64w) equals the polynomial's
    /// lower terms times x^(64w − m), so each round moves what lies above word w down by those.
    #[inline(always)]
    pub fn reduce_by_shifts<P: Polynomial, const H: usize>(mut self) -> Element<K, H> {
        const { assert!(4 * (P::DEGREE - P::TERMS.exponents[0]) >= 64 * P::WORDS) };
        self.fold::<P, H>(0);
        self.fold::<P, H>(1);
        self.fold::<P, H>(2);
        self.fold::<P, H>(3);
        self.low::<P, H>()
    }

    /// One round, if those before it have left any bits above word w.
    #[inline(always)]
    fn fold<P: Polynomial, const H: usize>(&mut self, round: usize) {
        let k = self.kernel;
        let excess = (64 * P::WORDS).saturating_sub(round * (P::DEGREE - P::TERMS.exponents[0]));
        let mut high = [k.zero(); H];
        for i in 0..H {
            if 128 * i < excess {
                high[i] = self.vector(P::WORDS + 2 * i);
            }
        }
        self.parts[P::WORDS - 1] = k.and(self.parts[P::WORDS - 1], k.splat([u64::MAX, 0]));
        for word in P::WORDS..=2 * P::WORDS {
            self.parts[word] = k.zero();
        }
        for i in 0..H {
            for term in 0..P::TERMS.count {
                self.add_shifted(128 * i + P::SPARE + P::TERMS.exponents[term], high[i]);
            }
        }
    }
}

/// The one form of `a` that has a degree below m.
#[inline(always)]
pub fn canonical<K: Vectors, P: Polynomial, const H: usize>(
    k: K,
    a: &Element<K, H>,
) -> Element<K, H> {
    const { assert!(P::SPARE + P::TERMS.exponents[0] <= P::DEGREE) };
    let mut sum = Wide::new(k);
    for i in 0..H {
        sum.add(2 * i, a[i]);
    }
    let quotient = k.shr(sum.vector(P::WORDS - 1), P::DEGREE % 64);
    sum.add_shifted(P::DEGREE, quotient);
    for term in 0..P::TERMS.count {
        sum.add_shifted(P::TERMS.exponents[term], quotient);
    }
    sum.low::<P, H>()
}

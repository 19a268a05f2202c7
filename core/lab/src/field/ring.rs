//! Polynomials over GF(2) modulo any one of degree 2 to 576. Operands and results are reduced.

use crate::field::Uint;
use crate::field::binary::{Portable, carryless::Carryless, carryless_product};
use alloc::vec::Vec;

/// A product that is not yet reduced.
pub type Wide = [u64; 2 * Uint::WORDS];

/// The residues modulo a polynomial x^m + p(x).
pub struct Ring {
    pub modulus: Uint,
    /// m.
    pub degree: usize,
    /// The length of a residue in words.
    pub words: usize,
    /// The exponents of p(x).
    terms: Vec<usize>,
    /// Whether p(x) has few terms, all at least a word below m.
    sparse: bool,
}

/// Adds `word`·x^`position`.
#[inline(always)]
fn add_word(sum: &mut [u64], word: u64, position: usize) {
    let (index, shift) = (position / 64, position % 64);
    sum[index] ^= word << shift;
    sum[index + 1] ^= word >> 1 >> (63 - shift);
}

/// Adds `words`·x^`position`, and drops what does not fit.
#[inline]
fn add_shifted(sum: &mut [u64], words: &[u64], position: usize) {
    let (shift, mut carry) = (position % 64, 0);
    let mut targets = sum[position / 64..].iter_mut();
    for (word, target) in words.iter().zip(&mut targets) {
        *target ^= word << shift | carry;
        carry = word >> 1 >> (63 - shift);
    }
    if let Some(target) = targets.next() {
        *target ^= carry;
    }
}

/// The square of a word: a zero after each bit.
#[inline(always)]
fn spread(word: u64) -> [u64; 2] {
    Portable.clsquare([word, 0], 0)
}

impl Ring {
    pub fn new(modulus: &Uint) -> Self {
        let degree = modulus.bits_vartime() - 1;
        let terms: Vec<usize> = (0..degree).filter(|&i| modulus.window(i, 1) == 1).collect();
        Self {
            modulus: *modulus,
            degree,
            words: degree.div_ceil(64),
            sparse: terms.len() <= 32 && terms.iter().all(|term| term + 64 <= degree),
            terms,
        }
    }

    /// The residue of a polynomial that fills at most `words` words: a word at a time if the
    /// modulus is sparse, else a bit at a time.
    pub fn reduce(&self, wide: &mut Wide, words: usize) -> Uint {
        let m = self.degree;
        if self.sparse {
            for i in (m / 64..words).rev() {
                let start = m.max(64 * i);
                let high = wide[i] >> (start % 64);
                wide[i] ^= high << (start % 64);
                for term in &self.terms {
                    add_word(wide, high, start - m + term);
                }
            }
        } else {
            for bit in (m..64 * words).rev() {
                if wide[bit / 64] >> (bit % 64) & 1 == 1 {
                    add_shifted(wide, &self.modulus.0[..=m / 64], bit - m);
                }
            }
        }
        Uint(core::array::from_fn(|i| wide[i]))
    }

    /// a·b, word by word.
    pub fn mul(&self, a: &Uint, b: &Uint) -> Uint {
        let mut wide = Wide::default();
        for (i, &a) in a.0[..self.words].iter().enumerate() {
            for (j, &b) in b.0[..self.words].iter().enumerate() {
                let [low, high] = carryless_product(a, b);
                wide[i + j] ^= low;
                wide[i + j + 1] ^= high;
            }
        }
        self.reduce(&mut wide, 2 * self.words)
    }

    /// a², by spreading its bits and reducing.
    pub fn square(&self, a: &Uint) -> Uint {
        let mut wide = Wide::default();
        for (i, &word) in a.0[..self.words].iter().enumerate() {
            [wide[2 * i], wide[2 * i + 1]] = spread(word);
        }
        self.reduce(&mut wide, 2 * self.words)
    }

    /// a², reduced before it is spread (King, "An Improved Implementation of Elliptic Curves over
    /// GF(2^n) when Using Projective Point Arithmetic", section 6).
    ///
    /// With a = low + x^⌈m/2⌉·high, the square is low(x²) + x^(m mod 2)·p(x)·high(x²). Each term of
    /// p sends a shifted `high` to the even coefficients or to the odd ones, and only the few bits
    /// that overflow are left to reduce.
    pub fn square_even_odd(&self, a: &Uint) -> Uint {
        let (m, half) = (self.degree, self.degree.div_ceil(2));
        let mut parts = [[0; Uint::WORDS]; 2];
        for i in 0..half.div_ceil(64) {
            let high = a.window(half + 64 * i, 64);
            parts[0][i] ^= a.window(64 * i, (half - 64 * i).min(64));
            for term in &self.terms {
                let exponent = term + m % 2;
                add_word(&mut parts[exponent % 2], high, 64 * i + exponent / 2);
            }
        }
        let words = (m + self.terms.last().unwrap_or(&0)).div_ceil(64);
        let mut wide = Wide::default();
        for i in 0..words.div_ceil(2) {
            let (even, odd) = (spread(parts[0][i]), spread(parts[1][i]));
            [wide[2 * i], wide[2 * i + 1]] = [even[0] | odd[0] << 1, even[1] | odd[1] << 1];
        }
        self.reduce(&mut wide, words)
    }

    /// 1/a by the extended Euclidean algorithm; zero if a shares a factor with the modulus.
    pub fn invert(&self, a: &Uint) -> Uint {
        // Each row is a remainder r and a factor g with r = g·a.
        let mut rows = [[*a, Uint::ONE], [self.modulus, Uint::ZERO]];
        let [mut row, mut other] = rows.each_mut();
        let (mut bits, mut other_bits) = (a.bits_vartime(), self.degree + 1);
        while bits > 1 {
            if bits < other_bits {
                (row, other, bits, other_bits) = (other, row, other_bits, bits);
            }
            let shift = bits - other_bits;
            add_shifted(&mut row[0].0, &other[0].0[..other_bits.div_ceil(64)], shift);
            add_shifted(&mut row[1].0, &other[1].0[..self.words], shift);
            bits = row[0].bits_vartime();
        }
        if bits == 1 { row[1] } else { Uint::ZERO }
    }

    /// Ben-Or's test: x^(2^i) + x is the product of the irreducible polynomials whose degree
    /// divides i, so the modulus is irreducible if it is prime to each of them up to i = m/2.
    pub fn is_irreducible(&self) -> bool {
        let (mut power, mut product) = (Uint::from_word(2), Uint::ONE);
        for _ in 0..self.degree / 2 {
            power = self.square(&power);
            let mut factor = power;
            factor.0[0] ^= 2;
            product = self.mul(&product, &factor);
        }
        self.invert(&product) != Uint::ZERO
    }
}

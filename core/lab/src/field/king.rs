//! GF(2^163) as King had it for "An Improved Implementation of Elliptic Curves over GF(2^n) when Using
//! Projective Point Arithmetic": in six words of 32 bits, with the reduction written for its polynomial.

use super::arithmetic::Arithmetic;
use super::comb::Combs;
use crate::field::{Uint, unroll::unroll};

const DEGREE: usize = 163;
/// The bits of an element's lower half.
const HALF: usize = DEGREE.div_ceil(2);

/// The words of an element, and of its lower half.
const LENGTH: usize = 6;
const HALF_LENGTH: usize = 3;
/// The terms of a polynomial after the first.
const TERMS: usize = 4;

/// The polynomials of WTLS 3 and WTLS 5, less x^163.
pub const TAILS: [u32; 2] = [0xc9, 0x107];

/// Each byte with a zero after every bit.
static SPREAD: [u16; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte / 2] << 2 | byte as u16 & 1;
        byte += 1;
    }
    table
};

/// The square of a word.
#[inline(always)]
fn spread(word: u32) -> [u32; 2] {
    let ([a, b, c, d], table) = (word.to_le_bytes(), &SPREAD);
    let [a, b, c, d] = [table[a as usize], table[b as usize], table[c as usize], table[d as usize]];
    [u32::from(a) | u32::from(b) << 16, u32::from(c) | u32::from(d) << 16]
}

#[inline(always)]
fn words(a: &Uint) -> [u32; LENGTH] {
    let mut words = [0; LENGTH];
    unroll!(for i in 0..LENGTH {
        words[i] = (a.0[i / 2] >> (32 * (i % 2))) as u32
    });
    words
}

/// Adds `word`·x^`position`.
#[inline(always)]
fn add_word(sum: &mut [u32], word: u32, position: usize) {
    let (index, shift) = (position / 32, position % 32);
    sum[index] ^= word << shift;
    if shift > 0 {
        sum[index + 1] ^= word >> (32 - shift);
    }
}

/// The field of x^163 + `TAIL`.
pub struct King<const TAIL: u32>(pub Combs<u32, LENGTH>);

impl<const TAIL: u32> King<TAIL> {
    /// The exponents of the tail's terms.
    const EXPONENTS: [usize; TERMS] = {
        let second = TAIL & (TAIL - 1);
        let third = second & (second - 1);
        [
            0,
            second.trailing_zeros() as usize,
            third.trailing_zeros() as usize,
            TAIL.ilog2() as usize,
        ]
    };

    /// The residue of a polynomial that fills at most `WORDS` words.
    #[inline(always)]
    fn reduce<const WORDS: usize>(wide: &mut [u32]) -> Uint {
        unroll!(for done in 0..WORDS {
            let (i, start) = (WORDS - 1 - done, DEGREE.max(32 * (WORDS - 1 - done)));
            if i >= DEGREE / 32 {
                let high = wide[i] >> (start % 32);
                wide[i] ^= high << (start % 32);
                unroll!(for j in 0..TERMS {
                    add_word(wide, high, start - DEGREE + Self::EXPONENTS[j])
                });
            }
        });
        let mut residue = Uint::ZERO;
        unroll!(for i in 0..LENGTH {
            residue.0[i / 2] |= u64::from(wide[i]) << (32 * (i % 2))
        });
        residue
    }
}

impl<const TAIL: u32> Arithmetic for King<TAIL> {
    #[inline(always)]
    fn mul(&mut self, a: &Uint, b: &Uint) -> Uint {
        Self::reduce::<11>(self.0.mul([&words(a), &words(b)], DEGREE).as_flattened_mut())
    }

    #[inline(always)]
    fn square(&self, a: &Uint) -> Uint {
        let (words, mut wide) = (words(a), [[0; 2]; LENGTH]);
        unroll!(for i in 0..LENGTH {
            wide[i] = spread(words[i])
        });
        Self::reduce::<11>(wide.as_flattened_mut())
    }

    /// [`Ring::square_even_odd`](super::Ring::square_even_odd), with every shift known.
    #[inline(always)]
    fn square_even_odd(&self, a: &Uint) -> Uint {
        let (mut parts, mut wide) = ([[0; HALF_LENGTH + 1]; 2], [[0; 2]; HALF_LENGTH]);
        unroll!(for i in 0..HALF_LENGTH {
            let high = a.window(HALF + 32 * i, 32) as u32;
            parts[0][i] ^= a.window(32 * i, (HALF - 32 * i).min(32)) as u32;
            unroll!(for j in 0..TERMS {
                let exponent = Self::EXPONENTS[j] + DEGREE % 2;
                add_word(&mut parts[exponent % 2], high, 32 * i + exponent / 2);
            });
            let (even, odd) = (spread(parts[0][i]), spread(parts[1][i]));
            wide[i] = [even[0] | odd[0] << 1, even[1] | odd[1] << 1];
        });
        Self::reduce::<LENGTH>(wide.as_flattened_mut())
    }

    fn has_table(&self, factor: &Uint) -> bool {
        self.0.find(&words(factor)).is_some()
    }

    fn keep_table(&mut self, factor: &Uint, width: usize) -> bool {
        self.0.keep(&words(factor), width)
    }
}

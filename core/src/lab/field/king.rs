//! GF(2^163) as King had it for "An Improved Implementation of Elliptic Curves over GF(2^n) when Using
//! Projective Point Arithmetic": in six words of 32 bits, with the reduction written for its polynomial.

use super::comb::Combs;
use super::polynomials::Arithmetic;
use crate::field::Uint;

const DEGREE: usize = 163;
/// The bits of an element's lower half.
const HALF: usize = DEGREE.div_ceil(2);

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
    let byte = |i: usize| u32::from(SPREAD[usize::from(word.to_le_bytes()[i])]);
    [byte(0) | byte(1) << 16, byte(2) | byte(3) << 16]
}

#[inline(always)]
fn words(a: &Uint) -> [u32; 6] {
    core::array::from_fn(|i| a.window(32 * i, 32) as u32)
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
pub struct King<const TAIL: u32>(pub Combs<u32, 6>);

impl<const TAIL: u32> King<TAIL> {
    /// The exponents of the tail's four terms.
    const TERMS: [usize; 4] = {
        let second = TAIL & (TAIL - 1);
        let third = second & (second - 1);
        [
            0,
            second.trailing_zeros() as usize,
            third.trailing_zeros() as usize,
            TAIL.ilog2() as usize,
        ]
    };

    /// Reduces what word `I` has beyond the degree, if it is among the `WORDS`.
    #[inline(always)]
    fn fold<const I: usize, const WORDS: usize>(wide: &mut [u32]) {
        let start = DEGREE.max(32 * I);
        if I < WORDS {
            let high = wide[I] >> (start % 32);
            wide[I] ^= high << (start % 32);
            for term in Self::TERMS {
                add_word(wide, high, start - DEGREE + term);
            }
        }
    }

    /// The residue of a polynomial that fills at most `WORDS` words.
    #[inline(always)]
    fn reduce<const WORDS: usize>(wide: &mut [u32]) -> Uint {
        // Written out, as the compiler leaves a loop rolled, with its shifts unknown.
        Self::fold::<10, WORDS>(wide);
        Self::fold::<9, WORDS>(wide);
        Self::fold::<8, WORDS>(wide);
        Self::fold::<7, WORDS>(wide);
        Self::fold::<6, WORDS>(wide);
        Self::fold::<5, WORDS>(wide);
        let pair = |i: usize| u64::from(wide[2 * i]) | u64::from(wide[2 * i + 1]) << 32;
        Uint::from_words(&[pair(0), pair(1), pair(2)])
    }
}

impl<const TAIL: u32> Arithmetic for King<TAIL> {
    #[inline(always)]
    fn mul(&mut self, a: &Uint, b: &Uint) -> Uint {
        Self::reduce::<11>(self.0.mul([&words(a), &words(b)], DEGREE).as_flattened_mut())
    }

    #[inline(always)]
    fn square(&self, a: &Uint) -> Uint {
        let mut wide = [[0; 2]; 6];
        for (pair, word) in wide.iter_mut().zip(words(a)) {
            *pair = spread(word);
        }
        Self::reduce::<11>(wide.as_flattened_mut())
    }

    /// [`Ring::square_even_odd`](super::Ring::square_even_odd), with every shift known.
    #[inline(always)]
    fn square_even_odd(&self, a: &Uint) -> Uint {
        let mut parts = [[0; 4]; 2];
        for i in 0..3 {
            let high = a.window(HALF + 32 * i, 32) as u32;
            parts[0][i] ^= a.window(32 * i, (HALF - 32 * i).min(32)) as u32;
            for term in Self::TERMS {
                add_word(&mut parts[(term + 1) % 2], high, 32 * i + term.div_ceil(2));
            }
        }
        let interleaved = |i: usize| {
            let (even, odd) = (spread(parts[0][i]), spread(parts[1][i]));
            [even[0] | odd[0] << 1, even[1] | odd[1] << 1]
        };
        Self::reduce::<6>([interleaved(0), interleaved(1), interleaved(2)].as_flattened_mut())
    }

    fn has_table(&self, factor: &Uint) -> bool {
        self.0.find(&words(factor)).is_some()
    }

    fn keep_table(&mut self, factor: &Uint, width: usize) -> bool {
        self.0.keep(&words(factor), width)
    }
}

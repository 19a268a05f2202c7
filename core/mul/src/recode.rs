//! Scalars rewritten in signed digits.

use crate::field::{Choice, Lanes, Uint};
use alloc::{vec, vec::Vec};

/// A secret signed digit.
#[derive(Clone, Copy)]
pub struct Digit {
    /// Its absolute value.
    pub magnitude: u32,
    /// Its sign.
    pub negative: Choice,
}

impl Digit {
    /// Its place among the 2^(window − 1) multiples from 1 on.
    ///
    /// Zero gets the last, so that the addition which it discards works on a real point. The same
    /// instructions take measurably less time on zeros in AVX-512.
    #[inline(always)]
    pub fn index(self, window: usize) -> u32 {
        self.magnitude.wrapping_sub(1) & ((1 << (window - 1)) - 1)
    }

    /// Whether it is zero.
    #[inline(always)]
    pub fn is_zero(self) -> Choice {
        Choice::is_zero(self.magnitude.into())
    }

    /// Its value.
    pub fn value_vartime(self) -> i32 {
        if self.negative.declassify() { -(self.magnitude as i32) } else { self.magnitude as i32 }
    }
}

/// A secret integer, as its absolute value and its sign.
#[derive(Clone, Copy)]
pub struct Signed {
    /// Its absolute value.
    pub magnitude: Uint,
    /// Its sign.
    pub negative: Choice,
}

impl Signed {
    /// k itself.
    pub fn positive(k: &Uint) -> Self {
        Self { magnitude: *k, negative: Choice::from_bit(0) }
    }

    /// The integer that `value` is the two's complement of.
    pub fn from_twos_complement(value: &Uint) -> Self {
        let negative = value.bit(Uint::BITS - 1);
        Self { magnitude: Uint::select(negative, &Uint::ZERO.wrapping_sub(value), value), negative }
    }

    /// Whichever of k and k − n is odd, for an odd n above k.
    pub fn odd(k: &Uint, n: &Uint) -> Self {
        let negative = !k.bit(0);
        Self { magnitude: Uint::select(negative, &n.wrapping_sub(k), k), negative }
    }

    /// Booth's digit `i` in base 2^window, of magnitude at most 2^(window − 1): the window's bits
    /// read as a signed number, plus the bit below them.
    #[inline(always)]
    pub fn booth(&self, i: usize, window: usize) -> Digit {
        let bits = match i {
            0 => self.magnitude.window(0, window) << 1,
            _ => self.magnitude.window(window * i - 1, window + 1),
        };
        let negative = Choice::from_bit(bits >> window);
        let folded = (bits ^ negative.mask()) & ((1 << window) - 1);
        Digit { magnitude: (folded as u32 + 1) >> 1, negative: negative ^ self.negative }
    }

    /// The width-`window` non-adjacent form, lowest digit first and with no zeros on top. Nonzero
    /// digits are odd, below 2^(window − 1) in magnitude, and at least `window` places apart.
    pub fn wnaf_vartime(&self, window: usize) -> Vec<i16> {
        let sign = if self.negative.declassify() { -1 } else { 1 };
        let k = &self.magnitude;
        let mut digits = vec![0; k.bits_vartime() + 1];
        let (mut i, mut carry, mut length) = (0, 0u64, 0);
        loop {
            // Bits that equal the carry give zeros and pass the carry on.
            let zeros = (k.window(i, 64) ^ carry.wrapping_neg()).trailing_zeros();
            i += zeros as usize;
            if i >= digits.len() {
                digits.truncate(length);
                return digits;
            }
            if zeros < 64 {
                let odd = k.window(i, window) + carry;
                carry = odd >> (window - 1);
                digits[i] = sign * (odd as i32 - ((carry as i32) << window)) as i16;
                length = i + 1;
                i += window;
            }
        }
    }
}

/// How many Booth digits a scalar of `bits` bits has.
pub const fn booth_length(bits: usize, window: usize) -> usize {
    (bits + 1).div_ceil(window)
}

/// The most lanes that any field has.
const MAX_LANES: usize = 8;

/// `digit(lane)` for each lane of `F`.
#[inline(always)]
pub fn in_each_lane<F: Lanes>(digit: impl Fn(usize) -> Digit) -> [Digit; MAX_LANES] {
    let mut digits = [digit(0); MAX_LANES];
    for lane in 1..F::WIDTH {
        digits[lane] = digit(lane);
    }
    digits
}

/// Booth's digit `i` of the scalar in each lane of `F`.
#[inline(always)]
pub fn booth_in_lanes<F: Lanes>(scalars: &[Signed], i: usize, window: usize) -> [Digit; MAX_LANES] {
    in_each_lane::<F>(
        #[inline(always)]
        |lane| scalars[lane].booth(i, window),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Seeded, big};
    use num_bigint::BigInt;

    fn evaluate(digits: impl DoubleEndedIterator<Item = i32>, shift: usize) -> BigInt {
        digits.rev().fold(BigInt::ZERO, |high, digit| (high << shift) + digit)
    }

    #[test]
    fn digits_add_up_to_the_scalar() {
        let mut seeded = Seeded(2);
        for (bits, window) in [(7, 2), (160, 5), (256, 5), (256, 7), (521, 6), (521, 10)] {
            let mut bound = Uint::ZERO;
            bound.insert(bits, 1);
            for (i, k) in seeded.below(&bound, 200).iter().enumerate() {
                let signed = Signed { magnitude: *k, negative: Choice::from_bit(i as u64 % 2) };
                let value = BigInt::from(big(k)) * [1, -1][i % 2];
                let booth = (0..booth_length(bits, window)).map(|i| signed.booth(i, window));
                assert!(booth.clone().all(|digit| digit.magnitude <= 1 << (window - 1)));
                assert_eq!(evaluate(booth.map(Digit::value_vartime), window), value);

                let naf = signed.wnaf_vartime(window);
                assert_ne!(naf.last(), Some(&0));
                assert!(naf.iter().all(|&d| d == 0 || (d % 2 != 0 && d.abs() < 1 << (window - 1))));
                assert!(
                    naf.windows(window).all(|run| run.iter().filter(|&&d| d != 0).count() <= 1)
                );
                assert_eq!(evaluate(naf.into_iter().map(i32::from), 1), value);
            }
        }
    }
}

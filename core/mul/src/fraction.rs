//! A public scalar as a fraction of two that are half as long, which halves the doublings of a
//! signature's equation (Pornin, "Optimized Lattice Basis Reduction in Dimension 2, and Fast Schnorr
//! and EdDSA Signature Verification").
//!
//! The two come from Euclid's algorithm on m and k, stopped halfway. As in Lehmer's version, a run of
//! its steps is found from the highest bits alone, and then applied to the long numbers.

use super::recode::Signed;
use crate::field::Uint;

/// k as numerator/denominator modulo some m.
pub struct Fraction {
    /// It is denominator·k modulo m.
    pub numerator: Signed,
    /// It is odd, and has at most three quarters of m's bits.
    pub denominator: Uint,
}

/// A remainder r ≥ 0 and its cofactor t, in two's complement, with r ≡ t·k modulo m.
type Row = [Uint; 2];

impl Fraction {
    /// That of a k below m. Both its parts have about half of m's bits, unless k is close to a
    /// fraction with a small denominator. The numerator may then be as long as m.
    pub fn new_vartime(k: &Uint, m: &Uint) -> Self {
        let bits = m.bits_vartime();
        let mut rows = [[*m, Uint::ZERO], [*k, Uint::ONE]];
        // A run takes off about 30 bits.
        for _ in 0..bits.div_ceil(32) {
            let Some(matrix) = run(&rows, bits / 2) else { break };
            rows = matrix.map(|factors| combine(&rows, factors));
        }
        // The cofactors have no common divisor, so one is odd.
        let [r, t] = &rows[(rows[1][1].0[0] & 1) as usize];
        let Signed { magnitude: denominator, negative } = Signed::from_twos_complement(t);
        if 4 * denominator.bits_vartime() > 3 * bits {
            return Self { numerator: Signed::positive(k), denominator: Uint::ONE };
        }
        Self { numerator: Signed { magnitude: *r, negative }, denominator }
    }
}

/// The steps that the highest 63 bits of the remainders call for, until one has at most `goal` bits.
/// Their matrix has entries below 2^31. `None` if there is no such step.
fn run([[a, _], [b, _]]: &[Row; 2], goal: usize) -> Option<[[i64; 2]; 2]> {
    let shift = a.bits_vartime().max(b.bits_vartime()).saturating_sub(63);
    let [mut x, mut y] = [a.window(shift, 63), b.window(shift, 63)];
    let least = 1 << goal.saturating_sub(shift).clamp(32, 63);
    let [mut upper, mut lower] = [[1, 0], [0, 1]];
    if y < least {
        return None;
    }
    while y >= least {
        let quotient = (x / y) as i64;
        (x, y) = (y, x - quotient as u64 * y);
        (upper, lower) = (lower, [upper[0] - quotient * lower[0], upper[1] - quotient * lower[1]]);
    }
    Some([upper, lower])
}

/// u times one row plus v times the other, or the negative of that if its r is negative. The last
/// steps of a run may be wrong for the long numbers, but any such row keeps r ≡ t·k.
fn combine([first, second]: &[Row; 2], factors: [i64; 2]) -> Row {
    let row = [0, 1].map(|i| linear([&first[i], &second[i]], factors));
    match row[0].window(Uint::BITS - 1, 1) {
        0 => row,
        _ => row.map(|number| Uint::ZERO.wrapping_sub(&number)),
    }
}

/// u·a + v·b in two's complement, for a u and a v that are below 2^31 and not of the same sign.
fn linear([a, b]: [&Uint; 2], [u, v]: [i64; 2]) -> Uint {
    let (mut result, mut sum) = (Uint::ZERO, 0);
    for i in 0..Uint::WORDS {
        let low = u * i64::from(a.0[i] as u32) + v * i64::from(b.0[i] as u32) + (sum >> 32);
        sum = u * (a.0[i] >> 32) as i64 + v * (b.0[i] >> 32) as i64 + (low >> 32);
        result.0[i] = u64::from(low as u32) | (sum as u64) << 32;
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Seeded, big, uint};
    use num_bigint::BigUint;

    /// Checks the fraction of k, and gives the length of its longer part.
    fn length(k: &BigUint, m: &BigUint) -> u64 {
        let Fraction { numerator, denominator } = Fraction::new_vartime(&uint(k), &uint(m));
        let (c, d) = (big(&numerator.magnitude), big(&denominator));
        let signed = if numerator.negative.declassify() { m - &c % m } else { c.clone() };
        assert_eq!(&d * k % m, signed % m, "{k:x}");
        assert!(d.bit(0) && 4 * d.bits() <= 3 * m.bits() && c.bits() <= m.bits(), "{k:x}");
        c.bits().max(d.bits())
    }

    /// Multiples of 8 and of 4, as long as the numbers of points of the Edwards curves.
    fn moduli() -> [BigUint; 2] {
        [BigUint::from(3u8).pow(159) << 4, BigUint::from(7u8).pow(158) << 2]
    }

    #[test]
    fn random_scalars_get_parts_of_half_the_length() {
        for m in moduli() {
            let mut seeded = Seeded(1);
            let mut draw = || big(&Uint(core::array::from_fn(|_| seeded.word()))) % &m;
            let total: u64 = (0..500).map(|_| length(&draw(), &m)).sum();
            assert!(total < 500 * (m.bits() / 2 + 3), "{total}");
        }
    }

    #[test]
    fn scalars_with_huge_quotients_get_a_fraction_too() {
        for m in moduli() {
            for k in Seeded(2).below(&uint(&m), 100) {
                length(&big(&k), &m);
            }
            for (shift, small) in (0..m.bits()).flat_map(|i| [1u8, 2, 3, 8].map(|j| (i, j))) {
                let power = BigUint::from(1u8) << shift;
                length(&((&m / small + &power) % &m), &m);
                length(&(&m / (power + small)), &m);
            }
        }
    }
}

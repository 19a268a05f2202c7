//! Constant-time inversion by Fermat's little theorem, as in Gueron and Krasnov, "Fast Prime Field
//! Elliptic Curve Cryptography with 256 Bit Primes".
//!
//! The tuned path inverts by division steps, which take less time; the lab compares the two.

use super::power::power;
use crate::field::{Field, Uint};

/// 1/a as a^(p − 2), in the field of any prime `p`, a group order included.
pub fn invert<F: Field>(f: &F, a: &F::Element, p: &Uint) -> F::Element {
    power(f, a, &p.wrapping_sub(&Uint::from_word(2)))
}

/// 1/z² in P-256's field, by a fixed chain: all that the x of a Jacobian point needs. 255S + 12M.
pub fn p256_invert_square<F: Field>(f: &F, z: &F::Element) -> F::Element {
    let append =
        |high: &F::Element, shift, low: &F::Element| f.mul(&f.square_times(high, shift), low);
    // ones[i] has 2^i ones for its exponent.
    let mut ones = [*z; 6];
    for i in 0..5 {
        ones[i + 1] = append(&ones[i], 1 << i, &ones[i]);
    }
    let chain = [(32, 0), (128, 5), (32, 5), (16, 4), (8, 3), (4, 2), (2, 1)];
    let high = chain.iter().fold(ones[5], |high, &(shift, i)| append(&high, shift, &ones[i]));
    f.square_times(&high, 2)
}

/// 1/z in P-256's field, by the same chain. 255S + 13M.
pub fn p256_invert<F: Field>(f: &F, z: &F::Element) -> F::Element {
    f.mul(&p256_invert_square(f, z), z)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::prime::Modulus;
    use crate::testing::{Seeded, parameter};

    #[test]
    fn agrees_with_division_steps() {
        let [p, n] = ["modulus", "n"].map(|column| Modulus::new(&parameter("p256", column)));
        for a in Seeded(4).below(n.value(), 8) {
            assert_eq!(p256_invert(&p.field(), &a), p.field().invert(&a));
            assert_eq!(invert(&n.field(), &a, n.value()), n.field().invert(&a));
        }
    }
}

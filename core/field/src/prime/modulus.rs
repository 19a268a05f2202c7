//! Arithmetic modulo an odd number that is known only at run time.
//!
//! A signature needs a handful of products modulo the group order, so this one copy serves every
//! curve, and the schemes above it need not be generic.

use super::{PrimeField, divstep::Inverter};
use crate::field::uint::{add_carry, mul_add, sub_borrow};
use crate::field::{Choice, Field, Serial, Uint, invert_each, invert_each_vartime};

/// An odd modulus m of 2 to 598 bits. Operands and results are plain integers below m.
#[derive(Clone)]
pub struct Modulus {
    value: Uint,
    bits: usize,
    /// −1/m modulo 2^64.
    neg_inverse: u64,
    /// R and R² modulo m, where R is the least power of 2^64 above m.
    r: Uint,
    r_squared: Uint,
    inverter: Inverter,
}

impl Modulus {
    /// For an odd `value` of 2 to 598 bits.
    pub const fn new(value: &Uint) -> Self {
        let bits = value.bits_vartime();
        let neg_inverse = neg_inverse(value.0[0]);
        Self {
            value: *value,
            bits,
            neg_inverse,
            r: power_of_two(64 * bits.div_ceil(64), value),
            r_squared: power_of_two(128 * bits.div_ceil(64), value),
            inverter: Inverter::new(value, neg_inverse),
        }
    }

    /// m.
    pub const fn value(&self) -> &Uint {
        &self.value
    }

    /// The length of m in bits.
    pub const fn bits(&self) -> usize {
        self.bits
    }

    fn words(&self) -> usize {
        self.bits.div_ceil(64).min(Uint::WORDS)
    }

    /// Whether any integer `a` lies in [1, m − 1].
    pub fn is_unit(&self, a: &Uint) -> Choice {
        a.is_below(&self.value) & !a.is_zero()
    }

    /// a modulo m, for an `a` below 2m.
    pub fn reduce_once(&self, a: &Uint) -> Uint {
        a.reduce_once(&self.value)
    }

    /// a modulo m, for an `a` of at most `bits` bits.
    pub fn reduce(&self, a: &Uint, bits: usize) -> Uint {
        let excess = bits.saturating_sub(self.bits);
        (0..excess).rev().fold(self.reduce_once(&a.shr(excess)), |high, i| {
            let mut doubled = high.wrapping_add(&high);
            doubled.0[0] |= a.window(i, 1);
            self.reduce_once(&doubled)
        })
    }

    /// A big-endian number of any length, modulo m: Horner's rule in base R.
    pub fn reduce_bytes(&self, bytes: &[u8]) -> Uint {
        let mut digits = bytes.rchunks(8 * self.words()).rev().map(Uint::from_be_bytes);
        let reduced = |digit: &Uint| self.montgomery_mul(digit, &self.r);
        let mut value = digits.next().unwrap_or_default();
        if digits.len() == 0 {
            return reduced(&value);
        }
        for digit in digits {
            value = self.add(&self.montgomery_mul(&value, &self.r_squared), &reduced(&digit));
        }
        value
    }

    /// a + b.
    pub fn add(&self, a: &Uint, b: &Uint) -> Uint {
        self.reduce_once(&a.wrapping_add(b))
    }

    /// a − b.
    pub fn sub(&self, a: &Uint, b: &Uint) -> Uint {
        self.reduce_once(&a.wrapping_add(&self.value).wrapping_sub(b))
    }

    /// −a.
    pub fn negate(&self, a: &Uint) -> Uint {
        self.sub(&Uint::ZERO, a)
    }

    /// a·b.
    pub fn mul(&self, a: &Uint, b: &Uint) -> Uint {
        self.montgomery_mul(&self.montgomery_mul(a, b), &self.r_squared)
    }

    /// numerator/a for a prime m; zero if a is zero.
    pub fn divide(&self, numerator: &Uint, a: &Uint) -> Uint {
        self.inverter.divide(numerator, a)
    }

    /// The same for a public a.
    pub fn divide_vartime(&self, numerator: &Uint, a: &Uint) -> Uint {
        self.inverter.divide_vartime(numerator, a)
    }

    /// Replaces each value, none of which is zero, by its inverse, at one inversion for all.
    pub fn invert_each(&self, values: &mut [Uint]) {
        invert_each(&self.plain_inverses(), values);
    }

    /// The same for public values.
    pub fn invert_each_vartime(&self, values: &mut [Uint]) {
        invert_each_vartime(&self.plain_inverses(), values);
    }

    /// Read as Montgomery forms, plain values v stand for v/R, whose inverses have the forms R²/v.
    /// A numerator of 1 in place of R² leaves 1/v.
    fn plain_inverses(&self) -> AnyPrime<'_> {
        AnyPrime { modulus: self, numerator: &Uint::ONE }
    }

    /// The field of a prime m, for formulas to run on.
    pub fn field(&self) -> AnyPrime<'_> {
        AnyPrime { modulus: self, numerator: &self.r_squared }
    }

    /// a·b/R, word by word (Gueron and Krasnov's Algorithm 1). Any a below R will do.
    fn montgomery_mul(&self, a: &Uint, b: &Uint) -> Uint {
        let (words, m) = (self.words(), &self.value.0);
        let (mut t, mut top) = (Uint::ZERO, 0);
        for &factor in &b.0[..words] {
            let (low, mut carry) = mul_add(a.0[0], factor, t.0[0], 0);
            let quotient = low.wrapping_mul(self.neg_inverse);
            let (_, mut reduction_carry) = mul_add(m[0], quotient, low, 0);
            for j in 1..words {
                let sum;
                (sum, carry) = mul_add(a.0[j], factor, t.0[j], carry);
                (t.0[j - 1], reduction_carry) = mul_add(m[j], quotient, sum, reduction_carry);
            }
            (t.0[words - 1], top) = add_carry(carry, reduction_carry, top);
        }
        let (mut difference, mut borrow) = (Uint::ZERO, 0);
        for j in 0..words {
            (difference.0[j], borrow) = sub_borrow(t.0[j], m[j], borrow);
        }
        Uint::select(Choice::from_bit(borrow & !top), &t, &difference)
    }
}

/// −1/odd modulo 2^64, by Newton's iteration.
pub const fn neg_inverse(odd: u64) -> u64 {
    let (mut inverse, mut right_bits) = (odd, 3);
    while right_bits < 64 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        right_bits *= 2;
    }
    inverse.wrapping_neg()
}

/// 2^exponent modulo a public odd `modulus`.
pub const fn power_of_two(exponent: usize, modulus: &Uint) -> Uint {
    let top = modulus.bits_vartime() - 1;
    let mut reached = if exponent < top { exponent } else { top };
    let mut power = Uint::ZERO;
    power.insert(reached, 1);
    while reached < exponent {
        power = power.wrapping_add(&power);
        if let (reduced, 0) = power.borrowing_sub(modulus) {
            power = reduced;
        }
        reached += 1;
    }
    power
}

/// The field of any prime, in Montgomery form, with no use of the prime's size or shape.
#[derive(Clone, Copy)]
pub struct AnyPrime<'a> {
    modulus: &'a Modulus,
    /// What an inversion divides: R², which keeps the Montgomery form.
    numerator: &'a Uint,
}

impl Field for AnyPrime<'_> {
    type Element = Uint;
    type Mask = Choice;

    fn zero(&self) -> Uint {
        Uint::ZERO
    }

    fn one(&self) -> Uint {
        self.modulus.r
    }

    fn add(&self, a: &Uint, b: &Uint) -> Uint {
        self.modulus.add(a, b)
    }

    fn sub(&self, a: &Uint, b: &Uint) -> Uint {
        self.modulus.sub(a, b)
    }

    fn mul(&self, a: &Uint, b: &Uint) -> Uint {
        self.modulus.montgomery_mul(a, b)
    }

    fn square(&self, a: &Uint) -> Uint {
        self.mul(a, a)
    }

    fn invert(&self, a: &Uint) -> Uint {
        self.modulus.divide(self.numerator, a)
    }

    fn invert_vartime(&self, a: &Uint) -> Uint {
        self.modulus.divide_vartime(self.numerator, a)
    }

    fn is_zero(&self, a: &Uint) -> Choice {
        a.is_zero()
    }

    fn select(&self, mask: Choice, yes: &Uint, no: &Uint) -> Uint {
        Uint::select(mask, yes, no)
    }
}

impl PrimeField for AnyPrime<'_> {
    fn half(&self, a: &Uint) -> Uint {
        Uint::select(a.bit(0), &a.wrapping_add(&self.modulus.value), a).shr(1)
    }
}

impl Serial for AnyPrime<'_> {
    fn element(&self, value: &Uint) -> Uint {
        self.mul(value, &self.modulus.r_squared)
    }

    fn integer(&self, a: &Uint) -> Uint {
        self.mul(a, &Uint::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Seeded, big, curve_names, parameter};

    #[test]
    fn agrees_with_big_integers() {
        let mut seeded = Seeded(1);
        let orders = curve_names().map(|curve| parameter(curve, "n"));
        for value in orders.chain([3, 97, 65537].map(Uint::from_word)) {
            let (modulus, m) = (Modulus::new(&value), big(&value));
            let values = seeded.below(&value, 60);
            for (a, b) in values.iter().zip(values.iter().cycle().skip(3)) {
                assert_eq!(big(&modulus.add(a, b)), (big(a) + big(b)) % &m);
                assert_eq!(big(&modulus.sub(a, b)), (big(a) + &m - big(b)) % &m);
                assert_eq!(big(&modulus.mul(a, b)), big(a) * big(b) % &m);
                let quotient = big(b) * big(a).modinv(&m).unwrap_or_default() % &m;
                assert_eq!(big(&modulus.divide(b, a)), quotient);
                assert_eq!(big(&modulus.divide_vartime(b, a)), quotient);
            }
            for bits in [1, modulus.bits(), modulus.bits() + 2, 600] {
                let wide = seeded.uniform(bits);
                assert_eq!(big(&modulus.reduce(&wide, bits)), big(&wide) % &m);
            }
            for length in (0..=160).step_by(8).chain([1, 33, 67]) {
                for bytes in
                    [vec![0xff; length], (0..length).map(|_| seeded.word() as u8).collect()]
                {
                    let expected = num_bigint::BigUint::from_bytes_be(&bytes) % &m;
                    assert_eq!(big(&modulus.reduce_bytes(&bytes)), expected);
                }
            }
            let units: Vec<Uint> = values.into_iter().filter(|a| *a != Uint::ZERO).collect();
            let mut inverses = units.clone();
            modulus.invert_each(&mut inverses);
            assert!(units.iter().zip(&inverses).all(|(a, b)| modulus.mul(a, b) == Uint::ONE));
        }
    }
}

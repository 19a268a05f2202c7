//! Powers with a public exponent: Fermat's inversion and square roots.

use crate::field::{Field, Serial, Uint};

/// a^exponent by windows of four bits. The exponent is public, and `a` may be secret.
pub fn power<F: Field>(f: &F, a: &F::Element, exponent: &Uint) -> F::Element {
    let mut powers = [*a; 15];
    for i in 1..powers.len() {
        powers[i] = f.mul(&powers[i - 1], a);
    }
    let mut result = None;
    for i in (0..exponent.bits_vartime().div_ceil(4)).rev() {
        result = result.map(|high| f.square_times(&high, 4));
        if let Some(digit) = (exponent.window(4 * i, 4) as usize).checked_sub(1) {
            result = Some(result.map_or(powers[digit], |high| f.mul(&high, &powers[digit])));
        }
    }
    result.unwrap_or_else(|| f.one())
}

/// a^(2^count − 1), for a count above zero: a product for each doubling of the run of ones.
pub fn power_of_ones<F: Field>(f: &F, a: &F::Element, count: usize) -> F::Element {
    (0..count.ilog2()).rev().fold(*a, |ones, i| {
        let doubled = f.mul(&f.square_times(&ones, count >> (i + 1)), &ones);
        if count >> i & 1 == 1 { f.mul(&f.square_times(&doubled, 1), a) } else { doubled }
    })
}

/// What Tonelli and Shanks's square root needs of a prime p = 2^s·q + 1, with q odd.
#[derive(Clone)]
pub struct SquareRoots<E> {
    s: usize,
    /// (q − 1)/2.
    exponent: Uint,
    /// An element of order 2^s.
    root_of_unity: E,
}

impl<E: Copy> SquareRoots<E> {
    /// For the field `f` of the odd prime `p`.
    pub fn new(f: &impl Serial<Element = E>, p: &Uint) -> Self {
        let s = (1..Uint::BITS).find(|&i| p.window(i, 1) == 1).unwrap_or(1);
        let minus_one = f.negate(&f.one());
        // The q-th power of a non-square has order 2^s. If s = 1, that is −1.
        let (mut candidate, mut root_of_unity) = (f.one(), minus_one);
        while !f.equal(&f.square_times(&root_of_unity, s - 1), &minus_one).declassify() {
            candidate = f.add(&candidate, &f.one());
            root_of_unity = power(f, &candidate, &p.shr(s));
        }
        Self { s, exponent: p.shr(s + 1), root_of_unity }
    }

    /// One of the square roots of a public `a`, if it has any.
    pub fn root_vartime(&self, f: &impl Serial<Element = E>, a: &E) -> Option<E> {
        if f.is_zero(a).declassify() {
            return Some(*a);
        }
        // Throughout, root² = a·error, and the error's order divides 2^bound, the order of `unit`.
        let start = power(f, a, &self.exponent);
        let mut root = f.mul(a, &start);
        let mut error = f.mul(&root, &start);
        let (mut unit, mut bound, one) = (self.root_of_unity, self.s, f.one());
        loop {
            let mut squares =
                core::iter::successors(Some(error), |e| Some(f.square(e))).take(bound);
            let order = squares.position(|e| f.equal(&e, &one).declassify())?;
            if order == 0 {
                return Some(root);
            }
            let fix = f.square_times(&unit, bound - order - 1);
            (root, unit, bound) = (f.mul(&root, &fix), f.square(&fix), order);
            error = f.mul(&error, &unit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::prime::Modulus;
    use crate::testing::{Seeded, big, parameter};

    #[test]
    fn finds_the_roots_of_squares_alone() {
        let named = ["p224", "p256"].map(|curve| parameter(curve, "modulus"));
        for p in named.into_iter().chain([3, 5, 13, 97, 257].map(Uint::from_word)) {
            let modulus = Modulus::new(&p);
            let f = modulus.field();
            let roots = SquareRoots::new(&f, &p);
            for a in Seeded(3).below(&p, 30) {
                let is_square = big(&a).modpow(&(big(&p) >> 1), &big(&p)) <= 1u8.into();
                let squared =
                    roots.root_vartime(&f, &f.element(&a)).map(|r| f.integer(&f.square(&r)));
                assert_eq!(squared, is_square.then_some(a));
            }
        }
    }
}

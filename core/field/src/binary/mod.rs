//! Binary fields GF(2^m), in a polynomial basis.

pub mod carryless;
mod fixed;
pub mod kernel;
#[cfg(feature = "testing")]
pub mod laws;
mod linear;
mod polynomial;
mod portable;
mod wide;

pub use fixed::Binary;
pub use linear::Maps;
pub use polynomial::{Polynomial, Terms};
pub use portable::{Portable, carryless_product};

use super::{Factors, Field, Uint};

/// A constant of a curve, with the two values that a product is free for set apart.
#[derive(Clone, Copy, Debug)]
pub enum Constant<E> {
    /// 0.
    Zero,
    /// 1.
    One,
    /// Any element.
    General(E),
}

impl<E> Constant<E> {
    /// The constant whose public polynomial is `value`; `element` makes a general one.
    pub fn new(value: &Uint, element: impl FnOnce(&Uint) -> E) -> Self {
        match value.bits_vartime() {
            0 => Self::Zero,
            1 => Self::One,
            _ => Self::General(element(value)),
        }
    }
}

/// A field of characteristic 2. Only the degree is required: the other methods are written with
/// products and squarings, and a tuned field replaces those that it can do faster.
pub trait BinaryField: Field {
    /// The degree m.
    fn degree(&self) -> usize;

    /// c·a. Free if c is 0 or 1, else 1M.
    #[inline(always)]
    fn times(&self, c: &Constant<Self::Element>, a: &Self::Element) -> Self::Element {
        match c {
            Constant::Zero => self.zero(),
            Constant::One => *a,
            Constant::General(c) => self.mul(c, a),
        }
    }

    /// a·b and a·c, for which a kernel may prepare a once.
    #[inline(always)]
    fn mul_both(&self, a: &Self::Element, [b, c]: Factors<Self>) -> [Self::Element; 2] {
        self.mul_pair([a, b], [a, c])
    }

    /// a·b + c·d.
    #[inline(always)]
    fn sum_of_products(&self, first: Factors<Self>, second: Factors<Self>) -> Self::Element {
        let [ab, cd] = self.mul_pair(first, second);
        self.add(&ab, &cd)
    }

    /// Three elements, each squared `count` times.
    fn square_three_times(&self, three: [Self::Element; 3], count: usize) -> [Self::Element; 3] {
        three.map(|a| self.square_times(&a, count))
    }

    /// √a.
    fn sqrt(&self, a: &Self::Element) -> Self::Element {
        self.square_times(a, self.degree() - 1)
    }

    /// Whether the trace a + a² + a⁴ + … + a^(2^(m−1)) is 1, and not 0.
    fn trace(&self, a: &Self::Element) -> Self::Mask {
        let sum = (1..self.degree()).fold(*a, |sum, _| self.add(&self.square(&sum), a));
        !self.is_zero(&sum)
    }

    /// For an odd m, h = a + a⁴ + a¹⁶ + … + a^(2^(m−1)), so that h² + h = a + Tr(a).
    fn half_trace(&self, a: &Self::Element) -> Self::Element {
        half_trace_by_squaring(self, a)
    }
}

/// [`BinaryField::half_trace`] as it is defined.
fn half_trace_by_squaring<F: BinaryField>(f: &F, a: &F::Element) -> F::Element {
    (0..f.degree() / 2).fold(*a, |sum, _| f.add(&f.square_times(&sum, 2), a))
}

/// 1/a = a^(2^m − 2), and zero for zero, in m − 1 squarings and under 2·log₂(m) products (Itoh and
/// Tsujii, "A Fast Algorithm for Computing Multiplicative Inverses in GF(2^m) Using Normal Bases").
pub fn itoh_tsujii<F: BinaryField>(f: &F, a: &F::Element) -> F::Element {
    let target = f.degree() - 1;
    // power = a^(2^ones − 1), where `ones` is the bits of `target` read so far.
    let mut power = *a;
    for bit in (0..target.max(1).ilog2()).rev() {
        let ones = target >> (bit + 1);
        power = f.mul(&f.square_times(&power, ones), &power);
        if target >> bit & 1 == 1 {
            power = f.mul(&f.square_times(&power, 1), a);
        }
    }
    f.square_times(&power, 1)
}

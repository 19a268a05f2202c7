//! Sums of public multiples by interleaved non-adjacent forms (Möller, "Algorithms for
//! Multi-exponentiation").

use crate::field::Serial;
use crate::point::{AffineOf, Coordinates, PointOf};
use alloc::vec::Vec;

/// One term of a sum.
pub struct Term<'a, C: Coordinates> {
    /// Its digits, lowest first, each zero or odd.
    pub digits: Vec<i16>,
    /// The points that the digits 1, 3, 5, … stand for.
    pub multiples: &'a [AffineOf<C>],
}

/// The sum of `terms`, where `shift` multiplies a point by the base of the digits.
pub fn sum_vartime<C: Coordinates<Field: Serial>>(
    c: &C,
    terms: &[Term<C>],
    shift: impl Fn(&PointOf<C>) -> PointOf<C>,
) -> PointOf<C> {
    let length = terms
        .iter()
        .map(|term| term.digits.len())
        .max()
        .unwrap_or(0);
    let mut sum = c.infinity();
    for i in (0..length).rev() {
        sum = shift(&sum);
        for term in terms {
            if let Some(&digit) = term.digits.get(i).filter(|&&digit| digit != 0) {
                let multiple = &term.multiples[usize::from(digit.unsigned_abs() / 2)];
                sum = c.add_signed_vartime(&sum, multiple, digit < 0);
            }
        }
    }
    sum
}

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

/// The sum of `terms`, where `shift` multiplies a point by a power of the digits' base.
#[inline(always)]
pub fn sum_vartime<C: Coordinates<Field: Serial>>(
    c: &C,
    terms: &[Term<C>],
    shift: impl Fn(&PointOf<C>, usize) -> PointOf<C>,
) -> PointOf<C> {
    let length = terms.iter().map(|term| term.digits.len()).max().unwrap_or(0);
    let mut sum = c.infinity();
    // The place of the digits that were added last.
    let mut place = length.saturating_sub(1);
    for i in (0..length).rev() {
        for term in terms {
            if let Some(&digit) = term.digits.get(i).filter(|&&digit| digit != 0) {
                if place > i {
                    (sum, place) = (shift(&sum, place - i), i);
                }
                let multiple = &term.multiples[usize::from(digit.unsigned_abs() / 2)];
                sum = c.add_signed_vartime(&sum, multiple, digit < 0);
            }
        }
    }
    shift(&sum, place)
}

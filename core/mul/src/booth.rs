//! k·P by Booth's signed windows, in constant time (Gueron and Krasnov, "Fast Prime Field Elliptic
//! Curve Cryptography with 256 Bit Primes").

use super::recode::{Signed, booth_in_lanes, booth_length};
use crate::field::{Choice, Field, Lanes};
use crate::point::{AffineOf, Coordinates, Entry, PointOf};

/// One term k·P of a sum.
pub struct Term<'a, C: Coordinates> {
    /// The k of each lane.
    pub scalars: &'a [Signed],
    /// P, 2P, …, 2^(window − 1)·P.
    pub multiples: &'a [AffineOf<C>],
}

/// The sum of `terms`, whose scalars have at most `bits` bits, on one chain of doublings.
///
/// Only the additions of the last window are complete. Before it, a single term with k < n has
/// reached m·P, where m is a multiple of 2^window no larger than n/2^window + 2^window. So m ≡ ±d
/// for a digit d only if both are zero, given n > 2^(window + 2). Several terms need the same of
/// the relations between their points: none has coefficients as small as the scalars' prefixes.
pub fn multiply<C: Coordinates<Field: Lanes>>(
    c: &C,
    terms: &[Term<C>],
    bits: usize,
    window: usize,
) -> PointOf<C> {
    let f = c.field();
    f.enter(
        #[inline(always)]
        || {
            // While it is empty, the sum holds some real point: see `Digit::index`.
            let mut sum = c.infinity();
            let mut empty = f.mask(|_| Choice::from_bit(1));
            for i in (0..booth_length(bits, window)).rev() {
                for term in terms {
                    let digits = booth_in_lanes::<C::Field>(term.scalars, i, window);
                    let multiple =
                        Entry::lookup(f, term.multiples, |lane| digits[lane].index(window));
                    let multiple = c.negate_if(f.mask(|lane| digits[lane].negative), &multiple);
                    let lifted = c.lift(&multiple);
                    let added = match i {
                        0 => c.add(&sum, &lifted),
                        _ => c.add_affine_distinct(&sum, &multiple),
                    };
                    let zero = f.mask(|lane| digits[lane].is_zero());
                    sum = c.select(empty, &lifted, &c.select(zero, &sum, &added));
                    empty = empty & zero;
                }
                if i > 0 {
                    sum = c.double_times(&sum, window);
                }
            }
            c.select(empty, &c.infinity(), &sum)
        },
    )
}

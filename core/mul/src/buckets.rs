//! Long sums of public multiples, by Pippenger's buckets (Bernstein, Doumen, Lange and Oosterwijk,
//! "Faster Batch Forgery Identification", section 4), on Booth's signed digits.

use super::recode::{Signed, booth_length};
use crate::field::Serial;
use crate::point::{AffineOf, Coordinates, PointOf};
use alloc::vec;

/// From this many terms on, buckets are quicker than a table for each point.
pub const FEWEST_TERMS: usize = 160;

/// Σ k·P, for scalars of at most `bits` bits.
///
/// In each window a point is added to the bucket of its digit. Running sums then count bucket j
/// j times, at two additions a bucket.
pub fn sum_vartime<C: Coordinates<Field: Serial>>(
    c: &C,
    terms: &[(Signed, AffineOf<C>)],
    bits: usize,
) -> PointOf<C> {
    let window = best_window(terms.len(), bits);
    let mut buckets = vec![None; 1 << (window - 1)];
    let mut sum = c.infinity();
    for i in (0..booth_length(bits, window)).rev() {
        for (k, point) in terms {
            let digit = k.booth(i, window);
            if digit.magnitude != 0 {
                let bucket = &mut buckets[digit.index(window) as usize];
                *bucket = Some(match bucket {
                    Some(held) => c.add_signed_vartime(held, point, digit.negative.declassify()),
                    None => c.lift(&c.negate_if(digit.negative, point)),
                });
            }
        }
        sum = c.double_times(&sum, window);
        let mut running = None;
        for bucket in buckets.iter_mut().rev() {
            if let Some(held) = bucket.take() {
                running = Some(running.map_or(held, |above| c.add_vartime(&above, &held)));
            }
            if let Some(running) = &running {
                sum = c.add_vartime(&sum, running);
            }
        }
    }
    sum
}

/// The window with the fewest products. A bucket's two additions cost about three of a term's, and
/// its first term is free.
fn best_window(terms: usize, bits: usize) -> usize {
    let cost = |window: usize| booth_length(bits, window) * (terms + (1 << window));
    (3..14).fold(2, |best, window| if cost(window) < cost(best) { window } else { best })
}

//! Tables of the small multiples of a point.

use crate::point::{AffineOf, Coordinates, PointOf};
use alloc::vec::Vec;

/// Appends P, 2P, …, `count`·P to `points`, in constant time. `count` is below the group's order.
pub fn extend_consecutive<C: Coordinates>(
    points: &mut Vec<PointOf<C>>,
    c: &C,
    base: &AffineOf<C>,
    count: usize,
) {
    let start = points.len();
    points.reserve(count);
    points.push(c.lift(base));
    for j in 2..=count {
        points.push(match j % 2 {
            0 => c.double(&points[start + j / 2 - 1]),
            _ => c.add_affine_distinct(&points[start + j - 2], base),
        });
    }
}

/// P, 3P, 5P, …: what the digits of a width-`window` NAF name. 2^(window − 1) is below the order.
pub fn odd_vartime<C: Coordinates>(c: &C, base: &PointOf<C>, window: usize) -> Vec<AffineOf<C>> {
    let count = 1 << (window - 2);
    let mut points = Vec::with_capacity(count);
    points.push(*base);
    let twice = c.double(base);
    for j in 1..count {
        points.push(c.add_distinct(&points[j - 1], &twice));
    }
    c.normalize_vartime(&points)
}

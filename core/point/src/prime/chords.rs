//! Many additions in affine coordinates, which share one inversion by Montgomery's trick.

use crate::field::prime::PrimeField;
use crate::point::Affine;
use alloc::vec::Vec;

/// Replaces each Q of `terms` by P + Q, where P is the point of `sums` at the same index and its x is
/// not Q's. They are even in number, and go two at a time. 5M + 1S each, in constant time.
pub fn add_each<F: PrimeField>(
    f: &F,
    sums: &[Affine<F::Element>],
    terms: &mut [Affine<F::Element>],
) {
    let difference =
        |terms: &[Affine<_>], i: usize, j: usize| f.sub_loose(&terms[i][j], &sums[i][j]);
    // Each starts as its rise times all the runs before it.
    let mut slopes = Vec::with_capacity(sums.len());
    f.enter(
        #[inline(always)]
        || {
            let mut runs = f.one();
            for i in 0..sums.len() {
                let [slope, more] = f
                    .mul_pair([&runs, &difference(terms, i, 1)], [&runs, &difference(terms, i, 0)]);
                slopes.push(slope);
                runs = more;
            }
            let mut inverse = f.invert(&runs);
            for (i, slope) in slopes.iter_mut().enumerate().rev() {
                [*slope, inverse] =
                    f.mul_pair([&inverse, slope], [&inverse, &difference(terms, i, 0)]);
            }
            let twos = sums.as_chunks().0.iter().zip(terms.as_chunks_mut().0);
            for (([p, q], [r, s]), [first, second]) in twos.zip(slopes.as_chunks().0) {
                let squares = f.square_pair(first, second);
                r[0] = f.sub(&squares[0], &f.add_loose(&p[0], &r[0]));
                s[0] = f.sub(&squares[1], &f.add_loose(&q[0], &s[0]));
                let (left, right) = (f.sub_loose(&p[0], &r[0]), f.sub_loose(&q[0], &s[0]));
                let rises = f.mul_pair([first, &left], [second, &right]);
                (r[1], s[1]) = (f.sub(&rises[0], &p[1]), f.sub(&rises[1], &q[1]));
            }
        },
    );
}

//! Points of Bv² = u³ + Au² + u without their v: (U : Z) stands for both points with u = U/Z, and
//! (1 : 0) for infinity (Montgomery, "Speeding the Pollard and Elliptic Curve Methods of
//! Factorization"). No formula needs B, so they serve the curve's twist too.

use crate::field::prime::{PrimeField, Small};

/// R + S, after 2S where `turns` is true and 2R elsewhere, if R − S has this `u`. `a24` is (A + 2)/4.
/// 5M + 4S, and the product with `a24`.
#[inline(always)]
pub fn step<F: PrimeField>(
    f: &F,
    a24: &Small<F::Element>,
    u: &F::Element,
    [[u2, z2], [u3, z3]]: &[[F::Element; 2]; 2],
    turns: F::Mask,
) -> [[F::Element; 2]; 2] {
    let (a, b) = (f.add_loose(u2, z2), f.sub_loose(u2, z2));
    let (c, d) = (f.add_loose(u3, z3), f.sub_loose(u3, z3));
    // The sum is the same in either order, so only the point to double is chosen.
    let [aa, bb] = f.square_pair(&f.select(turns, &c, &a), &f.select(turns, &d, &b));
    let [da, cb] = f.mul_pair([&d, &a], [&c, &b]);
    let e = f.sub_loose(&aa, &bb);
    let [u2, s] = f.mul_and_add_multiple([&aa, &bb], &bb, a24, &e);
    let [w, u3] = f.square_pair(&f.sub_loose(&da, &cb), &f.add_loose(&da, &cb));
    let [z2, z3] = f.mul_pair([&e, &s], [u, &w]);
    [[u2, z2], [u3, z3]]
}

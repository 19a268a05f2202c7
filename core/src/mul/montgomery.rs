//! The ladder on v² = u³ + Au² + u, which needs no v (Montgomery, "Speeding the Pollard and Elliptic
//! Curve Methods of Factorization").

use crate::field::prime::{PrimeField, Small};
use crate::field::{Lanes, Uint};

/// The U and Z of k·P in each lane, in constant time, where P has this `u` on the curve or on its
/// twist. Each k is even and has at most `bits` bits, and `a24` is (A + 2)/4. 5M + 4S for each bit.
#[inline(never)]
pub fn ladder<F: PrimeField + Lanes>(
    f: &F,
    a24: &Small<F::Element>,
    scalars: &[Uint],
    bits: usize,
    u: &F::Element,
) -> [F::Element; 2] {
    f.enter(
        #[inline(always)]
        || {
            // The last double, and the last sum. They differ by P.
            let ([mut u2, mut z2], [mut u3, mut z3]) = ([f.one(), f.zero()], [*u, f.one()]);
            for i in (0..bits).rev() {
                let (a, b) = (f.add_loose(&u2, &z2), f.sub_loose(&u2, &z2));
                let (c, d) = (f.add_loose(&u3, &z3), f.sub_loose(&u3, &z3));
                // The sum is the same in either order, so only the point to double is chosen.
                let turns = f.mask(|lane| scalars[lane].bit(i) ^ scalars[lane].bit(i + 1));
                let [aa, bb] = f.square_pair(&f.select(turns, &c, &a), &f.select(turns, &d, &b));
                let [da, cb] = f.mul_pair([&d, &a], [&c, &b]);
                let (e, w, s);
                e = f.sub_loose(&aa, &bb);
                [u2, s] = f.mul_and_add_multiple([&aa, &bb], &bb, a24, &e);
                [w, u3] = f.square_pair(&f.sub_loose(&da, &cb), &f.add_loose(&da, &cb));
                [z2, z3] = f.mul_pair([&e, &s], [u, &w]);
            }
            [u2, z2]
        },
    )
}

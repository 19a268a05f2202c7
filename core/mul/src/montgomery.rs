//! The ladder on v² = u³ + Au² + u, which needs no v (Montgomery, "Speeding the Pollard and Elliptic
//! Curve Methods of Factorization").

use crate::field::prime::{PrimeField, Small};
use crate::field::{Lanes, Uint};
use crate::point::montgomery::step;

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
            let mut rungs = [[f.one(), f.zero()], [*u, f.one()]];
            for i in (0..bits).rev() {
                let turns = f.mask(|lane| scalars[lane].bit(i) ^ scalars[lane].bit(i + 1));
                rungs = step(f, a24, u, &rungs, turns);
            }
            rungs[0]
        },
    )
}

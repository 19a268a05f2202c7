//! k·P in constant time by Montgomery's ladder, on the x-coordinates of a binary curve.

use crate::field::{Lanes, Uint, binary::BinaryField};
use crate::point::binary::ladder::{Ladder, Rungs, XOnly};
use alloc::vec::Vec;

/// [kP, (k + 1)P] for the secret k < n of each lane, where P has order n and the given x, and
/// `root` is √b. Both rungs start out scaled by `beta` ≠ 0, which is where a caller can randomise.
///
/// The ladder climbs k + n or k + 2n, whichever is one bit longer than n, so no scalar lingers at
/// infinity for its leading zeros. The formulas have no exceptional cases.
pub fn multiply<F: BinaryField + Lanes>(
    c: &Ladder<F>,
    root: &F::Element,
    scalars: &[Uint],
    n: &Uint,
    [x, beta]: [&F::Element; 2],
) -> Rungs<F::Element> {
    let (f, bits) = (&c.field, n.bits_vartime());
    let lengthen = |k: &Uint| {
        let sum = k.wrapping_add(n);
        Uint::select(sum.bit(bits), &sum, &sum.wrapping_add(n))
    };
    // Bit i says whether the rungs change places after the step for bit i: the one to double is first.
    let swaps: Vec<_> = (scalars.iter().map(lengthen))
        .map(|k| {
            let doubled = k.wrapping_add(&k);
            Uint(core::array::from_fn(|i| k.0[i] ^ doubled.0[i]))
        })
        .collect();
    let mut rungs = [XOnly { x: f.mul(x, beta), z: *beta }, XOnly { x: *beta, z: f.zero() }];
    f.enter(
        #[inline(always)]
        || {
            for i in (0..=bits).rev() {
                let [r, s] = c.step_with_root(root, x, &rungs);
                let swap = f.mask(|lane| swaps[lane].bit(i));
                rungs = [
                    XOnly { x: f.select(swap, &s.x, &r.x), z: f.select(swap, &s.z, &r.z) },
                    XOnly { x: f.select(swap, &r.x, &s.x), z: f.select(swap, &r.z, &s.z) },
                ];
            }
        },
    );
    rungs
}

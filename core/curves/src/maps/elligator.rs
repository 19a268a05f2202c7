//! Elligator 2 on a Montgomery curve, and the way from there to its Edwards curve: RFC 9380,
//! sections 6.7.1 and 6.8.2, with the maps of RFC 7748, section 4.

use super::{Ground, Map, Root, Suite, around_roots, with_parity};
use crate::curves::{Params, montgomery};
use crate::field::{Choice, Serial};
use crate::point::twisted::{Extended, Fractions};
use alloc::vec::Vec;

/// The map to a twisted Edwards curve.
pub struct Elligator<F: Serial> {
    suite: &'static Suite,
    ground: Ground<F>,
    /// The Montgomery curve's A.
    a: F::Element,
    /// The even root of (A + 2)/a, unless the two curves are isogenous.
    scale: Option<F::Element>,
}

impl<F: Serial> Elligator<F> {
    /// With the suite's `z`.
    pub fn new(field: F, params: &Params, suite: &'static Suite, z: i8) -> Self {
        let ground = Ground::new(field, &params.modulus, z);
        let (f, a) = (&ground.field, montgomery::coefficient(&ground.field, params));
        let scale = (!montgomery::is_isogenous(params)).then(|| {
            let above = f.add(&a, &f.add(&f.one(), &f.one()));
            let (_, root) = ground.roots.sqrt_ratio(f, &above, &f.element(&params.a));
            with_parity(f, &root, Choice::from_bit(0))
        });
        Self { suite, ground, a, scale }
    }

    /// The Edwards point for (n/d, v). A denominator is zero where there is none.
    fn to_edwards(&self, [n, d, v]: &[F::Element; 3]) -> Fractions<F::Element> {
        let f = &self.ground.field;
        match &self.scale {
            Some(scale) => {
                Fractions { x: [f.mul(scale, n), f.mul(d, v)], y: [f.sub(n, d), f.add(n, d)] }
            }
            None => montgomery::dual_isogeny(f, [n, d, v]),
        }
    }
}

impl<F: Serial> Map<Extended<F::Element>> for Elligator<F> {
    fn suite(&self) -> &'static Suite {
        self.suite
    }

    /// With t = Zr², one of u₁ = −A/(1 + t) and t·u₁ is on the curve, since the cubic at the second
    /// is t times that at the first. An r with t = −1 counts as zero.
    fn points(&self, uniform: &[u8]) -> Vec<Extended<F::Element>> {
        let Ground { field: f, roots, z, .. } = &self.ground;
        let (zero, one, n) = (f.zero(), f.one(), f.negate(&self.a));
        let start = |bytes: &[u8]| {
            let r = self.ground.element(bytes);
            let t = f.mul(z, &f.square(&r));
            let is_pole = f.is_zero(&f.add(&t, &one));
            let [r, t] = [r, t].map(|value| f.select(is_pole, &zero, &value));
            // At u = n/d, u³ + Au² + u = n·(d² − n²t)/d³, as A = −n.
            let d = f.add(&t, &one);
            let dd = f.square(&d);
            ([f.mul(&n, &f.sub(&dd, &f.mul(&f.square(&n), &t))), f.mul(&dd, &d)], [r, t, d])
        };
        let finish = |[r, t, d]: [F::Element; 3], root: Root<F::Element>| {
            let v = with_parity(f, &self.ground.corrected(&root, &r), root.0);
            let p = self.to_edwards(&[f.select(root.0, &n, &f.mul(&t, &n)), d, v]).extended(f);
            let (is_missing, identity) = (f.is_zero(&p[2]), [zero, one, one, zero]);
            core::array::from_fn(|i| f.select(is_missing, &identity[i], &p[i]))
        };
        around_roots((f, roots), (uniform, self.suite.length), start, finish)
    }
}

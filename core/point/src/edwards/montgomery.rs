//! The Montgomery curve Bv² = u³ + Au² + u that an Edwards curve is equivalent to, by
//! u = (1 + y)/(1 − y) and v = u/x (Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards
//! Curves"). [`montgomery`](crate::point::montgomery) has its ladder.

use crate::field::{Serial, prime::Small};
use crate::point::{Affine, Projective};

/// That curve.
pub struct Montgomery<F: Serial> {
    /// The field.
    pub field: F,
    /// (A + 2)/4.
    pub a24: Small<F::Element>,
    /// B.
    pub b: F::Element,
}

impl<F: Serial> Montgomery<F> {
    /// (A + 2)/4 = a/(a − d) and B = 4/(a − d), from the Edwards curve's a and d.
    pub fn coefficients(f: &F, a: &F::Element, d: &F::Element) -> [F::Element; 2] {
        let inverse = f.invert(&f.sub(a, d));
        let twice = f.add(&inverse, &inverse);
        [f.mul(a, &inverse), f.add(&twice, &twice)]
    }

    /// The u and v of an Edwards point whose X is not zero. I + 5M.
    pub fn image(&self, p: &Projective<F::Element>) -> Affine<F::Element> {
        let f = &self.field;
        let v_over_z = f.mul(&f.add(&p.z, &p.y), &f.invert(&f.mul(&f.sub(&p.z, &p.y), &p.x)));
        [f.mul(&v_over_z, &p.x), f.mul(&v_over_z, &p.z)]
    }

    /// R as an Edwards point, from the U and Z of R and of R + P, and P = (u, v) (Okeya and Sakurai,
    /// "Efficient Elliptic Curve Cryptosystems from a Scalar Multiplication Algorithm with Recovery
    /// of the y-Coordinate on a Montgomery-Form Elliptic Curve"). 14M + 1S.
    pub fn recover(
        &self,
        [u, v]: &Affine<F::Element>,
        [[u1, z1], [u2, z2]]: &[[F::Element; 2]; 2],
    ) -> Projective<F::Element> {
        let f = &self.field;
        let (twice, vanishes) = (|a: &F::Element| f.add(a, a), |a| f.is_zero(a).declassify());
        // The Edwards x is R's u/v, and its y is (u − 1)/(u + 1).
        let [x, x_below] = if vanishes(z1) || vanishes(u1) {
            [f.zero(), f.one()]
        } else if vanishes(z2) {
            [f.negate(u), *v]
        } else {
            let two_a = twice(&twice(&f.sub(&twice(&self.a24.element), &f.one())));
            let (uz, az) = (f.mul(u, z1), f.mul(&two_a, z1));
            let product = f.mul(&f.add(&f.mul(u, u1), z1), &f.add(&f.add(u1, &uz), &az));
            let rise = f.mul(&f.sub(&product, &f.mul(&az, z1)), z2);
            let x = f.mul(&f.mul(&twice(&f.mul(&self.b, v)), &f.mul(z1, z2)), u1);
            [x, f.sub(&rise, &f.mul(&f.square(&f.sub(u1, &uz)), u2))]
        };
        super::join(f, &super::Fractions { x: [x, x_below], y: [f.sub(u1, z1), f.add(u1, z1)] })
    }
}

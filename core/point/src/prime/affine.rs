//! Affine coordinates: (x, y) itself, at one inversion for each operation.

use super::curve::Curve;
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Raw, System, Weights, vertical};

/// A prime curve in affine coordinates.
pub struct Affine<F: PrimeField>(pub Curve<F>);

impl<F: PrimeField + Serial> Affine<F> {
    /// P plus the point at `x2` on the line through P with the slope rise/run. I + 2M + 1S.
    fn along(
        &self,
        p: &Raw<F::Element>,
        x2: &F::Element,
        [rise, run]: [F::Element; 2],
    ) -> Raw<F::Element> {
        let f = self.field();
        if f.is_zero(&run).declassify() {
            return vertical(f, rise);
        }
        let slope = f.mul(&rise, &f.invert_vartime(&run));
        let x = f.sub(&f.square(&slope), &f.add(&p.x, x2));
        self.unit(&[x, f.sub(&f.mul(&slope, &f.sub(&p.x, &x)), &p.y)])
    }

    /// 3x² + a and 2y. 1S.
    fn tangent(&self, p: &Raw<F::Element>) -> [F::Element; 2] {
        let f = self.field();
        let rise = f.add(&self.0.thrice(&f.square(&p.x)), &self.0.a);
        [rise, f.add(&p.y, &p.y)]
    }
}

impl<F: PrimeField + Serial> System<F> for Affine<F> {
    fn field(&self) -> &F {
        self.0.field()
    }

    fn weights(&self) -> Weights {
        Weights::Affine
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// I + 2M + 2S.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.along(p, &p.x, self.tangent(p))
    }

    /// I + 2M + 1S.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        self.along(p, &q.x, [f.sub(&q.y, &p.y), f.sub(&q.x, &p.x)])
    }

    /// I + 7M + 4S (Ciet, Joye, Lauter and Montgomery's formula).
    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        let f = self.field();
        if f.is_zero(&p.y).declassify() {
            return Some(*p);
        }
        let [m, y2] = self.tangent(p);
        let u = f.square(&y2);
        let e = f.sub(&self.0.thrice(&f.mul(&p.x, &u)), &f.square(&m));
        if f.is_zero(&e).declassify() {
            return Some(vertical(f, p.y));
        }
        let i = f.invert_vartime(&f.mul(&y2, &e));
        let l = f.mul(&f.mul(&e, &i), &m);
        let r = f.sub(&f.mul(&f.square(&u), &i), &l);
        let x = f.add(&f.mul(&f.sub(&r, &l), &f.add(&r, &l)), &p.x);
        Some(self.unit(&[x, f.sub(&f.mul(&f.sub(&p.x, &x), &r), &p.y)]))
    }
}

//! Projective coordinates: (X : Y : Z) is the point (X/Z, Y/Z).

use super::{Curve, join};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Raw, System, Weights};

/// An Edwards curve in projective coordinates.
pub struct Projective<F: PrimeField>(pub Curve<F>);

impl<F: PrimeField + Serial> Projective<F> {
    /// P + Q, given Z₁Z₂. 10M + 1S.
    fn sum(&self, points: [&Raw<F::Element>; 2], z: &F::Element) -> Raw<F::Element> {
        let f = self.field();
        let fractions = self.0.sum(points, |xx, yy| [f.mul(xx, yy), f.square(z)]);
        let p = join(f, &fractions);
        Raw::new(f.mul(z, &p.x), f.mul(z, &p.y), p.z)
    }
}

impl<F: PrimeField + Serial> System<F> for Projective<F> {
    fn field(&self) -> &F {
        &self.0.0.field
    }

    fn weights(&self) -> Weights {
        Weights::Equal
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// 3M + 4S.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        join(f, &self.0.doubled(p, &f.square(&p.z))).into()
    }

    /// 11M + 1S, the product with d included.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], &self.field().mul(&p.z, &q.z))
    }

    /// 10M + 1S.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], &p.z)
    }

    /// 9M + 4S.
    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        let f = self.field();
        let t = join(f, &self.0.tripled(p, Some(&f.square(&p.z))));
        Some(Raw::new(t.x, t.y, f.mul(&p.z, &t.z)))
    }
}

//! Affine coordinates: (x, y) itself, at one inversion for each operation.

use super::{Curve, Fractions, join};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Raw, System, Weights};

/// An Edwards curve in affine coordinates.
pub struct Affine<F: PrimeField>(pub Curve<F>);

impl<F: PrimeField + Serial> Affine<F> {
    /// I + 5M.
    fn finish(&self, fractions: &Fractions<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let p = join(f, fractions);
        self.unit(&Weights::Equal.scale(f, &p, &f.invert_vartime(&p.z)))
    }
}

impl<F: PrimeField + Serial> System<F> for Affine<F> {
    fn field(&self) -> &F {
        &self.0.0.field
    }

    fn weights(&self) -> Weights {
        Weights::Affine
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// I + 5M + 3S.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.finish(&self.0.doubled(p, &self.field().one()))
    }

    /// I + 10M.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        self.finish(&self.0.sum([p, q], |xx, yy| [f.mul(xx, yy), f.one()]))
    }

    /// I + 8M + 3S.
    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        Some(self.finish(&self.0.tripled(p, None)))
    }
}

//! Affine coordinates: (x, y) itself, at one inversion for each operation.

use super::curve::Curve;
use crate::field::Serial;
use crate::field::binary::{BinaryField, Constant};
use crate::point::system::{Raw, System, Weights, vertical};

/// A binary curve in affine coordinates.
pub struct Affine<F: BinaryField>(pub Curve<F>);

impl<F: BinaryField + Serial> Affine<F> {
    /// P plus the point at x + `run` on the line through P with the given slope. 1M + 1S.
    fn along(&self, p: &Raw<F::Element>, run: &F::Element, slope: &F::Element) -> Raw<F::Element> {
        let f = self.field();
        let a = match self.0.a {
            Constant::Zero => f.zero(),
            Constant::One => f.one(),
            Constant::General(a) => a,
        };
        let x = f.add(&f.add(&f.square(slope), slope), &f.add(run, &a));
        let y = f.add(&f.mul(slope, &f.add(&p.x, &x)), &f.add(&x, &p.y));
        self.unit(&[x, y])
    }
}

impl<F: BinaryField + Serial> System<F> for Affine<F> {
    fn field(&self) -> &F {
        &self.0.field
    }

    fn weights(&self) -> Weights {
        Weights::Affine
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate_level(p)
    }

    /// I + 2M + 1S.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        if f.is_zero(&p.x).declassify() {
            return vertical(f, p.y);
        }
        let slope = f.add(&p.x, &f.mul(&p.y, &f.invert_vartime(&p.x)));
        self.along(p, &f.zero(), &slope)
    }

    /// I + 2M + 1S.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let (rise, run) = (f.add(&p.y, &q.y), f.add(&p.x, &q.x));
        if f.is_zero(&run).declassify() {
            return vertical(f, rise);
        }
        self.along(p, &run, &f.mul(&rise, &f.invert_vartime(&run)))
    }
}

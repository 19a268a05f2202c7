//! Extended coordinates: a projective point that also keeps T = XY/Z. The formulas that add and
//! double are the tuned path's, in [`twisted`](crate::point::twisted).

use super::{Curve, Fractions};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Affine, Projective};

/// An Edwards curve in extended coordinates.
pub struct Extended<F: PrimeField>(pub Curve<F>);

impl<F: PrimeField + Serial> Extended<F> {
    /// 4M.
    fn finish(&self, fractions: &Fractions<F::Element>) -> Raw<F::Element> {
        let [x, y, z, t] = fractions.extended(self.field());
        Raw { extra: Extra::T(t), ..Raw::new(x, y, z) }
    }

    /// P + Q, given Z₁Z₂. 9M, or 8M for a = −1.
    fn sum(&self, points: [&Raw<F::Element>; 2], z: F::Element) -> Raw<F::Element> {
        let (c, f) = (&self.0.0, self.field());
        let [p, q] = &points.map(|p| match p.extra {
            Extra::T(t) => [p.x, p.y, p.z, t],
            _ => [p.x, p.y, p.z, f.zero()],
        });
        let [plus, minus, t, _] = &c.addend(q);
        self.finish(&c.added(p, [plus, minus], [&f.mul(&p[3], t), &f.add(&z, &z)]))
    }
}

impl<F: PrimeField + Serial> System<F> for Extended<F> {
    fn field(&self) -> &F {
        &self.0.0.field
    }

    fn weights(&self) -> Weights {
        Weights::Equal
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// 4M + 4S.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.finish(&self.0.doubled(p, &self.field().square(&p.z)))
    }

    /// 10M, or 9M for a = −1, the product with d included.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], self.field().mul(&p.z, &q.z))
    }

    /// 1M less.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], p.z)
    }

    /// 11M + 4S.
    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        let f = self.field();
        let mut t = self.0.tripled(p, Some(&f.square(&p.z)));
        [t.x[1], t.y[1]] = [f.mul(&p.z, &t.x[1]), f.mul(&p.z, &t.y[1])];
        Some(self.finish(&t))
    }

    /// (XZ : YZ : Z²) with T = XY. 3M + 1S.
    fn complete(&self, Projective { x, y, z }: Projective<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        Raw {
            extra: Extra::T(f.mul(&x, &y)),
            ..Raw::new(f.mul(&x, &z), f.mul(&y, &z), f.square(&z))
        }
    }

    /// 1M.
    fn unit(&self, &[x, y]: &Affine<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        Raw { extra: Extra::T(f.mul(&x, &y)), ..Raw::new(x, y, f.one()) }
    }

    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.complete(p.xyz)
    }
}

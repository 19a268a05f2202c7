//! Extended coordinates: a projective point that also keeps T = XY/Z, which an addition needs
//! (Hışıl, Wong, Carter and Dawson, "Twisted Edwards Curves Revisited").

use super::{A, Curve, Fractions};
use crate::field::Serial;
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Affine, Projective};

/// An Edwards curve in extended coordinates.
pub struct Extended<F: Serial>(pub Curve<F>);

impl<F: Serial> Extended<F> {
    /// 4M.
    fn finish(&self, fractions: &Fractions<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        Raw { xyz: fractions.join(f), extra: Extra::T(f.mul(&fractions.x[0], &fractions.y[0])) }
    }

    /// P + Q, given Z₁Z₂. 9M, or 8M for a = −1.
    fn sum(&self, points: [&Raw<F::Element>; 2], z: F::Element) -> Raw<F::Element> {
        let f = self.field();
        let [t1, t2] = points.map(|p| match p.extra {
            Extra::T(t) => t,
            _ => f.zero(),
        });
        let ratio = [f.mul(&t1, &t2), z];
        let A::MinusOne = self.0.a else {
            return self.finish(&self.0.sum(points, |_, _| ratio));
        };
        // Two products give twice both numerators.
        let [p, q] = points;
        let plus = f.mul(&f.add(&p.y, &p.x), &f.add(&q.y, &q.x));
        let minus = f.mul(&f.sub(&p.y, &p.x), &f.sub(&q.y, &q.x));
        let numerators = [f.sub(&plus, &minus), f.add(&plus, &minus)];
        self.finish(&self.0.over(numerators, ratio.map(|part| f.add(&part, &part))))
    }
}

impl<F: Serial> System<F> for Extended<F> {
    fn field(&self) -> &F {
        &self.0.field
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

//! Projective coordinates: (X : Y : Z) is the point (X/Z, Y/Z).
//!
//! The formulas are those of Cohen, Miyaji and Ono, "Efficient Elliptic Curve Exponentiation Using
//! Mixed Coordinates".

use super::curve::Curve;
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Extra, Raw, System, Weights};

/// A prime curve in projective coordinates.
pub struct Projective<F: PrimeField>(pub Curve<F>);

impl<F: PrimeField + Serial> Projective<F> {
    /// P + Q, from P scaled by Q's Z and from P's own Z. 9M + 2S.
    fn chord(
        &self,
        [x1, y1, z]: [&F::Element; 3],
        z1: &F::Element,
        q: &Raw<F::Element>,
    ) -> Raw<F::Element> {
        let f = self.field();
        let (u, v) = (f.sub(&f.mul(&q.y, z1), y1), f.sub(&f.mul(&q.x, z1), x1));
        let vv = f.square(&v);
        let (vvv, r) = (f.mul(&vv, &v), f.mul(&vv, x1));
        let a = f.sub(&f.sub(&f.mul(&f.square(&u), z), &vvv), &f.add(&r, &r));
        let y = f.sub(&f.mul(&u, &f.sub(&r, &a)), &f.mul(&vvv, y1));
        Raw::new(f.mul(&v, &a), y, f.mul(&vvv, z))
    }
}

impl<F: PrimeField + Serial> System<F> for Projective<F> {
    fn field(&self) -> &F {
        self.0.field()
    }

    fn weights(&self) -> Weights {
        Weights::Equal
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// 7M + 5S, or 7M + 3S for a = −3.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let (curve, f) = (&self.0, self.field());
        let w = curve.slope(&p.x, &p.z);
        let s = curve.shifted(&f.mul(&p.y, &p.z), 1);
        let r = f.mul(&p.y, &s);
        let b = curve.shifted(&f.mul(&p.x, &r), 1);
        let h = f.sub(&f.square(&w), &f.add(&b, &b));
        let y = f.sub(&f.mul(&w, &f.sub(&b, &h)), &curve.shifted(&f.square(&r), 1));
        Raw::new(f.mul(&h, &s), y, f.mul(&s, &f.square(&s)))
    }

    /// 12M + 2S.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let scaled = |c| self.field().mul(c, &q.z);
        self.chord([&scaled(&p.x), &scaled(&p.y), &scaled(&p.z)], &p.z, q)
    }

    /// 9M + 2S.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.chord([&p.x, &p.y, &p.z], &p.z, q)
    }

    /// (XZ : YZ² : Z). 2M + 1S.
    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let zz = f.square(&p.z);
        Raw { extra: Extra::Square(zz), ..Raw::new(f.mul(&p.x, &p.z), f.mul(&p.y, &zz), p.z) }
    }

    /// (XZ : Y : Z³). 2M + 1S, or 1M from Chudnovsky coordinates.
    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        Raw::new(self.field().mul(&p.x, &p.z), p.y, self.0.powers(p)[1])
    }
}

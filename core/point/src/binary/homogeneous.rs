//! Homogeneous coordinates: (X : Y : Z) is the point (X/Z, Y/Z).
//!
//! The formulas are (3) and (4) of King, "An Improved Implementation of Elliptic Curves over
//! GF(2^n) when Using Projective Point Arithmetic".

use super::curve::Curve;
use crate::field::{Serial, binary::BinaryField};
use crate::point::system::{Raw, System, Weights};

/// A binary curve in homogeneous coordinates.
pub struct Homogeneous<F: BinaryField>(pub Curve<F>);

impl<F: BinaryField + Serial> Homogeneous<F> {
    /// P + Q, from P scaled by Q's Z and from P's own Z. 13M + 1S.
    fn chord(
        &self,
        [x1, y1, z]: [&F::Element; 3],
        z1: &F::Element,
        q: &Raw<F::Element>,
    ) -> Raw<F::Element> {
        let f = self.field();
        let (a, b) = (f.add(&f.mul(z1, &q.x), x1), f.add(&f.mul(z1, &q.y), y1));
        let (za, zb, az) = (f.mul(z, &a), f.mul(z, &b), f.times(&self.0.a, z));
        let cross = f.add(&f.mul(&b, x1), &f.mul(&a, y1));
        let aa = f.square(&a);
        let (z3, rise) = (f.mul(&aa, &za), f.mul(&aa, &cross));
        let c = f.add(&a, &b);
        let d = f.add(&f.mul(&aa, &f.add(&a, &az)), &f.mul(&c, &zb));
        Raw::new(f.mul(&d, &a), f.add(&f.mul(&d, &c), &rise), z3)
    }
}

impl<F: BinaryField + Serial> System<F> for Homogeneous<F> {
    fn field(&self) -> &F {
        &self.0.field
    }

    fn weights(&self) -> Weights {
        Weights::Equal
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate_level(p)
    }

    /// 7M + 5S, on 4 tables.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let (a, yz) = (f.mul(&p.z, &p.x), f.mul(&p.z, &p.y));
        let xx = f.square(&p.x);
        let xxxx = f.square(&xx);
        let b = f.add(&f.times(&self.0.b, &f.square_times(&p.z, 2)), &xxxx);
        let (x, z, base) = (f.mul(&a, &b), f.mul(&a, &f.square(&a)), f.mul(&a, &xxxx));
        let rise = f.mul(&b, &f.add(&f.add(&xx, &yz), &a));
        Raw::new(x, f.add(&base, &rise), z)
    }

    /// 16M + 1S.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let scaled = |c| self.field().mul(&q.z, c);
        self.chord([&scaled(&p.x), &scaled(&p.y), &scaled(&p.z)], &p.z, q)
    }

    /// 13M + 1S, on 6 tables.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.chord([&p.x, &p.y, &p.z], &p.z, q)
    }

    /// (X : YZ : Z). 1M.
    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        Raw::new(p.x, self.field().mul(&p.z, &p.y), p.z)
    }

    /// (XZ : Y : Z²). 1M + 1S.
    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        Raw::new(f.mul(&p.z, &p.x), p.y, f.square(&p.z))
    }
}

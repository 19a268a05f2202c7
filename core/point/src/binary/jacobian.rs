//! Jacobian coordinates: (X : Y : Z) is the point (X/Z², Y/Z³).
//!
//! The formulas are (5) and (6) of King, "An Improved Implementation of Elliptic Curves over
//! GF(2^n) when Using Projective Point Arithmetic", with their misprints corrected.

use super::curve::Curve;
use crate::field::{Serial, binary::BinaryField};
use crate::point::system::{Raw, System, Weights};

/// A binary curve in Jacobian coordinates.
pub struct Jacobian<F: BinaryField>(pub Curve<F>);

impl<F: BinaryField + Serial> Jacobian<F> {
    /// P + Q, from P's X and Y scaled by Q's Z, and from P's own Z. 11M + 3S, and 1M + 1S more
    /// unless Q is a `unit`.
    fn chord(
        &self,
        [u, s]: [&F::Element; 2],
        z1: &F::Element,
        q: &Raw<F::Element>,
        unit: bool,
    ) -> Raw<F::Element> {
        let f = self.field();
        let zz = f.square(z1);
        let (w, zzz) = (f.add(u, &f.mul(&zz, &q.x)), f.mul(&zz, z1));
        let (l, www) = (f.mul(&w, z1), f.mul(&w, &f.square(&w)));
        let (r, ly) = (f.add(s, &f.mul(&q.y, &zzz)), f.mul(&q.y, &l));
        let ll = f.square(&l);
        let z = if unit { l } else { f.mul(&l, &q.z) };
        let t = f.add(&r, &z);
        let (v, tr) = (f.add(&f.mul(&r, &q.x), &ly), f.mul(&r, &t));
        let base = f.mul(&ll, &v);
        let azz = f.times(&self.0.a, &if unit { ll } else { f.square(&z) });
        let x = f.add(&f.add(&azz, &tr), &www);
        Raw::new(x, f.add(&f.mul(&t, &x), &base), z)
    }
}

impl<F: BinaryField + Serial> System<F> for Jacobian<F> {
    fn field(&self) -> &F {
        &self.0.field
    }

    fn weights(&self) -> Weights {
        Weights::Jacobian
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate_weighted(p)
    }

    /// 5M + 5S, on 4 tables.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let (xx, zz) = (f.square(&p.x), f.square(&p.z));
        let z = f.mul(&zz, &p.x);
        let x = f.square_times(&f.add(&p.x, &f.times(&self.0.fourth_root_b, &zz)), 2);
        let u = f.add(&f.add(&z, &xx), &f.mul(&p.y, &p.z));
        Raw::new(x, f.sum_of_products([&f.square(&xx), &z], [&u, &x]), z)
    }

    /// 15M + 5S.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let [u, s] = Weights::Jacobian.scale(self.field(), p, &q.z);
        self.chord([&u, &s], &p.z, q, false)
    }

    /// 11M + 3S, on 6 tables.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.chord([&p.x, &p.y], &p.z, q, true)
    }

    /// (X : YZ : Z²). 1M + 1S.
    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        Raw::new(p.x, f.mul(&p.z, &p.y), f.square(&p.z))
    }

    /// (XZ : YZ : Z). 2M.
    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let [x, y] = Weights::Equal.scale(self.field(), p, &p.z);
        Raw::new(x, y, p.z)
    }
}

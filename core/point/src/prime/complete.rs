//! Projective coordinates with one addition for all points of odd order, equal, opposite or not
//! (Renes, Costello and Batina, "Complete Addition Formulas for Prime Order Elliptic Curves").
//!
//! Each cost is for a = 0 or a = −3, and includes two products with 3b. Any other a takes 3M more.

use super::{A, projective::Projective};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Raw, System, Weights};

/// A prime curve with the complete formulas.
pub struct Complete<F: PrimeField> {
    plain: Projective<F>,
    three_b: F::Element,
}

/// The products of two points' coordinates: X₁X₂ and so on, and X₁Y₂ + X₂Y₁ and so on.
struct Products<E> {
    xx: E,
    yy: E,
    zz: E,
    xy: E,
    xz: E,
    yz: E,
}

impl<F: PrimeField + Serial> Complete<F> {
    /// The same curve, given its b.
    pub fn new(plain: Projective<F>, b: &F::Element) -> Self {
        Self { three_b: plain.0.thrice(b), plain }
    }

    /// X and Y of the sum, and the factors of yz and xy in its Z. 6M.
    fn combine(&self, p: &Products<F::Element>) -> [F::Element; 4] {
        let (curve, f) = (&self.plain.0, self.field());
        let t = f.add(&curve.times_a(&p.xz), &f.mul(&self.three_b, &p.zz));
        let (minus, plus, azz) = (f.sub(&p.yy, &t), f.add(&p.yy, &t), curve.times_a(&p.zz));
        let u = f.add(&curve.times_a(&f.sub(&p.xx, &azz)), &f.mul(&self.three_b, &p.xz));
        let v = f.add(&curve.thrice(&p.xx), &azz);
        let x = f.sub(&f.mul(&p.xy, &minus), &f.mul(&p.yz, &u));
        [x, f.add(&f.mul(&u, &v), &f.mul(&minus, &plus)), plus, v]
    }

    /// P + Q, given Z₁Z₂ and a way to find C₁Z₂ + C₂Z₁ from C₁, C₂ and C₁C₂. 11M and twice that way.
    fn sum(
        &self,
        [p, q]: [&Raw<F::Element>; 2],
        zz: F::Element,
        with_z: impl Fn([&F::Element; 3]) -> F::Element,
    ) -> Raw<F::Element> {
        let f = self.field();
        let (xx, yy) = (f.mul(&p.x, &q.x), f.mul(&p.y, &q.y));
        let xy = self.crossed([&p.x, &q.x, &xx], [&p.y, &q.y, &yy]);
        let (xz, yz) = (with_z([&p.x, &q.x, &xx]), with_z([&p.y, &q.y, &yy]));
        let [x, y, plus, v] = self.combine(&Products { xx, yy, zz, xy, xz, yz });
        let z = f.add(&f.mul(&yz, &plus), &f.mul(&xy, &v));
        // The one exception, which a curve of even order has: P − Q has order 2.
        let fails = f.is_zero(&z).declassify() && f.is_zero(&y).declassify();
        if fails { self.plain.add(p, q) } else { Raw::new(x, y, z) }
    }

    /// A₁B₂ + A₂B₁, from A₁, A₂ and A₁A₂, and the same for B. 1M.
    fn crossed(&self, a: [&F::Element; 3], b: [&F::Element; 3]) -> F::Element {
        let f = self.field();
        f.sub(&f.mul(&f.add(a[0], b[0]), &f.add(a[1], b[1])), &f.add(a[2], b[2]))
    }

    /// Their algorithm 9, for a = 0, from Y², Z², 2XY and 2YZ. 5M.
    fn double_without_a(&self, [yy, zz, xy, yz]: [F::Element; 4]) -> Raw<F::Element> {
        let (curve, f) = (&self.plain.0, self.field());
        let (t, yy4) = (f.mul(&self.three_b, &zz), curve.shifted(&yy, 2));
        let minus = f.sub(&yy, &curve.thrice(&t));
        let y = f.add(&f.mul(&minus, &f.add(&yy, &t)), &curve.shifted(&f.mul(&t, &yy4), 1));
        Raw::new(f.mul(&xy, &minus), y, f.mul(&yz, &yy4))
    }
}

impl<F: PrimeField + Serial> System<F> for Complete<F> {
    fn field(&self) -> &F {
        self.plain.field()
    }

    fn weights(&self) -> Weights {
        Weights::Equal
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.plain.negate(p)
    }

    /// 10M + 3S, or 7M + 2S for a = 0.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let (curve, f) = (&self.plain.0, self.field());
        let twice = |a, b| curve.shifted(&f.mul(a, b), 1);
        let (yy, zz) = (f.square(&p.y), f.square(&p.z));
        let (xy, yz) = (twice(&p.x, &p.y), twice(&p.y, &p.z));
        if let A::Zero = curve.jacobian.a {
            return self.double_without_a([yy, zz, xy, yz]);
        }
        let (xx, xz) = (f.square(&p.x), twice(&p.x, &p.z));
        let [x, y, ..] = self.combine(&Products { xx, yy, zz, xy, xz, yz });
        Raw::new(x, y, curve.shifted(&f.mul(&yz, &yy), 2))
    }

    /// 14M.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let zz = self.field().mul(&p.z, &q.z);
        self.sum([p, q], zz, |c| self.crossed(c, [&p.z, &q.z, &zz]))
    }

    /// 13M.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        self.sum([p, q], p.z, |[c1, c2, _]| f.add(c1, &f.mul(c2, &p.z)))
    }

    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.plain.export(p)
    }

    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.plain.import(p)
    }
}

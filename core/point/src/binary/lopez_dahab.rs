//! López-Dahab coordinates: (X : Y : Z) is the point (X/Z, Y/Z²).
//!
//! King's formulas are those of "An Improved Implementation of Elliptic Curves over GF(2^n) when
//! Using Projective Point Arithmetic", with their misprints corrected. Al-Daoud's is as Brumley
//! gives it in "Faster Binary Curve Software: A Case Study".

use super::curve::Curve;
use crate::field::{Serial, binary::BinaryField};
use crate::point::system::{Extra, Raw, System, Weights};

/// A choice of formulas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formulas {
    /// Al-Daoud's addition, which has the fewest products.
    AlDaoud,
    /// King's addition, whose products share lookup tables.
    King,
    /// King's third option: an addition leaves T = XZ to the doubling after it.
    HandOver,
}

/// A binary curve in López-Dahab coordinates.
pub struct LopezDahab<F: BinaryField> {
    /// The curve.
    pub curve: Curve<F>,
    /// The formulas.
    pub formulas: Formulas,
}

impl<F: BinaryField + Serial> LopezDahab<F> {
    /// King's appendix doubling, which needs no a. 5M + 5S, or 4M + 5S if P brings its T.
    fn double_from_t(&self, p: &Raw<F::Element>, [xx, b, x]: [F::Element; 3]) -> Raw<F::Element> {
        let f = self.field();
        let t = match p.extra {
            Extra::T(t) => t,
            _ => f.mul(&p.x, &p.z),
        };
        let inner = f.sum_of_products([&x, &f.add(&p.y, &xx)], [&t, &b]);
        Raw::new(x, f.mul(&t, &inner), f.square(&t))
    }

    /// 9M + 5S.
    fn add_al_daoud(&self, q: &Raw<F::Element>, [a, b, c, z]: [F::Element; 4]) -> Raw<F::Element> {
        let f = self.field();
        let inner = f.add(&f.add(&a, &f.square(&b)), &f.times(&self.curve.a, &c));
        let x = f.add(&f.square(&a), &f.mul(&c, &inner));
        let y = f.sum_of_products(
            [&f.add(&f.mul(&a, &c), &z), &f.add(&f.mul(&q.x, &z), &x)],
            [&f.add(&q.x, &q.y), &f.square(&z)],
        );
        Raw::new(x, y, z)
    }

    /// King's addition: 10M + 4S on 5 tables. With `yzz` = y·Z₃² it hands T over, at 1S more.
    fn add_king(
        &self,
        q: &Raw<F::Element>,
        [a, b, c, z]: [F::Element; 4],
        yzz: Option<F::Element>,
    ) -> Raw<F::Element> {
        let f = self.field();
        let (e, cbb) = (f.mul(&c, &a), f.mul(&c, &f.square(&b)));
        let (xz, az) = (f.mul(&z, &q.x), f.times(&self.curve.a, &z));
        let x = f.add(&f.add(&f.square(&a), &e), &f.add(&cbb, &az));
        let (base, extra) = match yzz {
            Some(yzz) => {
                let t = f.mul(&z, &x);
                (f.add(&t, &yzz), Extra::T(t))
            }
            None => (f.mul(&z, &f.add(&x, &f.mul(&z, &q.y))), Extra::None),
        };
        let y = f.add(&f.mul(&e, &f.add(&x, &xz)), &base);
        Raw { extra, ..Raw::new(x, y, z) }
    }
}

impl<F: BinaryField + Serial> System<F> for LopezDahab<F> {
    fn field(&self) -> &F {
        &self.curve.field
    }

    fn weights(&self) -> Weights {
        Weights::LopezDahab
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.curve.negate_weighted(p)
    }

    /// King's (8): 5M + 5S, on 4 tables.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let (xx, zz) = (f.square(&p.x), f.square(&p.z));
        let b = f.times(&self.curve.b, &f.square(&zz));
        let x = f.add(&f.square(&xx), &b);
        if self.formulas == Formulas::HandOver {
            return self.double_from_t(p, [xx, b, x]);
        }
        let z = f.mul(&xx, &zz);
        let (base, az) = (f.mul(&z, &b), f.times(&self.curve.a, &z));
        let rise = f.mul(&x, &f.add(&f.add(&az, &f.square(&p.y)), &b));
        Raw::new(x, f.add(&base, &rise), z)
    }

    /// 13M + 4S (Higuchi and Takagi's formula).
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let [a, g] = Weights::LopezDahab.scale(f, p, &q.z);
        let [b, h] = Weights::LopezDahab.scale(f, q, &p.z);
        let (aa, bb) = (f.square(&a), f.square(&b));
        let (e, j) = (f.add(&aa, &bb), f.mul(&f.add(&g, &h), &f.add(&a, &b)));
        let x = f.sum_of_products([&b, &f.add(&aa, &g)], [&a, &f.add(&h, &bb)]);
        let inner = f.sum_of_products([&a, &j], [&e, &g]);
        let (base, z) = (f.mul(&e, &inner), f.mul(&f.mul(&e, &p.z), &q.z));
        Raw::new(x, f.add(&base, &f.mul(&f.add(&j, &z), &x)), z)
    }

    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let b = f.add(&f.mul(&p.z, &q.x), &p.x);
        let c = f.mul(&p.z, &b);
        let z = f.square(&c);
        let a = f.add(&f.mul(&q.y, &f.square(&p.z)), &p.y);
        match self.formulas {
            Formulas::AlDaoud => self.add_al_daoud(q, [a, b, c, z]),
            Formulas::King => self.add_king(q, [a, b, c, z], None),
            Formulas::HandOver => self.add_king(q, [a, b, c, z], Some(f.mul(&q.y, &f.square(&z)))),
        }
    }
}

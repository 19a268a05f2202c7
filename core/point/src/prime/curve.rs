//! What the lab's systems for y² = x³ + ax + b share: the coefficient a, and the pieces of the
//! Jacobian family, which Cohen, Miyaji and Ono describe in "Efficient Elliptic Curve
//! Exponentiation Using Mixed Coordinates". Costs are for an a other than 0 and 1.

use super::{A, jacobian::Jacobian};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Coordinates, Projective};
use alloc::borrow::Cow;

/// A prime curve. As a [`System`] it is in Jacobian coordinates; the other systems wrap it.
#[derive(Clone)]
pub struct Curve<F: PrimeField> {
    pub(super) jacobian: Jacobian<F>,
    pub(super) a: F::Element,
    a_is_one: bool,
}

impl<F: PrimeField + Serial> Curve<F> {
    /// The curve with the coefficient `a`.
    pub fn new(field: F, a: F::Element) -> Self {
        let is = |value| field.equal(&a, &value).declassify();
        let one = field.one();
        let shape = if is(field.zero()) {
            A::Zero
        } else if is(field.negate(&field.add(&field.add(&one, &one), &one))) {
            A::MinusThree
        } else {
            A::General(a)
        };
        let a_is_one = is(one);
        let jacobian = Jacobian { field, a: shape };
        Self { jacobian, a, a_is_one }
    }

    /// x·2^count, for a `count` of at least 1.
    pub(super) fn shifted(&self, x: &F::Element, count: usize) -> F::Element {
        let f = &self.jacobian.field;
        if count == 1 {
            return f.add(x, x);
        }
        self.shifted(&f.add(x, x), count - 1)
    }

    /// 3x.
    pub(super) fn thrice(&self, x: &F::Element) -> F::Element {
        self.jacobian.field.add(&self.shifted(x, 1), x)
    }

    /// a·x. 1M, and none for a = −3.
    pub(super) fn times_a(&self, x: &F::Element) -> F::Element {
        let f = &self.jacobian.field;
        match self.jacobian.a {
            A::Zero => f.zero(),
            A::MinusThree => f.negate(&self.thrice(x)),
            _ if self.a_is_one => *x,
            _ => f.mul(&self.a, x),
        }
    }

    /// a·z². 1M + 1S.
    pub(super) fn a_times_square(&self, z: &F::Element) -> F::Element {
        let f = &self.jacobian.field;
        match self.jacobian.a {
            A::Zero => f.zero(),
            _ if self.a_is_one => f.square(z),
            _ => f.mul(&self.a, &f.square(z)),
        }
    }

    /// 3x² + a·z², the numerator of a tangent's slope. 1M + 2S, or 1M for a = −3.
    pub(super) fn slope(&self, x: &F::Element, z: &F::Element) -> F::Element {
        let f = &self.jacobian.field;
        match self.jacobian.a {
            A::MinusThree => self.thrice(&f.mul(&f.sub(x, z), &f.add(x, z))),
            _ => f.add(&self.thrice(&f.square(x)), &self.a_times_square(z)),
        }
    }

    /// Z², if P lacks it at 1S.
    #[inline(always)]
    fn z_squared(&self, p: &Raw<F::Element>) -> F::Element {
        match p.extra {
            Extra::Square(zz) | Extra::Powers([zz, _]) => zz,
            _ => self.jacobian.field.square(&p.z),
        }
    }

    /// Z² and Z³, if P lacks them at 1M + 1S.
    #[inline(always)]
    pub(super) fn powers(&self, p: &Raw<F::Element>) -> [F::Element; 2] {
        *self.borrowed_powers(p)
    }

    /// The same with no copy, which would take as long as the products that the powers save.
    #[inline(always)]
    fn borrowed_powers<'p>(&self, p: &'p Raw<F::Element>) -> Cow<'p, [F::Element; 2]> {
        if let Extra::Powers(powers) = &p.extra {
            return Cow::Borrowed(powers);
        }
        let zz = self.z_squared(p);
        Cow::Owned([zz, self.jacobian.field.mul(&zz, &p.z)])
    }

    /// W = aZ⁴, if P lacks it at 1M + 2S, or 1M + 1S from Z².
    pub(super) fn w(&self, p: &Raw<F::Element>) -> F::Element {
        match (&p.extra, &self.jacobian.a) {
            (Extra::W(w), _) => *w,
            (_, A::Zero) => self.a,
            _ => self.a_times_square(&self.z_squared(p)),
        }
    }

    /// 2P and 8Y⁴, given m = 3X² + aZ⁴. 3M + 3S.
    pub(super) fn tangent(
        &self,
        p: &Projective<F::Element>,
        m: &F::Element,
    ) -> (Projective<F::Element>, F::Element) {
        let f = &self.jacobian.field;
        let yy2 = self.shifted(&f.square(&p.y), 1);
        let s = self.shifted(&f.mul(&p.x, &yy2), 1);
        let u = self.shifted(&f.square(&yy2), 1);
        let x = f.sub(&f.square(m), &f.add(&s, &s));
        let y = f.sub(&f.mul(m, &f.sub(&s, &x)), &u);
        let z = self.shifted(&f.mul(&p.y, &p.z), 1);
        (Projective { x, y, z }, u)
    }

    /// P + Q. 10M + 2S, or 7M + 2S if Q is a `unit`, when the powers of Z are at hand.
    #[inline(always)]
    pub(super) fn sum(
        &self,
        p: &Raw<F::Element>,
        q: &Raw<F::Element>,
        unit: bool,
    ) -> Projective<F::Element> {
        let f = &self.jacobian.field;
        let (u, s, both);
        let [u1, s1, z] = if unit {
            [&p.x, &p.y, &p.z]
        } else {
            let [zz, zzz] = &*self.borrowed_powers(q);
            u = f.mul(&p.x, zz);
            s = f.mul(&p.y, zzz);
            both = f.mul(&p.z, &q.z);
            [&u, &s, &both]
        };
        let [zz, zzz] = &*self.borrowed_powers(p);
        let (u2, s2) = (&f.mul(&q.x, zz), &f.mul(&q.y, zzz));
        let (h, r) = (&f.sub(u2, u1), &f.sub(s2, s1));
        self.jacobian.chord([u1, s1], [h, r], f.mul(z, h))
    }

    /// 3P (Dimitrov, Imbert and Mishra's formula). 9M + 7S, less what P has of W.
    pub(super) fn tripled(&self, p: &Raw<F::Element>) -> Projective<F::Element> {
        let f = &self.jacobian.field;
        let m = f.add(&self.thrice(&f.square(&p.x)), &self.w(p));
        let yy4 = self.shifted(&f.square(&p.y), 2);
        let e = f.sub(&self.thrice(&f.mul(&p.x, &yy4)), &f.square(&m));
        let (ee, t) = (f.square(&e), f.square(&yy4));
        let u = f.sub(&self.shifted(&f.mul(&m, &e), 1), &t);
        let rise = f.sub(&f.mul(&u, &f.sub(&t, &u)), &f.mul(&ee, &e));
        Projective {
            x: self.shifted(&f.sub(&f.mul(&p.x, &ee), &f.mul(&yy4, &u)), 2),
            y: self.shifted(&f.mul(&p.y, &rise), 3),
            z: self.shifted(&f.mul(&p.z, &e), 1),
        }
    }
}

impl<F: PrimeField + Serial> System<F> for Curve<F> {
    fn field(&self) -> &F {
        &self.jacobian.field
    }

    fn weights(&self) -> Weights {
        Weights::Jacobian
    }

    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        if self.a_is_one {
            // The tuned formula would multiply by 1.
            return self.tangent(p, &self.slope(&p.x, &self.z_squared(p))).0.into();
        }
        self.jacobian.double(p).into()
    }

    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.jacobian.add_distinct(p, q).into()
    }

    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.jacobian.add_affine_distinct(p, &[q.x, q.y]).into()
    }

    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        Some(self.tripled(p).into())
    }

    /// The same in every system of the family.
    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let mut negated = *p;
        negated.xyz.y = self.field().negate(&p.y);
        negated
    }
}

//! XYZZ coordinates: (X : Y : ZZ : ZZZ) is the point (X/ZZ, Y/ZZZ), where ZZ³ = ZZZ². They are
//! Chudnovsky's without the Z, which no formula needs (Sutherland's formulas in Bernstein and Lange's
//! "Explicit-Formulas Database").

use super::{co_z::Chord, curve::Curve};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Affine, Projective};

/// A prime curve in XYZZ coordinates. A point has its ZZ where others have their Z.
pub struct Xyzz<F: PrimeField>(pub Curve<F>);

#[inline(always)]
fn point<E>([x, y]: Affine<E>, [zz, zzz]: [E; 2]) -> Raw<E> {
    Raw { extra: Extra::Cube(zzz), ..Raw::new(x, y, zz) }
}

impl<F: PrimeField + Serial> Xyzz<F> {
    /// ZZ and ZZZ.
    #[inline(always)]
    fn powers(&self, p: &Raw<F::Element>) -> [F::Element; 2] {
        match p.extra {
            Extra::Cube(zzz) => [p.z, zzz],
            _ => [p.z, self.field().zero()],
        }
    }

    /// Each of two elements times its own factor. 2M.
    #[inline(always)]
    fn times(&self, pair: [F::Element; 2], factors: [F::Element; 2]) -> [F::Element; 2] {
        self.field().mul_pair([&pair[0], &factors[0]], [&pair[1], &factors[1]])
    }

    /// The sum of two points that share these `powers`. 6M + 2S.
    #[inline(always)]
    fn sum(&self, [p, q]: [Affine<F::Element>; 2], powers: [F::Element; 2]) -> Raw<F::Element> {
        let chord = Chord::new(self.field(), [&p[0], &p[1]], &q[0]);
        point(chord.sum(&self.field().sub(&q[1], &p[1])), self.times(powers, chord.powers))
    }
}

impl<F: PrimeField + Serial> System<F> for Xyzz<F> {
    fn field(&self) -> &F {
        self.0.field()
    }

    fn weights(&self) -> Weights {
        Weights::Jacobian
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// 7M + 4S, or 7M + 2S for a = −3, or 6M + 3S for a = 0.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let (f, m) = (self.field(), self.0.slope(&p.x, &p.z));
        let run = f.add(&p.y, &p.y);
        let squared = f.square(&run);
        let powers = [squared, f.mul(&squared, &run)];
        let [s, base] = self.times([p.x, p.y], powers);
        let x = f.sub(&f.square(&m), &f.add(&s, &s));
        point([x, f.sub(&f.mul(&m, &f.sub(&s, &x)), &base)], self.times(self.powers(p), powers))
    }

    /// 12M + 2S.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let (of_p, of_q) = (self.powers(p), self.powers(q));
        let scaled = [self.times([p.x, p.y], of_q), self.times([q.x, q.y], of_p)];
        self.sum(scaled, self.times(of_p, of_q))
    }

    /// 8M + 2S.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        let powers = self.powers(p);
        self.sum([[p.x, p.y], self.times([q.x, q.y], powers)], powers)
    }

    fn complete(&self, xyz: Projective<F::Element>) -> Raw<F::Element> {
        self.import(&xyz.into())
    }

    fn unit(&self, xy: &Affine<F::Element>) -> Raw<F::Element> {
        point(*xy, [self.field().one(); 2])
    }

    fn rescale(&self, p: &Raw<F::Element>, factor: &F::Element) -> Raw<F::Element> {
        let powers = self.0.powers(&Raw::new(p.x, p.y, *factor));
        point(self.times([p.x, p.y], powers), self.times(self.powers(p), powers))
    }

    fn denominator(&self, p: &Raw<F::Element>) -> F::Element {
        self.powers(p)[1]
    }

    /// 3M + 1S, from 1/ZZZ.
    fn unscale(&self, p: &Raw<F::Element>, inverse: &F::Element) -> Affine<F::Element> {
        let f = self.field();
        self.times([p.x, p.y], [f.square(&f.mul(&p.z, inverse)), *inverse])
    }

    /// (X·ZZ : Y·ZZZ : ZZ). 2M.
    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let [x, y] = self.times([p.x, p.y], self.powers(p));
        Raw::new(x, y, p.z)
    }

    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        point([p.x, p.y], self.0.powers(p))
    }
}

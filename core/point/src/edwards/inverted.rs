//! Inverted coordinates: (X : Y : Z) is the point (Z/X, Z/Y) (Bernstein and Lange, "Inverted Edwards
//! Coordinates"; with a, Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards Curves").
//!
//! The four points on the axes have no such form. They stay projective, which a zero in X or Y shows,
//! and so does each operation that meets one.

use super::projective::Projective;
use crate::field::{Serial, prime::PrimeField};
use crate::point::Affine;
use crate::point::system::{Raw, System, Weights};

/// An Edwards curve in inverted coordinates.
pub struct Inverted<F: PrimeField>(pub Projective<F>);

impl<F: PrimeField + Serial> Inverted<F> {
    fn is_axial(&self, p: &Raw<F::Element>) -> bool {
        self.field().is_zero(&p.x).declassify() || self.field().is_zero(&p.y).declassify()
    }

    /// (YZ : XZ : XY), from inverted to projective coordinates or back. 3M.
    fn flipped(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        match self.is_axial(p) {
            true => *p,
            false => Raw::new(f.mul(&p.y, &p.z), f.mul(&p.x, &p.z), f.mul(&p.x, &p.y)),
        }
    }

    /// P + Q, given Z₁Z₂. 9M + 1S.
    fn sum(&self, [p, q]: [&Raw<F::Element>; 2], z: &F::Element) -> Raw<F::Element> {
        let (curve, f) = (&self.0.0, self.field());
        if !self.is_axial(p) && !self.is_axial(q) {
            let ([xx, yy, crossed], t) = (curve.products([p, q]), f.mul(&curve.0.d, &f.square(z)));
            let (all, h) = (f.mul(&xx, &yy), f.sub(&xx, &curve.0.times_a(&yy)));
            let (x, y) = (f.mul(&f.add(&all, &t), &h), f.mul(&f.sub(&all, &t), &crossed));
            let sum = Raw::new(x, y, f.mul(&f.mul(z, &h), &crossed));
            if !self.is_axial(&sum) {
                return sum;
            }
        }
        self.flipped(&self.0.add(&self.flipped(p), &self.flipped(q)))
    }

    /// (1/a, 1/b). I + 3M.
    fn reciprocals(&self, &[a, b]: &Affine<F::Element>) -> Affine<F::Element> {
        let f = self.field();
        if self.is_axial(&Raw::new(a, b, f.one())) {
            return [a, b];
        }
        let inverse = f.invert(&f.mul(&a, &b));
        [f.mul(&b, &inverse), f.mul(&a, &inverse)]
    }
}

impl<F: PrimeField + Serial> System<F> for Inverted<F> {
    fn field(&self) -> &F {
        self.0.field()
    }

    fn weights(&self) -> Weights {
        Weights::Equal
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// 4M + 4S, the product with d included.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let (curve, f) = (&self.0.0, self.field());
        let ([xx, yy, ss], t) = (curve.squares(p), f.mul(&curve.0.d, &f.square(&p.z)));
        let (crossed, ayy) = (f.sub(&ss, &f.add(&xx, &yy)), curve.0.times_a(&yy));
        let (plus, minus) = (f.add(&xx, &ayy), f.sub(&xx, &ayy));
        let y = f.mul(&crossed, &f.sub(&plus, &f.add(&t, &t)));
        let doubled = Raw::new(f.mul(&plus, &minus), y, f.mul(&minus, &crossed));
        match self.is_axial(&doubled) {
            true => self.flipped(&self.0.double(&self.flipped(p))),
            false => doubled,
        }
    }

    /// 10M + 1S, the product with d included.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], &self.field().mul(&p.z, &q.z))
    }

    /// 9M + 1S.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], &p.z)
    }

    fn encode(&self, xy: &Affine<F::Element>) -> Affine<F::Element> {
        self.reciprocals(xy)
    }

    fn decode(&self, unit: &Affine<F::Element>) -> Affine<F::Element> {
        self.reciprocals(unit)
    }

    /// I + 5M.
    fn lower(&self, p: &Raw<F::Element>) -> Affine<F::Element> {
        self.0.lower(&self.flipped(p))
    }

    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.flipped(p)
    }

    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.flipped(&p.xyz.into())
    }
}

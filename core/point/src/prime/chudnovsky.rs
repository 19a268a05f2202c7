//! Chudnovsky coordinates: a Jacobian point that also keeps Z² and Z³, which an addition needs.

use super::curve::Curve;
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Affine, Projective};

/// A prime curve in Chudnovsky coordinates.
pub struct Chudnovsky<F: PrimeField>(pub Curve<F>);

impl<F: PrimeField + Serial> System<F> for Chudnovsky<F> {
    fn field(&self) -> &F {
        self.0.field()
    }

    fn weights(&self) -> Weights {
        Weights::Jacobian
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// 5M + 6S, or 5M + 4S for a = −3.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let m = self.0.slope(&p.x, &self.0.powers(p)[0]);
        self.complete(self.0.tangent(p, &m).0)
    }

    /// 11M + 3S.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.complete(self.0.sum(p, q, false))
    }

    /// 8M + 3S.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.complete(self.0.sum(p, q, true))
    }

    /// 10M + 7S.
    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        Some(self.complete(self.0.tripled(p)))
    }

    #[inline(always)]
    fn complete(&self, xyz: Projective<F::Element>) -> Raw<F::Element> {
        let extra = Extra::Powers(self.0.powers(&xyz.into()));
        Raw { xyz, extra }
    }

    fn unit(&self, xy: &Affine<F::Element>) -> Raw<F::Element> {
        let extra = Extra::Powers([self.field().one(); 2]);
        Raw { extra, ..self.0.unit(xy) }
    }

    fn denominator(&self, p: &Raw<F::Element>) -> F::Element {
        self.0.powers(p)[1]
    }

    /// 3M, from 1/Z³.
    fn unscale(&self, p: &Raw<F::Element>, inverse: &F::Element) -> Affine<F::Element> {
        let f = self.field();
        [f.mul(&p.x, &f.mul(inverse, &p.z)), f.mul(&p.y, inverse)]
    }

    #[inline(always)]
    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let extra = Extra::Powers(self.0.powers(p));
        Raw { extra, ..*p }
    }
}

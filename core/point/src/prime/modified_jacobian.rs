//! Modified Jacobian coordinates: a Jacobian point that also keeps W = aZ⁴, which a doubling needs
//! (Cohen, Miyaji and Ono, "Efficient Elliptic Curve Exponentiation Using Mixed Coordinates").

use super::{A, curve::Curve};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Affine, Projective};

/// A prime curve in modified Jacobian coordinates.
pub struct ModifiedJacobian<F: PrimeField>(pub Curve<F>);

impl<F: PrimeField + Serial> System<F> for ModifiedJacobian<F> {
    fn field(&self) -> &F {
        self.0.field()
    }

    fn weights(&self) -> Weights {
        Weights::Jacobian
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.0.negate(p)
    }

    /// 4M + 4S, or 3M + 4S for a = 0.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let (curve, f) = (&self.0, self.field());
        let w = curve.w(p);
        let (xyz, u) = curve.tangent(p, &f.add(&curve.thrice(&f.square(&p.x)), &w));
        let extra = Extra::W(match curve.jacobian.a {
            A::Zero => w,
            _ => curve.shifted(&f.mul(&u, &w), 1),
        });
        Raw { xyz, extra }
    }

    /// 13M + 6S, or 12M + 5S if Q is in Chudnovsky coordinates.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.complete(self.0.sum(p, q, false))
    }

    /// 9M + 5S.
    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.complete(self.0.sum(p, q, true))
    }

    /// 9M + 7S.
    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        Some(self.complete(self.0.tripled(p)))
    }

    #[inline(always)]
    fn complete(&self, xyz: Projective<F::Element>) -> Raw<F::Element> {
        self.import(&xyz.into())
    }

    fn unit(&self, xy: &Affine<F::Element>) -> Raw<F::Element> {
        let extra = Extra::W(self.0.a);
        Raw { extra, ..self.0.unit(xy) }
    }

    #[inline(always)]
    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let extra = Extra::W(self.0.w(p));
        Raw { extra, ..*p }
    }
}

//! Mixed coordinates: doublings in modified Jacobian coordinates, additions in Chudnovsky's (Atay,
//! Koltuksuz, Hışıl and Eren, "Computational Cost Analysis of Elliptic Curve Arithmetic").
//!
//! A point is in either form. A sum is in Chudnovsky's, ready for the next addition, unless it adds
//! a table's entry to a point that is being doubled.

use super::{chudnovsky::Chudnovsky, modified_jacobian::ModifiedJacobian};
use crate::field::{Serial, prime::PrimeField};
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Affine, Projective};

/// A prime curve in mixed coordinates.
pub struct Mixed<F: PrimeField> {
    /// The curve, for doublings.
    pub doubler: ModifiedJacobian<F>,
    /// The same curve, for additions.
    pub adder: Chudnovsky<F>,
}

impl<F: PrimeField + Serial> Mixed<F> {
    fn form_of(&self, p: &Raw<F::Element>) -> &dyn System<F> {
        match p.extra {
            Extra::Powers(_) => &self.adder,
            _ => &self.doubler,
        }
    }
}

impl<F: PrimeField + Serial> System<F> for Mixed<F> {
    fn field(&self) -> &F {
        self.doubler.field()
    }

    fn weights(&self) -> Weights {
        Weights::Jacobian
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.doubler.negate(p)
    }

    /// 4M + 4S, and 1M + 1S more from Chudnovsky's form.
    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.doubler.double(p)
    }

    /// 11M + 3S in Chudnovsky's form; 12M + 5S if P is in the other, 12M + 4S if Q is, 13M + 5S if
    /// both are.
    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        match q.extra {
            Extra::Powers(_) => self.form_of(p).add(p, q),
            _ => self.adder.add(p, q),
        }
    }

    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.form_of(p).add_unit(p, q)
    }

    fn triple(&self, p: &Raw<F::Element>) -> Option<Raw<F::Element>> {
        self.doubler.triple(p)
    }

    fn complete(&self, xyz: Projective<F::Element>) -> Raw<F::Element> {
        self.doubler.complete(xyz)
    }

    fn unit(&self, xy: &Affine<F::Element>) -> Raw<F::Element> {
        self.doubler.unit(xy)
    }

    fn addend(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.adder.import(p)
    }

    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.form_of(p).import(p)
    }
}

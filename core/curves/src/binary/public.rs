//! The methods of a binary curve for public values.

use super::methods::{BinaryMethods, Method};
use super::{equation::BinaryEquation, sums::Sums};
use crate::curves::weierstrass::{PublicMethods, SerialMethods};
use crate::curves::{Point, PublicScalar};
use crate::field::{Serial, binary::BinaryField};
use crate::point::{Coordinates, Projective};
use alloc::{boxed::Box, vec::Vec};
use once_cell::race::OnceBox;

/// What those methods keep of a curve.
pub struct PublicBinary<F: BinaryField> {
    sums: OnceBox<Sums<F::Element>>,
}

impl<F: BinaryField + Serial> SerialMethods for BinaryMethods<F> {
    type Coordinate = F::Element;
    type Equation = BinaryEquation<F>;
    type Public = PublicBinary<F>;
}

impl<F: BinaryField + Serial> PublicBinary<F> {
    pub(super) fn new() -> Self {
        Self { sums: OnceBox::new() }
    }

    fn sums(&self, m: &BinaryMethods<F>) -> &Sums<F::Element> {
        self.sums.get_or_init(|| Box::new(Sums::new(m)))
    }
}

impl<F: BinaryField + Serial> PublicMethods<BinaryMethods<F>> for PublicBinary<F> {
    fn build_tables(&self, m: &BinaryMethods<F>) {
        self.sums(m);
        // The field builds its linear maps as it needs them.
        m.curve.field.half_trace(&m.curve.field.one());
    }

    fn sum_vartime(
        &self,
        m: &BinaryMethods<F>,
        u: &PublicScalar,
        v: &[PublicScalar],
        q: &[Point],
    ) -> Projective<F::Element> {
        self.sums(m).sum_vartime(m, u, v, q)
    }

    fn prepare_vartime(&self, m: &BinaryMethods<F>, key: &Point) -> Option<Vec<u8>> {
        let Method::Frobenius(tau, _) = &m.method else { return None };
        Some(self.sums(m).prepare_vartime(m, tau, key.xy()))
    }

    fn prepared_sum_vartime(
        &self,
        m: &BinaryMethods<F>,
        [u, v]: [&PublicScalar; 2],
        table: &[u8],
    ) -> Option<Projective<F::Element>> {
        let Method::Frobenius(tau, _) = &m.method else { return None };
        let sum = self.sums(m).prepared_sum_vartime(m, tau, [u.integer(), v.integer()], table);
        Some(sum.unwrap_or_else(|| m.curve.infinity()))
    }
}

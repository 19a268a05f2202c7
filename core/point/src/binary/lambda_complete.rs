//! λ coordinates for the whole curve: [`Lambda`], and the point of order 2, (0, √b), which has no λ.
//!
//! That point is kept as X = 0, and marked.

use super::{curve::Curve, lambda::Lambda};
use crate::field::{Serial, binary::BinaryField};
use crate::point::system::{Extra, Raw, System, Weights};
use crate::point::{Affine, Coordinates, Projective};

/// A binary curve in λ coordinates.
pub struct CompleteLambda<F: BinaryField> {
    curve: Curve<F>,
    lambda: Lambda<F>,
}

impl<F: BinaryField + Serial> CompleteLambda<F> {
    /// `curve` in λ coordinates.
    pub fn new(curve: Curve<F>) -> Self {
        let (field, a) = (curve.field.clone(), curve.a);
        let lambda = Lambda { field, a };
        Self { curve, lambda }
    }

    fn is_zero(&self, a: &F::Element) -> bool {
        self.field().is_zero(a).declassify()
    }

    fn order_two(&self) -> Raw<F::Element> {
        let f = self.field();
        let extra = Extra::OrderTwo;
        Raw { extra, ..Raw::new(f.zero(), f.one(), f.one()) }
    }

    /// P + Q, where `bare` gives it unless one has order 2.
    fn sum(
        &self,
        [p, q]: [&Raw<F::Element>; 2],
        bare: impl FnOnce() -> Projective<F::Element>,
    ) -> Raw<F::Element> {
        match (&p.extra, &q.extra) {
            (Extra::OrderTwo, _) => self.add_order_two(q),
            (_, Extra::OrderTwo) => self.add_order_two(p),
            _ => {
                // Equal λ and different x leave L alone nonzero: the sum has order 2.
                let sum = bare();
                if self.is_zero(&sum.x) && !self.is_zero(&sum.y) {
                    return self.order_two();
                }
                sum.into()
            }
        }
    }

    /// P + (0, √b) = (√b/x, λ + 1). 3M + 1S.
    fn add_order_two(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let f = self.field();
        let x = f.times(&self.curve.sqrt_b, &f.square(&p.z));
        Raw::new(x, f.mul(&p.x, &f.add(&p.y, &p.z)), f.mul(&p.x, &p.z))
    }
}

impl<F: BinaryField + Serial> System<F> for CompleteLambda<F> {
    fn field(&self) -> &F {
        &self.curve.field
    }

    fn weights(&self) -> Weights {
        Weights::Equal
    }

    fn negate(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        match p.extra {
            Extra::OrderTwo => *p,
            _ => self.lambda.negate(p).into(),
        }
    }

    fn double(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        if let Extra::OrderTwo = p.extra {
            return self.lambda.infinity().into();
        }
        self.complete(self.lambda.double(p))
    }

    fn add(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], || self.lambda.add_distinct(p, q))
    }

    fn add_unit(&self, p: &Raw<F::Element>, q: &Raw<F::Element>) -> Raw<F::Element> {
        self.sum([p, q], || self.lambda.add_affine_distinct(p, &[q.x, q.y]))
    }

    fn complete(&self, xyz: Projective<F::Element>) -> Raw<F::Element> {
        if self.is_zero(&xyz.x) {
            return self.order_two();
        }
        xyz.into()
    }

    /// λ = x + y/x. I + 1M.
    fn encode(&self, [x, y]: &Affine<F::Element>) -> Affine<F::Element> {
        let f = self.field();
        [*x, f.add(x, &f.mul(y, &f.invert_vartime(x)))]
    }

    fn decode(&self, unit: &Affine<F::Element>) -> Affine<F::Element> {
        if self.is_zero(&unit[0]) {
            let f = self.field();
            return [unit[0], f.times(&self.curve.sqrt_b, &f.one())];
        }
        self.lambda.xy(unit)
    }

    fn contains(&self, p: &Raw<F::Element>) -> Option<bool> {
        let marked = matches!(p.extra, Extra::OrderTwo);
        Some(marked || self.lambda.contains(&self.curve.b, p).declassify())
    }

    /// (X : X(L + X) : Z). 1M.
    fn export(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        let [x, y] = self.decode(&[p.x, p.y]);
        Raw::new(x, y, p.z)
    }

    /// (X² : X² + Y : XZ). 1M + 1S.
    fn import(&self, p: &Raw<F::Element>) -> Raw<F::Element> {
        self.complete(self.lambda.convert(p))
    }
}

//! The constant-time methods of a binary curve.

use super::blinding::Blinding;
use crate::curves::{Params, Xy, engine::Methods, weierstrass::VariableBase};
use crate::field::binary::{BinaryField, Constant};
use crate::field::{Lanes, Uint};
use crate::mul::ladder;
use crate::mul::tau::{Tau, regular};
use crate::point::binary::{ladder::Ladder, lambda::Lambda};
use crate::point::{Affine, Coordinates, Projective};
use alloc::vec::Vec;

/// How a secret scalar multiplies a point that has no stored table.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a curve has one or two")]
pub enum Method {
    /// On a Koblitz curve: the regular τ-adic expansion, in windows of this many digits.
    Frobenius(Tau, usize),
    /// On any curve: the ladder, with √b.
    Ladder(Uint),
}

/// A curve over the field `F`.
pub struct BinaryMethods<F: BinaryField> {
    pub(super) params: Params,
    pub(super) curve: Lambda<F>,
    pub(super) method: Method,
    ladder: Ladder<F>,
    blinding: Blinding,
}

impl<F: BinaryField + Lanes> BinaryMethods<F> {
    pub(super) fn new(field: F, params: &Params, method: Method, seed: &[u8; 32]) -> Self {
        let [a, b] = [params.a, params.b].map(|c| Constant::new(&c, |c| field.pack(|_| *c)));
        Self {
            params: params.clone(),
            curve: Lambda { field: field.clone(), a },
            method,
            ladder: Ladder { field, b },
            blinding: Blinding::new(seed, F::WIDTH),
        }
    }

    /// k·Q in each lane, with its y recovered from the other rung.
    #[inline(never)]
    fn by_ladder(
        &self,
        root: &Uint,
        scalars: &[Uint],
        points: &[Xy],
        factor: Option<&F::Element>,
    ) -> Projective<F::Element> {
        let (f, q) = (self.field(), self.pack(points));
        let beta = factor.map_or(f.one(), |factor| *factor);
        let root = f.pack(|_| *root);
        let rungs = ladder::multiply(&self.ladder, &root, scalars, &self.params.n, [&q[0], &beta]);
        self.curve.convert(&self.ladder.recover(&q, &rungs))
    }
}

impl<F: BinaryField + Lanes> Methods for BinaryMethods<F> {
    type Coordinates = Lambda<F>;

    #[inline(always)]
    fn coordinates(&self) -> &Lambda<F> {
        &self.curve
    }

    fn point_at(&self, xy: &Affine<F::Element>) -> Projective<F::Element> {
        self.curve.point_at(xy)
    }

    fn xy(&self, p: &Projective<F::Element>, z_inverse: &F::Element) -> Affine<F::Element> {
        self.curve.xy(&self.curve.unscale(p, z_inverse))
    }

    #[inline(never)]
    fn random_factor(&self) -> Option<F::Element> {
        Some(self.blinding.draw(self.field()))
    }

    #[inline(never)]
    fn start(&self, p: &Affine<F::Element>, factor: Option<&F::Element>) -> Projective<F::Element> {
        let p = self.curve.lift(p);
        factor.map_or(p, |factor| self.curve.scale(&p, factor))
    }
}

impl<F: BinaryField + Lanes> VariableBase for BinaryMethods<F> {
    #[inline(never)]
    fn extend_table(&self, table: &mut Vec<Projective<F::Element>>, q: &[Xy]) {
        if let Method::Frobenius(_, window) = self.method {
            table.reserve(1 << (window - 1));
            regular::extend_multiples(table, &self.curve, &self.import(q), window);
        }
    }

    #[inline(never)]
    fn multiple(
        &self,
        k: &[Uint],
        q: &[Xy],
        table: &[Affine<F::Element>],
        factor: Option<&F::Element>,
    ) -> Projective<F::Element> {
        match &self.method {
            Method::Frobenius(tau, _) => {
                regular::multiply(&self.curve, tau, k, table, |p| self.start(p, factor))
            }
            Method::Ladder(root) => self.by_ladder(root, k, q, factor),
        }
    }

    /// X is (r + j·n)·Z for one of the few j that keep r + j·n below 2^m.
    #[inline(never)]
    fn has_x(&self, sum: &Projective<F::Element>, r: &[Uint]) -> F::Mask {
        let f = &self.curve.field;
        let fits = |x: &Uint| x.shr(f.degree()).is_zero();
        let finite = !f.is_zero(&sum.z);
        let (mut found, mut offset) = (finite & !finite, Uint::ZERO);
        while fits(&offset).declassify() {
            let x = |lane: usize| r[lane].wrapping_add(&offset);
            let candidate = f.pack(|lane| Uint::select(fits(&x(lane)), &x(lane), &Uint::ZERO));
            // No point of the subgroup has x = 0, which stands in for a candidate that is too long.
            found = found | f.equal(&f.mul(&candidate, &sum.z), &sum.x);
            offset = offset.wrapping_add(&self.params.n);
        }
        found & finite
    }
}
